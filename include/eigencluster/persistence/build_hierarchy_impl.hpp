#pragma once

#include "build_hierarchy.hpp"
#include "by_scale.hpp"
#include "by_significance.hpp"

namespace eigencluster {

EIGENCLUSTER_DEFINITION Hierarchy build_hierarchy(const Problem<float>& problem, const Context& context,
                                                  const Provenance& provenance) {
    detail::check_sizes(problem);
    detail::check_sizes(problem.graph);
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
