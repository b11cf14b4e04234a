#pragma once

#include <Eigen/Eigenvalues>
#include <cmath>

#include "../detail/buffer.hpp"
#include "../error.hpp"

namespace eigencluster::detail {

/// Rising eigenvalues of a symmetric matrix, and orthonormal eigenvectors.
struct Eigenpairs {
    Eigen::VectorXd values;
    Eigen::MatrixXd vectors;
};

/// Applies the reflection I - 2 v v^T to the last rows of the columns from `first` on.
inline void reflect(Eigen::MatrixXd& matrix, const Eigen::VectorXd& v, Index first) {
    for (Index j = first; j < matrix.cols(); ++j) {
        Eigen::Map<Eigen::VectorXd> column(&matrix(matrix.rows() - v.size(), j), v.size());
        column -= 2 * v.dot(column) * v;
    }
}

/// The `count` least eigenpairs of a small symmetric matrix. The reduction to three diagonals is written
/// out because Eigen's blocked one adds seconds to the compile time of every file that calls `fit`.
inline Eigenpairs solve_densely(Eigen::MatrixXd matrix, Index count) {
    const Index size = matrix.rows();
    Buffer<Eigen::VectorXd> mirrors;
    for (Index j = 0; j + 2 < size; ++j) {
        Eigen::VectorXd v = Eigen::VectorXd::Map(&matrix(j + 1, j), size - j - 1);
        v[0] += std::copysign(v.norm(), v[0]);
        if (v.norm() < 1e-100) continue;
        v /= v.norm();
        for (int side = 0; side < 2; ++side) {
            reflect(matrix, v, j);
            for (Index a = j; a < size; ++a) {
                for (Index b = j; b < a; ++b) std::swap(matrix(a, b), matrix(b, a));
            }
        }
        mirrors.push_back(std::move(v));
    }
    Eigen::VectorXd diagonal(size), beside(size - 1);
    for (Index j = 0; j < size; ++j) diagonal[j] = matrix(j, j);
    for (Index j = 1; j < size; ++j) beside[j - 1] = matrix(j, j - 1);
    // This entry point does not scale the matrix, though its test for zero expects that.
    const double scale = std::max(
        {diagonal.lpNorm<Eigen::Infinity>(), size > 1 ? beside.lpNorm<Eigen::Infinity>() : 0.0, 1e-300});
    Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
    solver.computeFromTridiagonal(diagonal / scale, beside / scale);
    if (solver.info() != Eigen::Success) throw NumericalFailure("the dense eigen-solve did not converge");
    Eigenpairs pairs{scale * solver.eigenvalues().head(count), solver.eigenvectors().leftCols(count)};
    for (Index m = mirrors.size() - 1; m >= 0; --m) reflect(pairs.vectors, mirrors[m], 0);
    return pairs;
}

}  // namespace eigencluster::detail
