#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "line.hpp"

// What the judge sees. Each feature is a logarithm of a ratio or of a bounded count, so none depends on units
// or grows with the data. `put(name, value)` takes them in order. A change here needs tools/train/run.

namespace eigencluster::detail {

/// ln(x / y) for amounts that may be zero.
inline double log_ratio(double x, double y) {
    return std::log(static_cast<float>(std::clamp((x + 1e-200) / (y + 1e-200), 1e-12, 1e12)));
}

/// 0 for independent points, and more for even ones.
inline double evenness(const Side& side) {
    return log_ratio(side.later_growth + 0.01 * side.points, side.first_growth + 0.01 * side.points);
}

template <class Put>
void describe_data(const Setting& setting, Put& put) {
    const Geometry& geometry = setting.geometry;
    const double degree = double(geometry.neighbors.edges->target.size()) / setting.whole.points;
    put("data.dimension", log_ratio(std::min(geometry.dimension, 50.0), 3));
    put("data.evenness", evenness(setting.whole));
    put("data.degree", log_ratio(std::min(degree, 60.0), 20));
    put("flag.embedded", geometry.embedded ? 1 : 0);
    put("flag.graph", geometry.has_lengths ? 0 : 1);
    put("flag.grid", setting.counts ? 1 : 0);
}

/// The mean radius of a neighborhood.
inline double local_radius(const Setting& setting, const Side& side) {
    return setting.geometry.has_lengths ? std::exp(side.mean(side.log_radius)) : 1;
}

template <class Put>
void describe_border(const Pair& pair, Put& put) {
    const auto& [setting, a, b, border] = pair;
    const double edges = std::max(border.edges, 1.0F),
                 all_edges = double(setting.geometry.neighbors.edges->target.size());
    const double points = setting.whole.points;
    put("pair.balance", log_ratio(a.points, b.points));
    put("pair.share", log_ratio(std::max(a.points + b.points, points / 200), points));
    put("pair.edges", log_ratio(std::min(edges, 5000.0), 30));
    put("pair.edges_over_random", log_ratio(edges / all_edges, a.points * b.points / points / points));
    put("pair.edge_length", log_ratio(border.stretch, edges));
    put("pair.edge_closeness", log_ratio(100 * border.closeness, edges));
    put("pair.listed_each_way", log_ratio(border.listed + 0.1, border.listed_back + 0.1));
    put("pair.rounding_over_gap", std::min(setting.rounding / border.shortest, 2.0));
    put("pair.density_step", a.mean(a.log_density) - b.mean(b.log_density));
}

/// `listed` is what this side lists across the border.
template <class Put>
void describe_side(const Setting& setting, const Side& side, const Border& border, double listed, Put& put) {
    const Border& waist = side.waist;
    const double density = side.mean(side.log_density),
                 low = border.log_density / std::max(border.edges, 1.0F);
    const auto over_waist = [&](double across, double within) {
        return side.half > 0 ? log_ratio(across, within) : 0;
    };
    put("side.points", log_ratio(std::min(side.points, 5000.0), 50));
    put("side.copies", log_ratio(side.size, side.points));
    put("side.leaf_size", log_ratio(std::min(side.points / double(side.leaves.size()), 40.0), 1));
    put("side.dimension", log_ratio(side.points / 3, side.later_growth + 0.01 * side.points));
    put("side.evenness", evenness(side));
    put("side.waist_balance", over_waist(2 * side.half, side.size));
    put("side.waist_edges", log_ratio(std::min(waist.edges + 1.0, 5000.0), 30));
    put("side.cut_over_waist", over_waist(border.bond.cut, waist.bond.cut));
    put("side.gap_over_waist", over_waist(border.bond.gap, waist.bond.gap));
    put("side.edges_over_waist", over_waist(border.edges + 1, waist.edges + 1));
    put("side.closeness_over_waist", over_waist(border.closeness, waist.closeness));
    put("side.listed_over_waist",
        over_waist(border.listed + border.listed_back + 0.1, waist.listed + waist.listed_back + 0.1));
    put("side.cut_over_widest", over_waist(border.bond.cut, side.widest_cut));
    put("side.edges_over_widest", over_waist(border.edges + 1, side.widest_edges + 1));
    put("side.cut_over_mass", log_ratio(100 * border.bond.cut, side.mass));
    put("side.listed_across", log_ratio(30 * (listed + 0.1), side.listed + 0.1));
    put("side.listed_outside", log_ratio(10 * (side.listed_outside + 0.1), side.listed + 0.1));
    put("side.across_over_outside", log_ratio(listed + 0.1, side.listed_outside + 0.1));
    put("side.gap_over_spacing", log_ratio(border.shortest, side.mean(side.spacing)));
    put("side.gap_over_radius", log_ratio(border.shortest, local_radius(setting, side)));
    put("side.density_over_data", density - setting.whole.mean(setting.whole.log_density));
    put("side.density_over_border", density - low);
    put("side.waist_density_over_border", waist.edges > 0 ? waist.log_density / waist.edges - low : 0);
    put("side.density_spread",
        std::sqrt(std::max(0.0, side.mean(side.squared_log_density) - density * density)));
    for (std::size_t s = 0; s < side.peak.size(); ++s)
        put("side.peak_over_pass", side.peak[s] - border.pass[s]);
}

/// `least` is a length under which nothing is resolved.
template <class Put>
void describe_profile(const Profile& line, double least, Put& put) {
    const double width = line.a.deviation + line.b.deviation + least;
    put("line.separation", log_ratio(std::max(line.b.mean - line.a.mean, width / 10), 1.5 * width));
    put("line.facing_gap", (line.b.face - line.a.face) / width);
    put("line.deviation_ratio", log_ratio(line.a.deviation + least, line.b.deviation + least));
    for (const Spread& side : {line.a, line.b}) put("line.skew", side.skew);
    for (const Valley& valley : {line.fine, line.broad}) {
        put("line.valley_depth", valley.log_ratio);
        put("line.valley_z_score", valley.z_score / 2);
    }
}

template <class Put>
void describe_lines(const Pair& pair, const Lines& lines, Put& put) {
    const double local_a = local_radius(pair.setting, pair.a), local_b = local_radius(pair.setting, pair.b);
    const double least = std::min(local_a, local_b) / 100, radii = lines.radius_a + lines.radius_b + least;
    put("line.known", 1);
    put("line.distance_over_radii",
        log_ratio(std::max(lines.means.b.mean - lines.means.a.mean, radii / 100), radii));
    // The lumps of one class lie close together, as seen from the middle of the data.
    const auto over_data = [&](double length) {
        return std::max(-3.0, log_ratio(length, pair.setting.radius));
    };
    put("line.distance_over_data", over_data(lines.means.b.mean - lines.means.a.mean));
    put("line.cosine_at_center", lines.cosine);
    const auto describe = [&](const Spread& spread, double radius, double offset, double local) {
        put("line.radius_over_data", over_data(radius));
        put("line.offset_over_data", over_data(offset));
        put("line.deviation_over_radius", log_ratio(spread.deviation + least, radius + least));
        put("line.radius_over_local", log_ratio(std::min(radius + least, 100 * local), local));
    };
    describe(lines.means.a, lines.radius_a, lines.offset_a, local_a);
    describe(lines.means.b, lines.radius_b, lines.offset_b, local_b);
    describe_profile(lines.means, least, put);
    describe_profile(lines.fisher, least, put);
}

template <class Put>
void describe_graph(const Pair& pair, Put& put) {
    describe_data(pair.setting, put);
    describe_border(pair, put);
    describe_side(pair.setting, pair.a, pair.border, pair.border.listed, put);
    describe_side(pair.setting, pair.b, pair.border, pair.border.listed_back, put);
}

/// The judge's input. The lines' part is zero until they are added.
struct Features {
    static constexpr int count = 99;

    Eigen::Array<float, count, 1> values = Eigen::Array<float, count, 1>::Zero();
    int filled = 0;

    explicit Features(const Pair& pair) { describe_graph(pair, *this); }

    /// Bends each value to within 6 of zero, so that data unlike any in the training cannot run away.
    void operator()(const char* /*name*/, double value) {
        values[filled++] = is_finite(value) ? static_cast<float>(value / (1 + std::abs(value) / 6)) : 0;
    }
};

}  // namespace eigencluster::detail
