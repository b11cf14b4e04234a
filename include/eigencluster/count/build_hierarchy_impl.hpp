#pragma once

#include "../kernel/affinity.hpp"
#include "build_hierarchy.hpp"
#include "by_eigengap.hpp"
#include "by_persistence.hpp"
#include "by_significance.hpp"
#include "by_zero_eigenvalues.hpp"

namespace eigencluster {

EIGENCLUSTER_DEFINITION Hierarchy detail::by_rule(const Counting& given) {
    switch (given.context.options.count_rule) {
        case CountRule::persistence:
            return by_persistence(given);
        case CountRule::zero_eigenvalues:
            return by_zero_eigenvalues(given);
        case CountRule::eigengap:
            return by_eigengap(given);
        default:
            return by_significance(given);
    }
}

EIGENCLUSTER_DEFINITION Hierarchy build_hierarchy(const Problem<float>& problem, const Context& context) {
    detail::check_sizes(problem);
    detail::check_sizes(problem.graph);
    const Graph<float>& graph = problem.graph;
    // Every point lists at least as many neighbors as the one with the fewest has.
    const auto starts = graph.edges->start.array();
    const Neighbors<float> neighbors{graph.edges,
                                     (starts.tail(graph.size()) - starts.head(graph.size())).minCoeff()};
    const Index near_ones = detail::density_neighbor_count(neighbors, context.options);
    const bool from_affinity = (graph.bandwidth.array() == 1).all();
    const detail::Geometry geometry =
        from_affinity ? detail::geometry_of(graph, graph.dimension, false)
                      : detail::geometry_of(
                            nullptr, neighbors,
                            {{}, detail::rms_radii(neighbors, near_ones, context), graph.dimension}, false);
    const double least = context.options.min_cluster_size;
    const detail::Constraints constraints{least, detail::least_component(least, context.options)};
    return detail::by_rule({problem,
                            geometry,
                            constraints,
                            {},
                            context,
                            context.options.clusters.value_or(context.options.min_clusters)});
}

}  // namespace eigencluster
