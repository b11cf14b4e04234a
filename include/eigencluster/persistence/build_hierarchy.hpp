#pragma once

#include <algorithm>

#include "hierarchy.hpp"

namespace eigencluster {

/// What the hierarchy needs to know about a graph's nodes beyond their edges.
struct Provenance {
    /// Groups of nodes that must share a cluster. Empty: none.
    detail::Partition ties{};
    /// The stored length under which they were tied.
    double min_gap = 0;
    /// A `copies` of 1, in the user's weights.
    double weight_unit = 1;
    /// The edges as they were, if the graph's lengths are those of an eigenmap.
    std::shared_ptr<const Edges<float>> original{};
    /// The data's own intrinsic dimension, in that case.
    double dimension = 0;
};

namespace detail {

/// Components of at most k points do not count in the persistence diagram.
inline double least_component(const Provenance& provenance, const Options& options) {
    return std::max(options.density_neighbors.value_or(8) + 1.0,
                    options.min_cluster_size / provenance.weight_unit);
}

/// How many coarse nodes serve a count.
inline Index nodes_for(Index points, int count) {
    return std::max(std::clamp<Index>(points / 2, 1500, 4096),
                    static_cast<Index>(std::min(16 * std::int64_t{count}, limits::points)));
}

}  // namespace detail

/// Coarsens the graph and ranks its splits by `Options::count_rule`.
Hierarchy build_hierarchy(const Problem<float>& problem, const Context& context,
                          const Provenance& provenance = {});

}  // namespace eigencluster

#ifndef EIGENCLUSTER_COMPILED
#include "build_hierarchy_impl.hpp"
#endif
