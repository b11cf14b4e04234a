#pragma once

#include <algorithm>
#include <cmath>

#include "../options.hpp"

namespace eigencluster::detail {

/// The edges between two groups of points.
struct Border {
    /// Their summed weight.
    float cut;
    /// How many pairs of points they join.
    float pairs;
    /// The shortest of them.
    float gap;
    /// The sum, over those pairs, of ln bandwidth.
    float log_bandwidth;

    void add(const Border& other) {
        cut += other.cut;
        pairs += other.pairs;
        gap = std::min(gap, other.gap);
        log_bandwidth += other.log_bandwidth;
    }
};

/// What the judgment of a border needs to know about the group on one side of it.
struct Group {
    float size;
    /// The sum of ln bandwidth over its points, and an upper bound on the mean in its densest part.
    float log_bandwidth, peak;
    /// Of the merges that formed it, the border of the most even, and the size of its smaller side.
    Border waist;
    float half;
    /// The summed gaps of those merges: about the length of a spanning tree.
    float length;

    /// One node. Its copies have a waist among themselves.
    static Group of(float copies, float self, float bandwidth, float log_bandwidth) {
        return {copies,
                copies * log_bandwidth,
                log_bandwidth + 1.27F / std::sqrt(copies),
                {self / 10, copies * copies / 4, 3 * bandwidth, 0},
                copies < 2 ? 0 : copies / 2,
                std::max(0.0F, copies - 1) * 2 * bandwidth};
    }

    void absorb(const Group& other) {
        size += other.size;
        log_bandwidth += other.log_bandwidth;
        peak = std::min({peak, other.peak, log_bandwidth / size + 1.27F / std::sqrt(size)});
        length += other.length;
        if (other.half < half) return;
        waist = other.waist;
        half = other.half;
    }

    void close(const Border& border, float smaller_side) {
        length += border.gap;
        if (smaller_side < half) return;
        const Border old = waist;
        waist = border;
        if (half >= 2 && border.cut < old.cut) {
            const float l = 0.3F;
            waist.cut = std::pow(border.cut, 1 - l) * std::pow(old.cut, l);
            waist.gap = std::pow(border.gap, 1 - l) * std::pow(old.gap, l);
        }
        half = smaller_side;
    }
};

struct Significance {
    static constexpr float least_size = 4;
    double points = 0, dimension = 0;
    bool embedded = false;
    /// How many clusters there are so far. Zero: not known yet.
    double clusters = 0;
    double roughness = 1;

    static double narrowing(const Group& group, const Border& border) {
        return -std::log(border.cut / (group.waist.cut + 1e-37) + 0.002);
    }

    double side(const Group& group, const Border& border) const {
        if (group.size < least_size) return -100;
        const double gap = std::log(double{border.gap} / group.waist.gap),
                     dip = border.log_bandwidth / border.pairs -
                           (0.40 * group.peak + (1 - 0.40) * group.log_bandwidth / group.size);
        const double size = std::log(group.size), places = std::log(points) - size;
        const double small = clusters > 0 ? std::clamp(places - std::log(clusters), 0.0, 1.77) : 0;
        if (embedded) {
            return narrowing(group, border) +
                   0.84 * std::min(4.0, std::log(double{group.waist.pairs} / border.pairs)) + 0.0 * gap +
                   0.0 * std::min(dip, 1.0) + 0.35 * size - 0.29 * places - 1.09 * small +
                   2.35 * std::log(std::min(dimension, 24.0) / 10) - 0.32;
        }
        const double noise = std::pow(100 / std::max<double>(10.0, group.waist.pairs), 0.32);
        return narrowing(group, border) + 1.62 * gap +
               0.0 * std::clamp(std::log(double{group.waist.pairs} / border.pairs), -2.0, 2.0) +
               1.72 * std::clamp(dimension * dip, -0.5, 3.0) - 1.0 * std::log(roughness) -
               1.90 / std::sqrt(group.size) - noise * (1.02 + 0.15 * places) - 1.41 * small +
               1.38 * std::log(dimension / 2) - 0.40;
    }

    double operator()(const Group& a, const Group& b, const Border& border) const {
        const double smaller = std::min(a.size, b.size);
        if (smaller < least_size) return -100;
        const double links = 2 * (smaller - 1),
                     spacing = std::max(a.length / (a.size - 1), b.length / (b.size - 1));
        const double chance = links * std::log1p(border.gap / (links * spacing)) -
                              std::log(clusters > 0 ? points / clusters : smaller) - 4.6;
        const double x = side(a, border), y = side(b, border);
        return std::max(chance, std::min(x, y) + 0.1 * std::min(std::abs(x - y), 4.0));
    }
};

}  // namespace eigencluster::detail
