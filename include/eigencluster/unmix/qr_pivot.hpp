#pragma once

#include "unmixing.hpp"

namespace eigencluster {

/// Picks each cluster's row as a pivoted QR factorization does: the farthest from the span of those before.
struct QrPivot {
    /// Steps of k-means from that start.
    int lloyd_steps = 10;

    void check() const { detail::check_lloyd_steps(lloyd_steps); }

    Unmixing operator()(const Spectrum& spectrum, const Context& /*context*/) const {
        check();
        detail::check_sizes(spectrum);
        Eigen::MatrixXd rest = spectrum.vectors.transpose();
        Buffer<int> pivots(rest.rows());
        for (int& pivot : pivots) {
            rest.colwise().squaredNorm().maxCoeff(&pivot);
            const Eigen::VectorXd direction = rest.col(pivot).normalized();
            for (Index i = 0; i < rest.cols(); ++i) rest.col(i) -= direction.dot(rest.col(i)) * direction;
            rest.col(pivot).setZero();  // Its rounding error could outweigh a light row, and be picked again.
        }
        return detail::unmix_by_pivots(spectrum, pivots, lloyd_steps);
    }
};

}  // namespace eigencluster
