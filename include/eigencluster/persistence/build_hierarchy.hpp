#pragma once

#include <algorithm>

#include "by_scale.hpp"
#include "by_significance.hpp"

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
    return std::max(std::clamp<Index>(points / 2, 1500, 4096), Index{16} * count);
}

}  // namespace detail

/// Coarsens the graph and ranks its splits by `Options::count_rule`.
inline Hierarchy build_hierarchy(const Problem<float>& problem, const Context& context,
                                 const Provenance& provenance = {}) {
    const Options& options = context.options;
    const bool by_scale = detail::counts_by_scale(options);
    const bool embedded = provenance.original != nullptr;
    const Edges<float>& measured = embedded ? *provenance.original : *problem.graph.edges;
    const detail::Significance significance(
        measured, embedded ? provenance.dimension : problem.graph.dimension, embedded);

    context.begin("coarsen", 0.7);
    detail::Coarsening coarsening(problem, measured);
    if (provenance.ties.count > 0) coarsening.tie(provenance.ties, context);
    // The spanning tree is as fast as coarsening, and exact.
    if (options.coarsen && !by_scale)
        coarsening.shrink(detail::nodes_for(problem.size(), options.clusters.value_or(options.min_clusters)),
                          significance, context);

    context.begin("persistence", 0.85);
    Hierarchy hierarchy;
    hierarchy.group = coarsening.groups(problem.size(), context);
    hierarchy.coarse = coarsening.level.problem();
    if (by_scale) {
        detail::rank_by_scale(problem.graph, provenance.ties, detail::least_component(provenance, options),
                              hierarchy, context);
    } else {
        detail::rank_by_significance(coarsening.level, significance,
                                     options.min_cluster_size / provenance.weight_unit, provenance.min_gap,
                                     hierarchy, context);
    }
    if (options.count_rule == CountRule::eigengap) {  // The eigenvectors alone decide.
        for (Split& split : hierarchy.splits) split.kind = Split::weak;
    }
    return hierarchy;
}

}  // namespace eigencluster
