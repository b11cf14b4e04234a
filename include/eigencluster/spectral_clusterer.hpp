#pragma once

#include <cstdint>

#include "kernel/affinity.hpp"
#include "pipeline.hpp"

namespace eigencluster {

/// Finds how many clusters there are, and which point is in which. Bad data or options throw `InvalidInput`.
template <class Kernel = VariableBandwidth<>, class Laplacian = DensityWeighted, class Unmixer = LuPivot>
struct SpectralClusterer {
    Kernel kernel{};
    Laplacian laplacian{};
    Unmixer unmixer{};
    Options options{};

    /// Clusters the rows of an Eigen expression, a `rows()` view, or a range of arrays or vectors.
    /// A weight of w acts as w copies of its row. No weights: all 1.
    /// Rows with the same `known` label share a cluster, and rows with different ones never do. A negative
    /// label is unknown. The other inputs take these too.
    template <class Input>
    Result fit(const Input& points, const Eigen::VectorXd& weights = {},
               const Eigen::VectorXi& known = {}) const {
        const Context context(options);
        const detail::Pipeline pipeline{kernel, laplacian, unmixer, context, {}, known};
        return detail::with_view(points, [&](const auto& rows) {
            return rows.rows() == 0 ? Result() : pipeline.from_points(rows, weights);
        });
    }

    /// Clusters the nodes of a graph, given as a square, sparse or dense matrix of weights.
    template <class Matrix>
    Result fit_affinity(const Matrix& affinity, const Eigen::VectorXi& known = {}) const {
        const Context context(options);
        const detail::Pipeline pipeline{kernel, laplacian, unmixer, context, {}, known};
        if (affinity.rows() == 0) return {};
        return detail::with_sparse_view(
            affinity, detail::an_affinity_matrix,
            [&](const detail::SparseView& view) { return pipeline.from_affinity(view); });
    }

    /// Clusters points of which only a square matrix of distances is known. A sparse one may lack any.
    template <class Input>
    Result fit_distances(const Input& distances, const Eigen::VectorXi& known = {}) const {
        const Context context(options);
        const detail::Pipeline pipeline{kernel, laplacian, unmixer, context, {}, known};
        if constexpr (detail::is_sparse<Input>) {
            if (distances.rows() == 0) return {};
            return detail::with_sparse_view(
                distances, "a distance matrix",
                [&](const detail::SparseView& view) { return pipeline.from_distances(view); });
        } else {
            if constexpr (decltype(detail::is_dense(&distances))::value)
                detail::check_edges(distances.rows(), distances.cols());
            return detail::with_view(distances, [&](const auto& matrix) {
                return matrix.rows() == 0 ? Result() : pipeline.from_distances(matrix);
            });
        }
    }

    /// Clusters points by lists from another index: a row of neighbors per point, and their distances.
    template <class Indices, class Distances>
    Result fit_neighbors(const Eigen::DenseBase<Indices>& indices,
                         const Eigen::DenseBase<Distances>& distances,
                         const Eigen::VectorXi& known = {}) const {
        const Context context(options);
        const detail::Pipeline pipeline{kernel, laplacian, unmixer, context, {}, known};
        if (indices.rows() == 0) return {};
        detail::check_shape(indices.rows(), 1);
        detail::check_edges(indices.rows(), indices.cols());
        return pipeline.from_lists(indices.derived().template cast<std::int64_t>(),
                                   distances.derived().template cast<double>());
    }
};

}  // namespace eigencluster
