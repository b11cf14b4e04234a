#pragma once

#include <ostream>

#include <eigencluster/result.hpp>

#include "input.hpp"

namespace eigencluster::cli {

/// The HTML report, in the terms of the file and the flags.
void write_page(std::ostream& out, const Arguments& arguments, const Options& options, const Input& input,
                const Result& result, double fit_seconds);

}  // namespace eigencluster::cli
