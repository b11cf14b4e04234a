#pragma once

#include <algorithm>
#include <cmath>
#include <memory>

#include "../input/points.hpp"
#include "density.hpp"

namespace eigencluster::detail {

/// Above this intrinsic dimension a few hubs neighbor everything, and valleys vanish from the graph.
inline constexpr double highest_direct_dimension = 5;

/// What was measured on the data itself, before any eigenmap or policy.
struct Geometry {
    /// Null if the user gave no coordinates.
    std::shared_ptr<const Points> points;
    Neighbors<float> neighbors;
    /// Per point, ln of how far its neighbors are.
    Buffer<float> log_radius;
    double dimension = 1;
    /// False for a user's graph, whose lengths only restate its weights.
    bool has_lengths = true;
    /// Whether the graph that is clustered was weighed in an eigenmap.
    bool embedded = false;
};

inline Geometry geometry_of(std::shared_ptr<const Points> points, Neighbors<float> neighbors,
                            const Density<float>& density, bool embedded) {
    Buffer<float> log_radius(neighbors.size());
    log_radius.array() = density.radius.array().log();
    return {std::move(points), std::move(neighbors), std::move(log_radius), density.dimension, true,
            embedded};
}

}  // namespace eigencluster::detail
