#pragma once

#include <Eigen/Core>

namespace eigencluster {

/// The least eigenvalues of a Laplacian, rising, and their eigenvectors.
struct Spectrum {
    Eigen::VectorXd values;
    /// A row per node and a column per eigenvalue, orthonormal under the mass.
    Eigen::MatrixXd vectors;
    /// How many points each row stands for.
    Eigen::VectorXd copies;
};

}  // namespace eigencluster
