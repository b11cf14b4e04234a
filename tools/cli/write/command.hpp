#pragma once

#include <optional>
#include <string>

#include "arguments.hpp"

namespace eigencluster::cli {

/// A shell command that gives the labels of this run, or those of another count, and replaces none of its
/// files.
std::string command_for(const Arguments& arguments, CountRule rule, std::optional<int> count);

}  // namespace eigencluster::cli
