#pragma once

#include <utility>

#include "community/has_geometry.hpp"
#include "community/node_order.hpp"
#include "count/by_communities.hpp"
#include "density/full_bootstrap.hpp"
#include "embed/eigenmap.hpp"
#include "kernel/affinity.hpp"
#include "model/model.hpp"
#include "pipeline.hpp"

namespace eigencluster::detail {

// The outline of a fit: Source -> Density -> (Eigenmap) -> Graph, and then `finish`.
EIGENCLUSTER_DEFINITION Result Pipeline::from_source(Source source) const {
    const Options& options = context.options;
    const Neighbors<float>& neighbors = source.neighbors;
    context.begin("density", 0.35);
    const double dimension = options.dimension ? *options.dimension : local_dimension(neighbors);
    const bool embedded = embeds(dimension, neighbors.size());
    const bool in_full = source.points && !embedded && (options.full_density || kernel.has_given_epsilon());
    const Density<float> density =
        in_full ? bootstrap(*source.points, neighbors, context) : bootstrap(neighbors, dimension, context);
    Geometry geometry = geometry_of(source.points, neighbors, density, embedded);
    Eigenmap eigenmap = embedded ? embed(geometry, density, context) : Eigenmap{};
    context.begin("kernel", 0.6);
    Graph<float> graph = embedded ? weigh(eigenmap) : kernel(neighbors, density, context);
    return finish(std::move(source.rows), std::move(geometry), std::move(source.gaps),
                  std::move(eigenmap.coordinates), std::move(graph));
}

// Graph -> Problem -> Dendrogram. The result cuts it.
EIGENCLUSTER_DEFINITION Result Pipeline::finish(RowMap rows, Geometry geometry, GapGroups gaps,
                                                RowMatrix<float> eigenmap, Graph<float> graph) const {
    context.begin("laplacian", 0.65);
    Constraints constraints = constraints_of(geometry, rows, std::move(gaps), known, context.options);
    Problem<float> problem = laplacian(std::move(graph), context);
    Hierarchy hierarchy = by_rule({problem, geometry, constraints, judge, context});
    return result_of({std::move(rows), std::move(geometry), std::move(eigenmap), std::move(constraints),
                      std::move(problem), std::move(hierarchy)});
}

EIGENCLUSTER_DEFINITION Result Pipeline::result_of(Model model) const {
    return {std::make_shared<const Fit>(std::move(model), context.options, unmixer, judge),
            context.options.clusters, context};
}

EIGENCLUSTER_DEFINITION Result Pipeline::from_affinity(const SparseView& matrix) const {
    require(context.options.min_gap == 0 && !context.options.max_gap,
            context.options.max_gap ? "max_gap" : "min_gap",
            " needs distances, which an affinity matrix does not have");
    check_known(matrix.size());
    context.begin("input", 0);
    Affinity affinity = affinity_of(matrix, context);
    if (is_network(affinity)) return from_network(std::move(affinity));
    return from_graph(graph_of(std::move(affinity), context));
}

/// The other count rules, and unmixers that find the count, are methods for geometric graphs.
EIGENCLUSTER_DEFINITION bool Pipeline::is_network(const Affinity& affinity) const {
    const GraphKind kind = context.options.graph_kind;
    const bool may_be = context.options.count_rule == CountRule::significance && unmixer.vectors() == 0;
    require(may_be || kind != GraphKind::network,
            "a graph_kind of network takes no other count_rule, and no unmixer that finds the count");
    return kind == GraphKind::automatic ? may_be && !has_geometry(affinity.links)
                                        : kind == GraphKind::network;
}

// Graph -> Communities -> Dendrogram. The Laplacian serves only the result's spectrum and diagram.
EIGENCLUSTER_DEFINITION Result Pipeline::from_network(Affinity affinity) const {
    const Options& options = context.options;
    RowMap rows{places_of_nodes(affinity, context), Buffer<double>(affinity.self.size(), 1)};
    affinity = renumbered(affinity, rows.point, context);
    Graph<float> graph = graph_of(std::move(affinity), context, telling_ball);
    Geometry geometry = geometry_of(graph, options.dimension.value_or(graph.dimension), false);
    context.begin("communities", 0.2);
    Communities found = find_communities(network_of(graph, context), unmixer, context);
    context.begin("laplacian", 0.65);
    Problem<float> problem = laplacian(std::move(graph), context);
    Constraints constraints = constraints_of(geometry, rows, {}, known, options);
    if (options.label_outliers)
        constraints.least_size =
            std::max(constraints.fewest(2), constraints.least_size);  // A lone node is one.
    context.begin("coarsen", 0.7);
    Hierarchy hierarchy = by_communities(found, problem, constraints.least_size, 1, context);
    return result_of({std::move(rows),
                      std::move(geometry),
                      {},
                      std::move(constraints),
                      std::move(problem),
                      std::move(hierarchy),
                      std::move(found)});
}

EIGENCLUSTER_DEFINITION Result Pipeline::from_graph(Graph<float> graph) const {
    const double dimension = context.options.dimension.value_or(graph.dimension);
    const bool embedded = embeds(dimension, graph.size());
    Geometry geometry = geometry_of(graph, dimension, embedded);
    RowMap rows{iota(graph.size()), Buffer<double>(graph.size(), 1)};
    Eigenmap eigenmap;
    if (embedded) {
        eigenmap = embed(std::move(graph), *geometry.neighbors.edges, context);
        graph = weigh(eigenmap);
    }
    return finish(std::move(rows), std::move(geometry), {}, std::move(eigenmap.coordinates),
                  std::move(graph));
}

EIGENCLUSTER_DEFINITION void Pipeline::check_known(Index rows) const {
    require(known.size() == 0 || known.size() == rows, "there are ", known.size(), " known labels for ", rows,
            " rows");
}

/// A given epsilon speaks of the user's own lengths.
EIGENCLUSTER_DEFINITION bool Pipeline::embeds(double dimension, Index size) const {
    return !kernel.has_given_epsilon() && should_embed(dimension, size, context.options);
}

EIGENCLUSTER_DEFINITION Graph<float> Pipeline::weigh(const Eigenmap& eigenmap) const {
    return kernel(eigenmap.neighbors, bootstrap(eigenmap.neighbors, Eigenmap::dimension, context), context);
}

template <class Scalar>
Result Pipeline::from_points(const View<Scalar>& rows, const Eigen::VectorXd& weights) const {
    check_known(rows.rows());
    Index skipped = 0;
    while (context.options.skip_missing && skipped < rows.rows() && is_missing(rows, skipped)) ++skipped;
    if (skipped == rows.rows()) return Result::of_skipped(skipped);
    return from_source(source_of(rows, weights, known, context));
}

template <class Scalar>
Result Pipeline::from_distances(const View<Scalar>& matrix) const {
    check_known(matrix.rows());
    return from_source(source_of(detail::from_distances(matrix, context), context));
}

EIGENCLUSTER_DEFINITION Result Pipeline::from_distances(const SparseView& matrix) const {
    check_known(matrix.size());
    return from_source(source_of(detail::from_distances(matrix, context), context));
}

EIGENCLUSTER_DEFINITION Result Pipeline::from_lists(const RowMatrix<std::int64_t>& indices,
                                                    const RowMatrix<double>& distances) const {
    check_known(indices.rows());
    return from_source(source_of(detail::from_lists(indices, distances, context), context));
}

}  // namespace eigencluster::detail
