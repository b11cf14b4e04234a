// Berry and Sauer's Appendix A, step by step on dense matrices. It shares no code with the library.
#pragma once

#include <Eigen/Core>
#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "support/random.hpp"

namespace paper::dense {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Step 1, squared.
inline MatrixXd squared_distances(const MatrixXd& points) {
    MatrixXd squared(points.rows(), points.rows());
    for (Index i = 0; i < points.rows(); ++i) {
        for (Index j = 0; j < points.rows(); ++j)
            squared(i, j) = (points.row(i) - points.row(j)).squaredNorm();
    }
    return squared;
}

/// Step 2(a). A point is not its own neighbor.
inline VectorXd ad_hoc_bandwidth(const MatrixXd& squared, int k) {
    VectorXd rho(squared.rows());
    for (Index i = 0; i < rho.size(); ++i) {
        VectorXd sorted = squared.col(i);
        std::sort(sorted.begin(), sorted.end());
        rho[i] = std::sqrt(sorted.segment(1, k).sum());
    }
    return rho;
}

/// Step 3(b), with h(x) = exp(-x / 4).
inline MatrixXd kernel(const MatrixXd& squared, const VectorXd& scale) {
    MatrixXd w(squared.rows(), squared.cols());
    for (Index j = 0; j < w.cols(); ++j) {
        for (Index i = 0; i < w.rows(); ++i) w(i, j) = std::exp(-squared(i, j) / (scale[i] * scale[j]) / 4);
    }
    return w;
}

/// Steps 2(b) to 2(e): d and delta.
inline std::pair<double, double> dimension_and_delta(const MatrixXd& squared, const VectorXd& rho) {
    std::pair<double, double> best{0, 0};
    double before = kernel(squared, std::exp2(-30) * rho).sum();
    for (int l = -299; l <= 100; ++l) {
        const double delta = std::exp2(l / 10.0), sum = kernel(squared, delta * rho).sum();
        best = std::max(best, {std::log(sum / before) / std::log(std::exp2(0.1)), delta});
        before = sum;
    }
    return best;
}

/// Step 2(f).
inline VectorXd density(const MatrixXd& squared, const VectorXd& rho, double delta, double d) {
    return (4 * support::pi * delta * delta * rho.array().square()).pow(-d / 2) *
           kernel(squared, delta * rho).rowwise().mean().array();
}

/// diag(factor) matrix diag(factor).
inline MatrixXd scaled(const MatrixXd& matrix, const VectorXd& factor) {
    return factor.asDiagonal() * matrix * factor.asDiagonal();
}

struct Laplacian {
    MatrixXd w, w_alpha, s;
};

/// Step 3.
inline Laplacian laplacian(const MatrixXd& squared, const VectorXd& q, double d, double epsilon, double alpha,
                           double beta) {
    const Eigen::ArrayXd r = q.array().pow(beta);
    const MatrixXd w = kernel(squared, epsilon * r);
    const Eigen::ArrayXd normalization = w.rowwise().sum().array() / q.array().pow(d * beta);
    const MatrixXd w_alpha = scaled(w, normalization.pow(-alpha));
    const Eigen::ArrayXd b = epsilon * r * w_alpha.rowwise().sum().array().sqrt();
    MatrixXd s = scaled(w_alpha, b.inverse());
    s.diagonal().array() -= (epsilon * r).pow(-2);
    return {w, w_alpha, s};
}

/// D - W.
inline MatrixXd unnormalized(const MatrixXd& w) { return MatrixXd(w.rowwise().sum().asDiagonal()) - w; }

/// I - D^-1/2 W D^-1/2.
inline MatrixXd symmetric(const MatrixXd& w) {
    return MatrixXd::Identity(w.rows(), w.cols()) - scaled(w, w.rowwise().sum().array().rsqrt());
}

/// I - D^-1 W.
inline MatrixXd random_walk(const MatrixXd& w) {
    return MatrixXd::Identity(w.rows(), w.cols()) - w.rowwise().sum().cwiseInverse().asDiagonal() * w;
}

/// Of a symmetric matrix, rising.
inline VectorXd eigenvalues(const MatrixXd& matrix) {
    return Eigen::SelfAdjointEigenSolver<MatrixXd>(matrix, Eigen::EigenvaluesOnly).eigenvalues();
}

}  // namespace paper::dense
