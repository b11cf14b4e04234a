#pragma once

#include <algorithm>

#include "../density/geometry.hpp"
#include "../neighbors/ties.hpp"

namespace eigencluster::detail {

/// The user's limits on clusters, in the graph's own units.
struct Constraints {
    /// `Options::min_cluster_size`, in copies.
    double least_size = 0;
    /// Components under this do not count in the persistence diagram.
    double least_component = 0;
    /// `Options::min_gap` as a stored length, and the groups that it ties. Empty: none.
    double min_gap = 0;
    Partition ties{};
};

/// The paper leaves out components of at most k points.
inline double least_component(double least_size, const Options& options) {
    return std::max(options.density_neighbors.value_or(8) + 1.0, least_size);
}

inline Constraints constraints_of(const Geometry& geometry, const Context& context) {
    const Options& options = context.options;
    const double least_size = options.min_cluster_size / geometry.neighbors.weight_unit;
    Constraints constraints{least_size, least_component(least_size, options)};
    if (options.min_gap == 0) return constraints;
    constraints.min_gap = (geometry.points ? chord(options.min_gap, options.metric) : options.min_gap) /
                          geometry.neighbors.unit;
    constraints.ties =
        tie_within_gap(*geometry.neighbors.edges, geometry.points.get(), constraints.min_gap, context);
    return constraints;
}

}  // namespace eigencluster::detail
