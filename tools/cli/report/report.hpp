#pragma once

#include <ostream>

#include <eigencluster/result.hpp>

#include "input.hpp"

namespace eigencluster::cli {

/// One HTML page that needs no other file. Its size does not grow with the data.
void write_report(std::ostream& out, const Input& input, const Result& result, double fit_seconds);

}  // namespace eigencluster::cli
