#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "../detail/simd.hpp"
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
};

/// A sample of a side, read in place. With many columns, a copy would cost more than all that is done with
/// it.
template <class Scalar>
class Sampled {
public:
    Sampled(const RowMatrix<Scalar>& points, Members rows)
        : points_(points), rows_(rows), mean_(points.row(rows[0])) {
        Row sum = Row::Zero(points.cols());
        for_offsets(
            [&](Index c, auto& offset, auto& /*first*/, auto& /*second*/) EIGENCLUSTER_INLINE {
                auto before = offset;
                load(before, &sum[c]);
                offset += before;
                store(&sum[c], offset);
            },
            [](Index /*row*/, Scalar /*first*/, Scalar /*second*/) {});
        mean_ += sum / static_cast<Scalar>(rows.size());
    }

    Eigen::RowVectorXd mean() const { return mean_.template cast<double>(); }

    /// The places along `way`, from the mean, and the RMS distance from that. Each point is left out of its
    /// own mean, or in many columns any two groups would look apart. `toward` is as for `Spread`.
    std::pair<Eigen::ArrayXd, double> places(const Eigen::RowVectorXd& way, double toward) const {
        const Row unit = way.normalized().cast<Scalar>();
        Eigen::ArrayXd along(rows_.size()), squared(rows_.size());
        for_offsets(
            [&](Index c, auto& offset, auto& dot, auto& square) EIGENCLUSTER_INLINE {
                auto step = offset;
                load(step, &unit[c]);
                dot += offset * step;
                square += offset * offset;
            },
            [&](Index row, Scalar dot, Scalar square) {
                along[row] = dot;
                squared[row] = square;
            });
        const double others = std::max(1.0, double(rows_.size() - 1));
        return {(along + toward / others / way.norm() * squared) * (1 + 1 / others),
                std::sqrt(squared.mean())};
    }

private:
    using Row = Eigen::RowVectorX<Scalar>;

    /// Calls add(column, offset from the mean, two sums) along each row, on whole registers and then on
    /// single numbers, and at its end done(row, the two sums).
    template <class Add, class Done>
    void for_offsets(const Add& add, const Done& done) const {
        vectorized([&](auto set) EIGENCLUSTER_INLINE {
            using Pack = typename decltype(set)::template Pack<Scalar>;
            constexpr Index lanes = sizeof(Pack) / sizeof(Scalar);
            const Index whole = mean_.size() / lanes * lanes;
            for (Index row = 0; row < rows_.size(); ++row) {
                const Scalar* point = points_.row(rows_[row]).data();
                const Scalar* later = points_.row(rows_[std::min(row + 2, rows_.size() - 1)]).data();
                Pack firsts, seconds, offsets, means;
                clear(firsts);
                clear(seconds);
                for (Index c = 0; c < whole; c += lanes) {
                    EIGENCLUSTER_PREFETCH(later + c);
                    load(offsets, point + c);
                    load(means, &mean_[c]);
                    offsets -= means;
                    add(c, offsets, firsts, seconds);
                }
                Scalar first = 0, second = 0;
                for (Index lane = 0; whole > 0 && lane < lanes; ++lane) {
                    first += firsts[lane];
                    second += seconds[lane];
                }
                for (Index c = whole; c < mean_.size(); ++c) {
                    Scalar offset = point[c] - mean_[c];
                    add(c, offset, first, second);
                }
                done(row, first, second);
            }
        });
    }

    const RowMatrix<Scalar>& points_;
    Members rows_;
    Row mean_;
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

template <class Scalar>
std::optional<Lines> lines_among(const RowMatrix<Scalar>& points, const Pair& pair) {
    // These bound the work for one pair.
    constexpr double most_points = 256;
    constexpr Index most_fisher_columns = 32, least_fisher_points = 8;
    const Setting& setting = pair.setting;
    const Buffer<int> rows_a = setting.tame_sample(pair.a, most_points),
                      rows_b = setting.tame_sample(pair.b, most_points);
    const Sampled a(points, all_of(rows_a)), b(points, all_of(rows_b));
    const Eigen::RowVectorXd way = b.mean() - a.mean();
    if (way.norm() < least_length) return {};
    const auto each = [&](const Side& side, const Buffer<int>& sample) {
        return (setting.counts ? side.size : side.points) / double(sample.size());
    };
    const double weight = each(pair.a, rows_a) / each(pair.b, rows_b);
    const auto [places_a, radius_a] = a.places(way, 1);
    const auto [places_b, radius_b] = b.places(way, -1);
    const Profile means(places_a, way.norm() + places_b, weight, setting.rounding);
    Lines lines{radius_a, radius_b, means, means};
    const Eigen::RowVectorXd to_a = a.mean() - setting.center, to_b = b.mean() - setting.center;
    lines.offset_a = to_a.norm();
    lines.offset_b = to_b.norm();
    // A side at the center has no direction.
    lines.cosine =
        to_a.dot(to_b) / (lines.offset_a * lines.offset_b + 1e-2 * setting.radius * setting.radius + 1e-300);
    if (way.size() > 1 && way.size() <= most_fisher_columns &&
        std::min(rows_a.size(), rows_b.size()) >= least_fisher_points) {
        const auto [first, second] =
            fisher_places(Cloud(setting.coordinates_of(rows_a)), Cloud(setting.coordinates_of(rows_b)));
        lines.fisher = {first, second, weight, setting.rounding};
    }
    return lines;
}

/// Empty without coordinates, or if the sides have one mean.
inline std::optional<Lines> lines_of(const Pair& pair) {
    const auto& points = pair.setting.geometry.points;
    if (!points) return {};
    return std::visit([&](const auto& x) { return lines_among(x, pair); }, points->coordinates);
}

}  // namespace eigencluster::detail
