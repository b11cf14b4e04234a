#pragma once

#include <utility>

#include "model/model.hpp"
#include "pipeline.hpp"

namespace eigencluster::detail {

EIGENCLUSTER_DEFINITION Result Pipeline::finish(Space space, Graph<float> graph) const {
    context.begin("laplacian", 0.65);
    Problem<float> problem = laplacian(std::move(graph), context);
    // The lengths from before the eigenmap fit its edges, but not those that a policy made of its own.
    if (space.provenance.original && !same_links(*problem.graph.edges, *space.provenance.original))
        space.provenance.original = problem.graph.edges;
    return {make_model(std::move(space), std::move(problem), unmixer, context), context.options.clusters,
            context};
}

EIGENCLUSTER_DEFINITION Result Pipeline::from_space(Space space) const {
    const Density<float> density =
        density_of(space, context.options.full_density || kernel.has_given_epsilon(), context);
    context.begin("kernel", 0.6);
    Graph<float> graph = kernel(space.neighbors, density, context);
    return finish(std::move(space), std::move(graph));
}

EIGENCLUSTER_DEFINITION Result Pipeline::from_neighbors(Space space) const {
    survey(space, !kernel.has_given_epsilon(), context);
    return from_space(std::move(space));
}

template <class Scalar>
Result Pipeline::from_points(const View<Scalar>& rows, const Eigen::VectorXd& weights) const {
    return from_neighbors(space_of_points(rows, weights, context));
}

template <class Scalar>
Result Pipeline::from_distances(const View<Scalar>& matrix) const {
    return from_neighbors(space_of_neighbors(detail::from_distances(matrix, context)));
}

EIGENCLUSTER_DEFINITION Result Pipeline::from_lists(const RowMatrix<std::int64_t>& indices,
                                                    const RowMatrix<double>& distances) const {
    return from_neighbors(space_of_neighbors(detail::from_lists(indices, distances, context)));
}

EIGENCLUSTER_DEFINITION Result Pipeline::from_graph(Graph<float> graph) const {
    Space space = space_of_graph(graph, !kernel.has_given_epsilon(), context);
    return space.provenance.original ? from_space(std::move(space))
                                     : finish(std::move(space), std::move(graph));
}

}  // namespace eigencluster::detail
