#pragma once

#include <Eigen/Core>

namespace eigencluster::detail {

/// Under OpenMP, Eigen runs a product of two matrices on threads of its own, whatever `Options::threads`
/// says. While this lives, it does not for the current thread. Hold it around no code of the user's.
class SerialProducts {
public:
    SerialProducts(const SerialProducts&) = delete;
    SerialProducts& operator=(const SerialProducts&) = delete;

#ifdef EIGEN_HAS_OPENMP
    SerialProducts() { omp_set_num_threads(1); }
    ~SerialProducts() { omp_set_num_threads(before_); }

private:
    int before_ = omp_get_max_threads();
#else
    SerialProducts() = default;
#endif
};

inline Eigen::MatrixXd product(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) {
    [[maybe_unused]] const SerialProducts serial;
    return a * b;
}

}  // namespace eigencluster::detail
