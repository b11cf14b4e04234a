#pragma once

#include <cstdint>
#include <utility>

#include "kernel/affinity.hpp"
#include "result.hpp"

namespace eigencluster {
namespace detail {

/// The method from the neighbors on. It is the same for every input type and every policy.
struct Pipeline {
    AnyKernel kernel;
    AnyLaplacian laplacian;
    AnyUnmixer unmixer;
    const Context& context;

    Result from_neighbors(Space space) const {
        survey(space, !kernel.has_given_epsilon(), context);
        return from_space(std::move(space));
    }

    Result from_graph(Graph<float> graph) const {
        Space space = space_of_graph(graph, !kernel.has_given_epsilon(), context);
        return space.provenance.original ? from_space(std::move(space))
                                         : finish(std::move(space), std::move(graph));
    }

    Result from_space(Space space) const {
        const Density<float> density =
            density_of(space, context.options.full_density || kernel.has_given_epsilon(), context);
        context.begin("kernel", 0.6);
        Graph<float> graph = kernel(space.neighbors, density, context);
        return finish(std::move(space), std::move(graph));
    }

    Result finish(Space space, Graph<float> graph) const {
        context.begin("laplacian", 0.65);
        Problem<float> problem = laplacian(std::move(graph), context);
        return {make_model(std::move(space), std::move(problem), unmixer, context), context.options.clusters,
                context};
    }
};

}  // namespace detail

/// Finds how many clusters there are, and which point is in which. Bad data or options throw `InvalidInput`.
template <class Kernel = VariableBandwidth<>, class Laplacian = DensityWeighted, class Unmixer = LuPivot>
struct SpectralClusterer {
    Kernel kernel{};
    Laplacian laplacian{};
    Unmixer unmixer{};
    Options options{};

    /// Clusters the rows of an Eigen expression, a `rows()` view, or a range of arrays or vectors.
    /// A weight of w acts as w copies of its row. No weights: all 1.
    template <class Input>
    Result fit(const Input& points, const Eigen::VectorXd& weights = {}) const {
        const Context context(options);
        const detail::Pipeline pipeline{kernel, laplacian, unmixer, context};
        return detail::with_view(points, [&](const auto& rows) {
            return rows.rows() == 0
                       ? Result()
                       : pipeline.from_neighbors(detail::space_of_points(rows, weights, context));
        });
    }

    /// Clusters the nodes of a graph, given as a square, sparse or dense matrix of weights.
    template <class Matrix>
    Result fit_affinity(const Matrix& affinity) const {
        const Context context(options);
        const detail::Pipeline pipeline{kernel, laplacian, unmixer, context};
        return affinity.rows() == 0 ? Result() : pipeline.from_graph(affinity_graph(affinity));
    }

    /// Clusters points of which only a square, dense matrix of distances is known.
    template <class Input>
    Result fit_distances(const Input& distances) const {
        const Context context(options);
        const detail::Pipeline pipeline{kernel, laplacian, unmixer, context};
        if constexpr (decltype(detail::is_dense(&distances))::value)
            detail::check_edges(distances.rows(), distances.cols());
        return detail::with_view(distances, [&](const auto& matrix) {
            return matrix.rows() == 0 ? Result()
                                      : pipeline.from_neighbors(detail::space_of_neighbors(
                                            detail::from_distances(matrix, context)));
        });
    }

    /// Clusters points by lists from another index: a row of neighbors per point, and their distances.
    template <class Indices, class Distances>
    Result fit_neighbors(const Eigen::DenseBase<Indices>& indices,
                         const Eigen::DenseBase<Distances>& distances) const {
        const Context context(options);
        const detail::Pipeline pipeline{kernel, laplacian, unmixer, context};
        if (indices.rows() == 0) return {};
        detail::check_shape(indices.rows(), 1);
        detail::check_edges(indices.rows(), indices.cols());
        return pipeline.from_neighbors(detail::space_of_neighbors(
            detail::from_lists(indices.derived().template cast<std::int64_t>(),
                               distances.derived().template cast<double>(), context)));
    }
};

}  // namespace eigencluster
