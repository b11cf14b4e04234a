#pragma once

#include <ostream>

#include "model.hpp"
#include "progress.hpp"

namespace eigencluster::cli {

/// In seconds.
struct Times {
    double read = 0;
    double fit = 0;
    StageTimes stages;
};

void write_summary(std::ostream& out, const Dataset& file, const Model& model, const Times& times);

}  // namespace eigencluster::cli
