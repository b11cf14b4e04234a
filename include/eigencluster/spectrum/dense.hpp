#pragma once

#include <Eigen/Eigenvalues>

#include "../detail/buffer.hpp"
#include "../detail/serial_products.hpp"
#include "../error.hpp"

namespace eigencluster::detail {

/// Rising eigenvalues of a symmetric matrix, and orthonormal eigenvectors.
struct Eigenpairs {
    Eigen::VectorXd values;
    Eigen::MatrixXd vectors;
};

/// The `count` least eigenpairs of a small symmetric matrix, of which the lower triangle is read.
inline Eigenpairs solve_densely(const Eigen::MatrixXd& matrix, Index count) {
    [[maybe_unused]] const SerialProducts serial;
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(matrix);
    if (solver.info() != Eigen::Success) throw NumericalFailure("the dense eigen-solve did not converge");
    return {solver.eigenvalues().head(count), solver.eigenvectors().leftCols(count)};
}

}  // namespace eigencluster::detail
