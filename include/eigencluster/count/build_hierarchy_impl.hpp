#pragma once

#include "../kernel/affinity.hpp"
#include "build_hierarchy.hpp"
#include "by_eigengap.hpp"
#include "by_persistence.hpp"
#include "by_significance.hpp"
#include "by_zero_eigenvalues.hpp"

namespace eigencluster {

EIGENCLUSTER_DEFINITION detail::Rule detail::rule_of(const Options& options) {
    switch (options.count_rule) {
        case CountRule::persistence:
            return {Search::spanning_tree, by_persistence};
        case CountRule::zero_eigenvalues:
            return {Search::spanning_tree, by_zero_eigenvalues};
        case CountRule::eigengap:
            return {Search::nearest, by_eigengap};
        default:
            return {Search::nearest, by_significance};
    }
}

EIGENCLUSTER_DEFINITION Hierarchy build_hierarchy(const Problem<float>& problem, const Context& context) {
    detail::check_sizes(problem);
    detail::check_sizes(problem.graph);
    const Graph<float>& graph = problem.graph;
    // Every point lists at least as many neighbors as the one with the fewest has.
    const auto starts = graph.edges->start.array();
    const Neighbors<float> neighbors{graph.edges, (starts.tail(graph.size()) - starts.head(graph.size())).minCoeff()};
    const Index near_ones = detail::density_neighbor_count(neighbors, context.options);
    const bool from_affinity = (graph.bandwidth.array() == 1).all();
    const detail::Geometry geometry =
        from_affinity ? detail::geometry_of(graph, graph.dimension, false)
                      : detail::geometry_of(nullptr, neighbors,
                                            {{}, detail::rms_radii(neighbors, near_ones, context), graph.dimension}, false);
    const double least = context.options.min_cluster_size;
    const detail::Constraints constraints{least, detail::least_component(least, context.options)};
    return detail::rule_of(context.options)
        .count({problem, geometry, constraints, {}, context, context.options.clusters.value_or(context.options.min_clusters)});
}

}  // namespace eigencluster
