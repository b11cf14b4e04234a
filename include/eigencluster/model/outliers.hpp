#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "labelling.hpp"
#include "outlier_weights.hpp"

namespace eigencluster::detail {

/// ln of how far a point's `nearest` neighbors are. A user's graph has only its own measure.
inline double log_radius_of(const Geometry& geometry, int point, int nearest) {
    if (!geometry.has_lengths ||
        nearest >= std::min<Index>(geometry.neighbors.listed, usual_density_neighbors))
        return geometry.log_radius[point];
    return std::log(rms_radius(geometry.neighbors, point, nearest));
}

/// How the radii of one cluster's points are spread. Noise may be most of them, so the densest third sets the
/// scale.
struct RadiusProfile {
    static constexpr std::size_t feature_count = 6;
    static constexpr Index sample_size = 1024;

    /// The neighbors that count. In a small cluster, more would be those of other clusters.
    int nearest;
    /// The log radius of a point in the core, and the spread around it.
    double core, spread;
    double median, dimension;
    std::array<double, feature_count> features{};

    RadiusProfile(const Geometry& geometry, Members points)
        : nearest(static_cast<int>(std::clamp<Index>((points.size() - 1) / 2, 1, usual_density_neighbors))),
          dimension(std::clamp(geometry.dimension, 1.0, 30.0)) {
        Buffer<double> radii;
        for (const int p : spaced(points.size(), sample_size))
            radii.push_back(log_radius_of(geometry, points[p], nearest));
        std::sort(radii.begin(), radii.end());
        const auto at = [&](double share) {
            return radii[static_cast<Index>(share * static_cast<double>(radii.size()))];
        };
        core = at(0.2);
        median = at(0.5);
        // A lattice has no spread at all. It gets half of what evenly random points have.
        spread = std::max(at(0.35) - at(0.05), 0.15 / dimension);
        features = {std::log(std::min(spread * dimension, 20.0)), std::log(dimension),
                    std::log(std::min(static_cast<double>(points.size()), 1e5))};
        std::size_t next = 3;
        for (const double share : {0.35, 0.5, 0.65})
            features[next++] = std::log(std::min((at(share) - core) / spread, 30.0) + 0.1);
    }

    /// How far past the core noise begins, by a trained function with one hidden layer.
    double reach() const {
        constexpr std::size_t per_unit = feature_count + 2;
        double sum = outlier_weights.back();
        for (std::size_t unit = 0; unit + 1 < outlier_weights.size(); unit += per_unit) {
            double input = outlier_weights[unit];
            for (std::size_t f = 0; f < feature_count; ++f)
                input += outlier_weights[unit + 1 + f] * features[f];
            sum += outlier_weights[unit + per_unit - 1] * std::tanh(input);
        }
        // Chance alone takes radii three spreads past the core. But a spread well over a Gaussian's, which
        // falls with the root of the dimension, is itself the noise's.
        return std::max(spread * std::exp(sum), 3 * std::min(spread, 0.6 / std::sqrt(dimension)));
    }
};

/// Scores a point by how much farther its neighbors are than in its cluster's core.
struct OutlierScale {
    int nearest;
    /// Noise begins `reach` past the core's log radius, or where the nearest neighbor is `gap_reach` past it.
    double core, reach, gap_reach;

    /// A gap as wide as a usual neighborhood sets a point apart, however widely its cluster's density varies.
    static OutlierScale of(const RadiusProfile& profile) {
        const bool is_whole = profile.nearest == usual_density_neighbors;
        return {profile.nearest, profile.core, profile.reach(),
                is_whole ? profile.median + std::log(2.0) - profile.core : 1e9};
    }

    /// 0 up to the core's radius, 0.8 where noise begins, and then slowly toward 1.
    float operator()(double log_radius, double log_gap) const {
        // One length is chancier than many, so a gap only just makes an outlier, and the radius ranks them.
        const double by_gap = std::min((log_gap - core) / gap_reach, 1.1);
        const double excess = std::clamp(2 * std::max((log_radius - core) / reach, by_gap), 0.0, 1e6);
        return static_cast<float>(excess * excess / (1 + excess * excess));
    }

    float operator()(const Geometry& geometry, int point) const {
        const Edges<float>& edges = *geometry.neighbors.edges;
        // Copies are each other's nearest.
        const bool has_gap = geometry.has_lengths && edges.degree(point) > 0 && edges.copies[point] < 2;
        return (*this)(log_radius_of(geometry, point, nearest),
                       has_gap ? std::log(edges.length[edges.start[point]]) : core);
    }
};

/// A reach is estimated from few points, so each moves toward the clusters' common one by up to its own
/// error. Like clusters then score alike.
inline Buffer<OutlierScale> scales_of(const Geometry& geometry, const Buckets& members, int count,
                                      const Context& context) {
    Buffer<OutlierScale> scales(count);
    context.for_each(count, 16,
                     [&](int cluster) { scales[cluster] = OutlierScale::of({geometry, members[cluster]}); });
    const auto points_of = [&](int cluster) {
        return static_cast<double>(std::min(members[cluster].size(), RadiusProfile::sample_size));
    };
    double sum = 0, points = 0;
    for (int cluster = 0; cluster < count; ++cluster) {
        sum += points_of(cluster) * std::log(scales[cluster].reach);
        points += points_of(cluster);
    }
    for (int cluster = 0; cluster < count; ++cluster) {
        const double error = 4 / std::sqrt(std::max(points_of(cluster), 100.0));
        scales[cluster].reach *=
            std::exp(std::clamp(sum / points - std::log(scales[cluster].reach), -error, error));
    }
    return scales;
}

/// Each cluster's points, without the strays. Those are in one more group.
inline Buckets members_of(const Labelling& labelling, const Context& context) {
    Partition clusters{Buffer<int>(labelling.memberships.entry.size()), labelling.count + 1};
    context.for_each(clusters.group.size(), 16 * Context::light, [&](int i) {
        clusters.group[i] = labelling.is_stray(i) ? labelling.count : labelling.memberships.label(i);
    });
    return Buckets(clusters);
}

/// What `label_outliers` makes of a point. One that is spared keeps its cluster at the least size.
enum class Standing : char { usual, flagged, spared };

/// Whether a cluster is only background. A third of its points then have a near neighbor outside it that is
/// either an outlier as dense as its own densest, or in a far denser cluster that lies within it.
inline bool is_background(const Geometry& geometry, const Labelling& labelling, Members points, int nearest,
                          const Buffer<Standing>& outlier) {
    constexpr double log_alike = 1.5, log_far_denser = 3;
    const Edges<float>& edges = *geometry.neighbors.edges;
    Buffer<double> radii;
    for (const int i : points) radii.push_back(geometry.log_radius[i]);
    const double densest = quantile(std::move(radii), 0.05);
    const auto is_exposed = [&](int i) {
        const Members neighbors = edges.neighbors(i);
        return std::any_of(
            neighbors.begin(), neighbors.begin() + std::min<Index>(neighbors.size(), nearest), [&](int j) {
                if (labelling.memberships.label(j) == labelling.memberships.label(i) || labelling.is_stray(j))
                    return false;
                return geometry.dimension * (geometry.log_radius[j] - densest) <
                       (outlier[j] == Standing::flagged ? log_alike : -log_far_denser);
            });
    };
    return 3 * std::count_if(points.begin(), points.end(), is_exposed) > points.size();
}

/// Which points get -1: strays, and those that score over the threshold. The limits hold for what is left, so
/// known labels stay, tied points go only all together, and a cluster keeps its least size.
inline Buffer<Standing> outliers_among(const Fit& fit, const Labelling& labelling, const Buckets& members,
                                       const Buffer<float>& score) {
    const Constraints& limits = fit.model.constraints;
    const Buffer<double>& weight = fit.model.rows.weight;
    const auto atom = [&](int i) { return limits.ties.count > 0 ? limits.ties.group[i] : i; };
    Buffer<float> least(score.size(), 1);
    for (int i = 0; i < score.size(); ++i)
        least[atom(i)] =
            !limits.known.empty() && limits.known[i] >= 0 ? 0 : std::min(least[atom(i)], score[i]);

    Buffer<Standing> outlier(score.size(), Standing::flagged);
    for (int cluster = 0; cluster < labelling.count; ++cluster) {
        const Members points = members[cluster];
        double threshold = fit.options.outlier_threshold, kept = 0;
        for (const int i : points) kept += least[atom(i)] <= threshold ? weight[i] : 0;
        if (kept == 0 || kept < fit.options.min_cluster_size) {
            kept = 0;
            for (const int p : sorted_by(points.size(), [&](int m) { return least[atom(points[m])]; })) {
                if (kept > 0 && kept >= fit.options.min_cluster_size) break;
                kept += weight[points[p]];
                threshold = least[atom(points[p])];
            }
        }
        for (const int i : points)
            outlier[i] =
                least[atom(i)] > threshold
                    ? Standing::flagged
                    : (least[atom(i)] > fit.options.outlier_threshold ? Standing::spared : Standing::usual);
    }
    return outlier;
}

}  // namespace eigencluster::detail
