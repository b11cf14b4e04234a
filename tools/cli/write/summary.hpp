#pragma once

#include <ostream>

#include <eigencluster/result.hpp>

#include "progress.hpp"
#include "read/dataset.hpp"

namespace eigencluster::cli {

/// In seconds.
struct Times {
    double read = 0;
    double fit = 0;
    StageTimes stages;
};

void write_summary(std::ostream& out, const Dataset& file, const Result& result, const Times& times);

}  // namespace eigencluster::cli
