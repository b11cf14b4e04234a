#pragma once

#include <string>
#include <vector>

#include <eigencluster/result.hpp>

#include "input.hpp"

namespace eigencluster::cli {

struct Axis {
    std::string name;
    std::vector<double> values;
};

/// Where to draw the sampled rows. The page starts with the first two axes and offers the others.
struct Plot {
    std::string caption;
    std::vector<Axis> axes;
    /// Whether a step means the same on each axis, so that shapes are to be kept.
    bool same_units = true;
};

Plot make_plot(const Input& input, const Result& result, const std::vector<std::size_t>& rows);

}  // namespace eigencluster::cli
