#pragma once

#include <cstdint>

#include "../detail/sequences.hpp"
#include "unmixing.hpp"

namespace eigencluster {

/// The classic last step, Ng, Jordan and Weiss's: k-means on the rows at length 1.
struct KMeans {
    /// The best of this many k-means++ starts is kept.
    int starts = 8;
    int seed = 0;

    void check() const { detail::require_positive(starts, "starts"); }

    Unmixing operator()(const Spectrum& spectrum, const Context& context) const {
        check();
        detail::check_sizes(spectrum);
        const Eigen::MatrixXd points = detail::directions(spectrum);
        Buffer<Eigen::VectorXi> labels(starts);
        Eigen::VectorXd costs(starts);
        context.for_each(starts, 1, [&](int start) {
            labels[start] =
                seeded(points, spectrum.copies, (std::int64_t{seed} * 1024 + start) * points.rows());
            costs[start] = detail::lloyd(points, spectrum.copies, points.rows(), 100, labels[start]);
        });
        Index best = 0;
        costs.minCoeff(&best);
        return {labels[best]};
    }

private:
    static Eigen::VectorXi seeded(const Eigen::MatrixXd& points, const Eigen::VectorXd& weights,
                                  std::int64_t draw) {
        Eigen::VectorXi labels = Eigen::VectorXi::Zero(points.cols());
        Eigen::VectorXd squared =
            Eigen::VectorXd::Constant(points.cols(), 5);  // More than any, on a unit sphere.
        for (int cluster = 0; cluster < points.rows(); ++cluster) {
            double left = (detail::noise(draw + cluster) + 1) / 2 * weights.dot(squared);
            Index center = 0;
            while (center + 1 < points.cols() && (left -= weights[center] * squared[center]) > 0) ++center;
            for (Index i = 0; i < points.cols(); ++i) {
                const double distance = (points.col(i) - points.col(center)).squaredNorm();
                if (distance < squared[i]) labels[i] = cluster;
                squared[i] = std::min(squared[i], distance);
            }
        }
        return labels;
    }
};

}  // namespace eigencluster
