#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "../input/panels.hpp"
#include "../neighbors/kd_index.hpp"
#include "full_bootstrap.hpp"

namespace eigencluster {
namespace detail {

/// The pairs of points, at lengths scaled by the paper's ad hoc bandwidth.
struct ScaledPairs {
    RowMatrix<double> points;
    Eigen::ArrayXd bandwidth, copies;

    Index size() const { return points.rows(); }

    /// |x_i - x_j|^2 / (4 rho_i rho_j) for every j in the range.
    Eigen::ArrayXd from(Index i, Index begin, Index count) const {
        return (points.middleRows(begin, count).rowwise() - points.row(i)).rowwise().squaredNorm().array() /
               (4 * bandwidth[i] * bandwidth.segment(begin, count));
    }
};

template <class Scalar>
ScaledPairs scaled_pairs(const Points& points, const Neighbors<Scalar>& neighbors,
                         const Buffer<Scalar>& radius, const Options& options) {
    const auto k = static_cast<double>(density_neighbor_count(neighbors, options));
    return {points.as_double(), radius.array().template cast<double>() * std::sqrt(k),
            neighbors.edges->copies.array().template cast<double>()};
}

/// The sum T(delta) of the kernel over all pairs, from a histogram of the pairs of some anchor points.
class KernelSum {
public:
    KernelSum(const ScaledPairs& pairs, const Context& context) {
        const double affordable = 2e8 / static_cast<double>(pairs.size() * (pairs.points.cols() + 8));
        const Buffer<int> anchors = spaced(pairs.size(), std::clamp<Index>(Index(affordable), 32, 512));
        constexpr Index shares = 8, block = 4096;
        Eigen::ArrayXXd counts = Eigen::ArrayXXd::Zero(bins, shares), sums = counts;
        context.for_each(shares, 1, [&](int share) {
            for (Index a = share; a < anchors.size(); a += shares) {
                for (Index begin = 0; begin < pairs.size(); begin += block) {
                    const Eigen::ArrayXd x =
                        pairs.from(anchors[a], begin, std::min(block, pairs.size() - begin));
                    const Eigen::ArrayXf place = (x.max(1e-24).min(1e12).cast<float>().log() + 56) * 32;
                    for (Index j = 0; j < x.size(); ++j) {
                        const double weight = pairs.copies[anchors[a]] * pairs.copies[begin + j];
                        counts(Index(place[j]), share) += weight;
                        sums(Index(place[j]), share) += weight * x[j];
                    }
                }
            }
        });
        for (Index bin = 0; bin < bins; ++bin) {
            const double count = counts.row(bin).sum();
            if (count == 0) continue;
            count_.push_back(count);
            mean_.push_back(sums.row(bin).sum() / count);
        }
    }

    double operator()(double delta) const {
        return (count_.array() * (-(mean_.array() / (delta * delta)).min(100)).exp()).sum();
    }

private:
    /// 32 for each factor of e, from e^-56 to e^28.
    static constexpr Index bins = Index{32} * 84;
    Buffer<double> count_, mean_;
};

/// The greatest slope of ln T against ln delta, and the delta that has it.
inline std::pair<double, double> steepest(const KernelSum& sum) {
    std::pair<double, double> best{0, 1};
    double before = std::log2(sum(0x1p-30));
    for (int step = -299; step <= 100; ++step) {
        const double delta = std::exp2(step / 10.0), now = std::log2(sum(delta));
        if (10 * (now - before) > best.first) best = {10 * (now - before), delta};
        before = now;
    }
    return best;
}

/// The sums in many columns, where a tree prunes little: exact over each point's edges, and from a sample of
/// the points beyond its list.
template <class Scalar>
Eigen::ArrayXd sampled_sums(const ScaledPairs& pairs, const Neighbors<Scalar>& neighbors, double delta,
                            const Context& context) {
    const Edges<Scalar>& edges = *neighbors.edges;
    const Buffer<int> sample = spaced(pairs.size(), 2048), rows = iota(pairs.size());
    const Panels<double> panels(pairs.points, all_of(sample));
    const double each = static_cast<double>(pairs.size()) / static_cast<double>(sample.size());
    const auto term = [&](Index i, int j, double squared) {
        const double exponent = squared / (4 * delta * delta * pairs.bandwidth[i] * pairs.bandwidth[j]);
        return pairs.copies[j] * std::exp(-static_cast<float>(std::min(exponent, 60.0)));
    };
    Eigen::ArrayXd sums = pairs.copies;
    context.for_blocks(pairs.size(), 64, [&](Index begin, Index end) {
        Eigen::ArrayXd listed(end - begin), bounds(end - begin);
        for (Index i = begin; i < end; ++i) {
            const Index last = edges.start[i] + std::min(neighbors.listed, edges.degree(i));
            double squared = 0;
            for (Index e = edges.start[i]; e < last; ++e) {
                squared = double{edges.length[e]} * edges.length[e];
                sums[i] += term(i, edges.target[e], squared);
            }
            listed[i - begin] = squared * (1 + 1e-6);
            bounds[i - begin] = 48 * delta * delta * pairs.bandwidth[i] * pairs.bandwidth[i];
        }
        panels.scan(pairs.points, {&rows[begin], rows.data() + end}, bounds.data(),
                    [&](Index q, int j, double squared) {
                        if (squared > listed[q]) sums[begin + q] += each * term(begin + q, j, squared);
                    });
    });
    return sums;
}

/// Each point's sum of the kernel over all points.
template <class Scalar>
Eigen::ArrayXd kernel_sums(const ScaledPairs& pairs, const Neighbors<Scalar>& neighbors, double delta,
                           const Context& context) {
    const Index size = pairs.size();
    Eigen::ArrayXd sums(size);
    const auto exact = [&](int i) {
        return (pairs.copies * (-(pairs.from(i, 0, size) / (delta * delta)).min(100)).exp()).sum();
    };
    if (size <= 5000) {
        context.for_each(size, 16, [&](int i) { sums[i] = exact(i); });
        return sums;
    }
    if (pairs.points.cols() > tree_columns) return sampled_sums(pairs, neighbors, delta, context);
    // Too many pairs. Runs of points are local, so one point can stand for a run, if a kernel
    // still covers dozens of runs.
    Buffer<double> covered(16);
    const Buffer<int> probes = spaced(size, covered.size());
    context.for_each(covered.size(), 1, [&](int i) { covered[i] = exact(probes[i]); });
    const Index run = std::max<Index>(1, Index(quantile(covered, 0.5) / pairs.copies.mean() / 48));
    const Index runs = (size + run - 1) / run;
    Buffer<int> delegate(runs);
    Eigen::ArrayXd weight(runs);
    for (Index r = 0; r < runs; ++r) {
        const Index length = std::min(run, size - r * run);
        delegate[r] = static_cast<int>(r * run + Index((noise(r) + 1) / 2 * double(length)));
        weight[r] = pairs.copies.segment(r * run, length).sum();
    }
    const RowMatrix<double> sources = rows_of(pairs.points, delegate);
    const Eigen::ArrayXd source_bandwidth = rows_of(pairs.bandwidth, delegate);
    const KdIndex index(sources);
    context.for_each(size, 64, [&](int i) {
        const double scale = 4 * delta * delta * pairs.bandwidth[i], bound = 8 * scale * pairs.bandwidth[i];
        double sum = 0;
        index.around(pairs.points.row(i).data(), bound, [&](int r, double squared) {
            sum += weight[r] * std::exp(-static_cast<float>(squared / (scale * source_bandwidth[r])));
        });
        sums[i] = std::max(sum, pairs.copies[i]);
    });
    return sums;
}

EIGENCLUSTER_DEFINITION double steepest_slope(const Points& points, const Neighbors<double>& neighbors,
                                              const Context& context) {
    const Buffer<double> radius =
        rms_radii(neighbors, density_neighbor_count(neighbors, context.options), context);
    return steepest(KernelSum(scaled_pairs(points, neighbors, radius, context.options), context)).first;
}

}  // namespace detail

template <class Scalar>
Density<Scalar> bootstrap(const Points& points, const Neighbors<Scalar>& neighbors, const Context& context) {
    detail::check_sizes(points);
    detail::check_sizes(neighbors);
    detail::require_size(neighbors.size(), points.size(), "Neighbors");
    const Index k = detail::density_neighbor_count(neighbors, context.options);
    Density<Scalar> density{Buffer<Scalar>(points.size()), detail::rms_radii(neighbors, k, context)};
    const detail::ScaledPairs pairs =
        detail::scaled_pairs(points, neighbors, density.radius, context.options);
    const auto [slope, delta] = detail::steepest(detail::KernelSum(pairs, context));
    density.delta = delta;
    density.dimension = context.options.dimension.value_or(std::max(slope, 0.5));
    const Eigen::ArrayXd log_volume =
        density.dimension / 2 * (4 * detail::pi * delta * delta * pairs.bandwidth.square()).log();
    density.log_density.array() =
        ((detail::kernel_sums(pairs, neighbors, delta, context) / pairs.copies.sum()).log() - log_volume)
            .template cast<Scalar>();
    return density;
}

}  // namespace eigencluster
