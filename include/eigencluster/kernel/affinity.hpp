#pragma once

#include <Eigen/SparseCore>

#include "../density/geometry.hpp"
#include "../input/view.hpp"
#include "graph.hpp"

namespace eigencluster {
namespace detail {

using Affinity = Eigen::SparseMatrix<double, Eigen::RowMajor, Index>;

Graph<float> graph_of(const Affinity& given);

/// A user's graph has no distances, so a node is as far out as its edges are light.
Geometry geometry_of(const Graph<float>& graph, double dimension, bool embedded);

}  // namespace detail

/// The graph of a square affinity matrix A, sparse or dense, with at least one row.
/// Its weights are (A + A^T) / 2.
template <class Matrix>
Graph<float> affinity_graph(const Matrix& affinity) {
    detail::require(affinity.rows() == affinity.cols(), "an affinity matrix must be square, but this is ",
                    affinity.rows(), " by ", affinity.cols());
    detail::check_shape(affinity.rows(), 1);
    if constexpr (decltype(detail::is_dense(&affinity))::value) {
        detail::check_edges(affinity.rows(), affinity.cols());
        const auto& matrix = affinity.eval();
        detail::Affinity sparse(matrix.rows(), matrix.cols());  // Not sparseView, which drops a NaN.
        for (Index i = 0; i < matrix.rows(); ++i) {
            sparse.startVec(i);
            for (Index j = 0; j < matrix.cols(); ++j) {
                const auto value = static_cast<double>(matrix(i, j));
                if (!detail::is_finite(value) || value != 0) sparse.insertBack(i, j) = value;
            }
        }
        sparse.finalize();
        return detail::graph_of(sparse);
    } else {
        const detail::Affinity& sparse = affinity.template cast<double>();
        detail::check_edges(sparse.nonZeros(), 1);
        return detail::graph_of(sparse);
    }
}

}  // namespace eigencluster

#ifndef EIGENCLUSTER_COMPILED
#include "affinity_impl.hpp"
#endif
