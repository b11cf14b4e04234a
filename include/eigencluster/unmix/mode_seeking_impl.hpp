#pragma once

#include <algorithm>
#include <cmath>

#include "../detail/sequences.hpp"
#include "../input/view.hpp"
#include "../neighbors/kd_index.hpp"
#include "mode_seeking.hpp"

namespace eigencluster {

EIGENCLUSTER_DEFINITION Unmixing seek_modes(const RowMatrix<double>& points, const Eigen::VectorXd& weights,
                                            std::optional<int> count, const Context& context) {
    const Index size = points.rows();
    detail::require(size > 0 && points.cols() > 0, "there are no points");
    detail::require(detail::all_finite(points.data(), points.size()), "a coordinate is NaN or infinite");
    detail::check_weights(weights, size);
    detail::require_positive(count, "the count");
    const double total = weights.sum();
    const Eigen::RowVectorXd mean = weights.transpose().lazyProduct(points) / total;
    // The variance of a typical direction in which the points vary, so that idle columns change nothing.
    const Eigen::MatrixXd centered =
        (points.rowwise() - mean).array().colwise() * (weights / total).array().sqrt();
    const Eigen::MatrixXd covariance = centered.transpose().lazyProduct(centered);
    const double variance = covariance.squaredNorm() / std::max(covariance.trace(), 1e-300);
    const double bandwidth = std::max(1e-150, std::sqrt(variance) * std::pow(total, -1.0 / 6));

    const Buffer<int> sample =
        detail::spaced(size, 2048);  // The bandwidth spans many rows, so a sample will do.
    const Eigen::MatrixXd sources = detail::rows_of(points, sample);
    const Eigen::ArrayXd source_weights = detail::rows_of(weights, sample);
    Eigen::ArrayXd density(size);
    context.for_each(size, 32, [&](int i) {
        const Eigen::ArrayXf x = ((sources.rowwise() - points.row(i)).rowwise().squaredNorm().array() /
                                  (2 * bandwidth * bandwidth))
                                     .min(60)
                                     .cast<float>();
        density[i] = (source_weights * Eigen::ArrayXf((-x).exp()).cast<double>()).sum();
    });
    const Buffer<int> order = detail::sorted_by(size, [&](int i) { return -density[i]; });

    // From here on rows go by their rank in that order, so a denser row is an earlier one.
    const RowMatrix<double> ranked = detail::rows_of(points, order);
    const detail::KdIndex index(ranked);
    Buffer<int> parent(size, 0);
    Eigen::ArrayXd length(size), hanging = detail::rows_of(weights, order), merit(size);
    context.for_each(size, 64, [&](int i) {
        double bound = (ranked.row(i) - ranked.row(0)).squaredNorm();
        index.around(ranked.row(i).data(), bound, [&](int j, double squared) {
            if (j >= i || squared >= bound) return;
            parent[i] = j;
            bound = squared > 1e-18 * variance ? squared : -1;  // Among equal rows any will do.
        });
        length[i] = std::sqrt(std::max(bound, 0.0)) / (3 * bandwidth);
    });
    for (Index i = size - 1; i > 0; --i) {
        merit[i] = length[i] * std::pow(std::min(1.0, hanging[i] / std::sqrt(total)), 2);
        const bool cut = length[i] > 1 && hanging[i] >= std::sqrt(total);
        if (!cut) hanging[parent[i]] += hanging[i];
        if (!cut) merit[i] = merit[i] / (1 + merit[i]);
    }
    merit[0] = detail::unbounded<double>;

    const Buffer<int> best = detail::sorted_by(size, [&](int i) { return -merit[i]; });
    Unmixing result{Eigen::VectorXi::Constant(size, -1)};
    for (int mode = 0; mode < std::min<Index>(size, count ? *count : (merit > 1).count()); ++mode) {
        result.labels[order[best[mode]]] = mode;
        result.modes.push_back(order[best[mode]]);
    }
    for (Index i = 1; i < size; ++i) {
        if (result.labels[order[i]] < 0) result.labels[order[i]] = result.labels[order[parent[i]]];
    }
    return result;
}

}  // namespace eigencluster
