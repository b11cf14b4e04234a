#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <variant>

#include "../hierarchy/evidence.hpp"

// Two groups seen along one line. A neighbor graph sees thin gaps, but a broad, shallow valley shows only when
// all points are projected.

namespace eigencluster::detail {

/// One side's places on the line.
struct Spread {
    double mean = 0, deviation = 0, skew = 0;
    /// The place that a tenth of its points pass, toward the other side.
    double face = 0;

    Spread() = default;
    /// `toward` is 1 if the other side lies higher, and else -1.
    Spread(const Eigen::ArrayXd& places, double toward) : mean(places.mean()) {
        Eigen::ArrayXd centered = toward * (places - mean);
        deviation = std::sqrt(centered.square().mean());
        skew = (centered / (deviation + 1e-300)).cube().mean();
        const auto tenth = centered.begin() + centered.size() * 9 / 10;
        std::nth_element(centered.begin(), tenth, centered.end());
        face = mean + toward * *tenth;
    }
};

/// How the density at the border lies under the lower of the two sides'.
struct Valley {
    double log_ratio = 0, z_score = 0;
};

struct Profile {
    Spread a, b;
    /// Under Silverman's bandwidth for the narrower side, and under a sixth of the way between the means.
    Valley fine, broad;

    Profile() = default;
    /// Each place of the first side stands for `weight` times as many points as one of the second.
    Profile(const Eigen::ArrayXd& first, const Eigen::ArrayXd& second, double weight, double rounding)
        : a(first, 1), b(second, -1) {
        const double width = (b.mean - a.mean) / (at_b - at_a);
        if (width < 1e-6 * (a.deviation + b.deviation) + 1e-300) return;
        const auto bin = [&](double place) { return std::clamp((place - a.mean) / width + at_a + 0.5, -1.0, 1e3); };
        Bins counts = Bins::Zero();
        const double unit = std::min(weight, 1 / weight);
        for (const auto& [places, amount] : {std::pair(&first, std::min(weight, 1.0)), {&second, std::min(1 / weight, 1.0)}}) {
            for (const double place : *places) {
                if (const double at = bin(place); at >= 0 && at < bins) counts[int(at)] += float(amount);
            }
        }
        const int from = std::clamp(int(bin(std::min(a.face, b.face))) - 1, at_a, at_b),
                  to = std::clamp(int(bin(std::max(a.face, b.face))) + 1, at_a, at_b);
        const double silverman = std::min(a.deviation, b.deviation) *
                                 std::pow(double(std::min(first.size(), second.size())), -0.2);
        const double least = std::max(0.7, 0.6 * rounding / width);
        fine = valley(counts, std::max(least, silverman / width), from, to, unit);
        broad = valley(counts, std::max(least, (at_b - at_a) / 6.0), from, to, unit);
    }

private:
    /// The histogram reaches half the way between the means past each of them.
    static constexpr int bins = 64, at_a = 16, at_b = 48, peak_reach = 4;
    using Bins = Eigen::Array<float, bins, 1>;

    /// `unit` is the count of one point of the lighter kind.
    static Valley valley(const Bins& counts, double bandwidth, int from, int to, double unit) {
        using Kernel = Eigen::Array<float, 2 * bins - 1, 1>;
        const Kernel kernel =
            (-(Kernel::LinSpaced(1 - bins, bins - 1) / float(bandwidth)).square().min(60.0F) / 2).exp();
        const auto density = [&](int at) { return double{(counts * kernel.segment<bins>(bins - 1 - at)).sum()}; };
        double low = density(from), left = 0, right = 0;
        for (int at = from + 1; at <= to; ++at) low = std::min(low, density(at));
        for (int offset = -peak_reach; offset <= peak_reach; offset += 2) {
            left = std::max(left, density(at_a + offset));
            right = std::max(right, density(at_b + offset));
        }
        const double peak = std::min(left, right);
        return {std::log((peak + unit / 2) / (low + unit / 2)), 2 * (std::sqrt(peak) - std::sqrt(low))};
    }
};

/// Lengths are stored ones.
struct Lines {
    /// Each side's RMS distance from its mean.
    double radius_a = 0, radius_b = 0;
    /// Along the line between the means, and along Fisher's, which sees between long, parallel clusters. Where
    /// that one cannot be had, it is the first again.
    Profile means, fisher;
};

/// A sample of a side, as offsets from its mean.
struct Cloud {
    Eigen::RowVectorXd mean;
    RowMatrix<double> offsets;

    explicit Cloud(RowMatrix<double> rows) : mean(Eigen::RowVectorXd::Zero(rows.cols())), offsets(std::move(rows)) {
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

    /// The places along `way`, from the mean. Each point is left out of its own mean, or in many columns any two
    /// groups would look apart. `toward` is as for `Spread`.
    Eigen::ArrayXd places(const Eigen::VectorXd& way, double toward) const {
        const double others = std::max(1.0, double(size() - 1));
        const Eigen::ArrayXd along = offsets * way;
        return (along + toward / others * offsets.rowwise().squaredNorm().array()) * (1 + 1 / others) / way.norm();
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
            for (Index i = parity; i < cloud->size(); i += 2) (*places)[i] = offset + cloud->offsets.row(i).dot(way);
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
    const auto cloud = [&](const Side& side) {
        const Buffer<int> sample = setting.sample(side, most_points);
        RowMatrix<double> rows(sample.size(), setting.geometry.points->columns());
        std::visit([&](const auto& x) {
            for (Index i = 0; i < rows.rows(); ++i) rows.row(i) = x.row(sample[i]).template cast<double>();
        }, setting.geometry.points->coordinates);
        return Cloud(std::move(rows));
    };
    const Cloud a = cloud(pair.a), b = cloud(pair.b);
    const Eigen::VectorXd way = b.mean - a.mean;
    if (way.norm() < least_length) return {};
    const auto each = [&](const Side& side, const Cloud& sample) {
        return (setting.counts ? side.size : side.points) / double(sample.size());
    };
    const double weight = each(pair.a, a) / each(pair.b, b);
    const Profile means(a.places(way, 1), way.norm() + b.places(way, -1), weight, setting.rounding);
    Lines lines{a.offsets.norm() / std::sqrt(double(a.size())), b.offsets.norm() / std::sqrt(double(b.size())), means,
                means};
    if (way.size() > 1 && way.size() <= most_fisher_columns && std::min(a.size(), b.size()) >= least_fisher_points) {
        const auto [first, second] = fisher_places(a, b);
        lines.fisher = {first, second, weight, setting.rounding};
    }
    return lines;
}

}  // namespace eigencluster::detail
