#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "../hierarchy/evidence.hpp"
#include "profile.hpp"

// Two groups seen along one line. A neighbor graph sees thin gaps, but a broad, shallow valley shows only
// when all points are projected.

namespace eigencluster::detail {

/// Lengths are stored ones.
struct Lines {
    /// Each side's RMS distance from its mean.
    double radius_a = 0, radius_b = 0;
    /// Along the line between the means, and along Fisher's, which sees between long, parallel clusters.
    /// Where that one cannot be had, it is the first again.
    Profile means, fisher;
    /// How far each side's mean is from the center of the data, and the cosine of the angle between them
    /// there.
    double offset_a = 0, offset_b = 0, cosine = 0;
};

/// A sample of a side, as offsets from its mean.
struct Cloud {
    Eigen::RowVectorXd mean;
    RowMatrix<double> offsets;

    explicit Cloud(RowMatrix<double> rows)
        : mean(Eigen::RowVectorXd::Zero(rows.cols())), offsets(std::move(rows)) {
        for (Index i = 0; i < size(); ++i) mean += offsets.row(i);
        mean /= double(size());
        offsets.rowwise() -= mean;
    }

    Index size() const { return offsets.rows(); }

    /// The even rows for 0, and the odd ones for 1.
    Cloud half(Index parity) const {
        RowMatrix<double> rows((size() + 1 - parity) / 2, offsets.cols());
        for (Index i = 0; i < rows.rows(); ++i) rows.row(i) = mean + offsets.row(2 * i + parity);
        return Cloud(std::move(rows));
    }

    Eigen::VectorXd covariance_times(const Eigen::VectorXd& vector) const {
        const Eigen::VectorXd along = offsets * vector;
        return offsets.transpose() * along / double(size());
    }

    /// The places along `way`, from the mean. Each point is left out of its own mean, or in many columns any
    /// two groups would look apart. `toward` is as for `Spread`.
    Eigen::ArrayXd places(const Eigen::VectorXd& way, double toward) const {
        const double others = std::max(1.0, double(size() - 1));
        const Eigen::ArrayXd along = offsets * way;
        return (along + toward / others * offsets.rowwise().squaredNorm().array()) * (1 + 1 / others) /
               way.norm();
    }
};

/// A few steps of conjugate gradients toward Fisher's discriminant. More would fit noise.
inline Eigen::VectorXd fisher_direction(const Cloud& a, const Cloud& b) {
    const double variance = a.offsets.array().square().mean() + b.offsets.array().square().mean();
    Eigen::VectorXd residual = (b.mean - a.mean).normalized(), way = residual, solution = 0 * residual;
    for (Index step = 0; step < std::min<Index>(3, residual.size()) && residual.norm() > 1e-6; ++step) {
        const Eigen::VectorXd applied =
            (a.covariance_times(way) + b.covariance_times(way)) / (variance + 1e-300) + way / 100;
        const double before = residual.squaredNorm(), length = before / way.dot(applied);
        solution += length * way;
        residual -= length * applied;
        way = residual + residual.squaredNorm() / before * way;
    }
    return solution.normalized();
}

/// Each half of the points is placed on the line that the other half gives.
inline std::pair<Eigen::ArrayXd, Eigen::ArrayXd> fisher_places(const Cloud& a, const Cloud& b) {
    Eigen::ArrayXd first(a.size()), second(b.size());
    const Eigen::RowVectorXd middle = (a.mean + b.mean) / 2;
    for (Index parity = 0; parity < 2; ++parity) {
        const Eigen::VectorXd way = fisher_direction(a.half(1 - parity), b.half(1 - parity));
        for (const auto& [cloud, places] : {std::pair(&a, &first), {&b, &second}}) {
            const double offset = (cloud->mean - middle).dot(way);
            for (Index i = parity; i < cloud->size(); i += 2)
                (*places)[i] = offset + cloud->offsets.row(i).dot(way);
        }
    }
    return {std::move(first), std::move(second)};
}

/// Empty without coordinates, or if the sides have one mean.
inline std::optional<Lines> lines_of(const Pair& pair) {
    // These bound the work for one pair.
    constexpr double most_points = 256;
    constexpr Index most_fisher_columns = 32, least_fisher_points = 8;
    const Setting& setting = pair.setting;
    if (!setting.geometry.points) return {};
    const Cloud a(setting.sample_rows(pair.a, most_points)), b(setting.sample_rows(pair.b, most_points));
    const Eigen::VectorXd way = b.mean - a.mean;
    if (way.norm() < least_length) return {};
    const auto each = [&](const Side& side, const Cloud& sample) {
        return (setting.counts ? side.size : side.points) / double(sample.size());
    };
    const double weight = each(pair.a, a) / each(pair.b, b);
    const Profile means(a.places(way, 1), way.norm() + b.places(way, -1), weight, setting.rounding);
    Lines lines{a.offsets.norm() / std::sqrt(double(a.size())),
                b.offsets.norm() / std::sqrt(double(b.size())), means, means};
    const Eigen::RowVectorXd to_a = a.mean - setting.center, to_b = b.mean - setting.center;
    lines.offset_a = to_a.norm();
    lines.offset_b = to_b.norm();
    // A side at the center has no direction.
    lines.cosine =
        to_a.dot(to_b) / (lines.offset_a * lines.offset_b + 1e-2 * setting.radius * setting.radius + 1e-300);
    if (way.size() > 1 && way.size() <= most_fisher_columns &&
        std::min(a.size(), b.size()) >= least_fisher_points) {
        const auto [first, second] = fisher_places(a, b);
        lines.fisher = {first, second, weight, setting.rounding};
    }
    return lines;
}

}  // namespace eigencluster::detail
