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
    static Group of(float copies, float self, float bandwidth, float log_bandwidth, float resolution) {
        Group group{copies, copies * log_bandwidth, 0, {0, 1, bandwidth, log_bandwidth}, 0, 0};
        if (copies < 2) return group;
        // As if they filled a cell of the grid, or without one a patch as wide as the kernel.
        const float step = resolution > 0 ? std::min(resolution, 4 * bandwidth) : 3 * bandwidth,
                    pairs = copies * copies;
        group.waist = {self * std::exp(-std::pow(step / bandwidth, 2.0F) / 4), pairs, step,
                       pairs * log_bandwidth};
        group.half = copies / 2;
        group.length = step * (copies - 1) / (resolution > 0 ? std::sqrt(copies) : 1.5F);
        return group;
    }

    void absorb(const Group& other) {
        size += other.size;
        log_bandwidth += other.log_bandwidth;
        peak = std::min({peak, other.peak, log_bandwidth / size + 1.3F / std::sqrt(size)});
        length += other.length;
        if (other.half < half) return;
        waist = other.waist;
        half = other.half;
    }

    void close(const Border& border, float smaller_side, float pending = 0) {
        length += size - pending < 8 || length == 0
                      ? border.gap
                      : std::min(border.gap, 4.0F * length / (size - 2 - pending));
        if (smaller_side < half) return;
        const Border old = waist;
        waist = border;
        if (half >= 2 && border.cut < old.cut) {
            const float l = 0.48F;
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
    double roughness = 1, micro = 1, resolution = 0;

    static double narrowing(const Group& group, const Border& border) {
        return -std::log(border.cut / (group.waist.cut + 1e-37) + 0.002);
    }

    double side(const Group& group, const Border& border) const {
        if (group.size < least_size) return -100;
        const double gap = std::log(double{border.gap} / group.waist.gap),
                     dip = border.log_bandwidth / border.pairs -
                           (0.59 * group.waist.log_bandwidth / group.waist.pairs +
                            (1 - 0.59) * group.log_bandwidth / group.size);
        const double size = std::log(group.size), places = std::log(points) - size;
        const double small = clusters > 0 ? std::clamp(places - std::log(clusters), 0.0, 1.98) : 0;
        if (embedded) {
            return narrowing(group, border) +
                   0.6 * std::min(4.0, std::log(double{group.waist.pairs} / border.pairs)) + 0.0 * gap +
                   0.0 * std::min(dip, 1.0) + 0.3 * size - 0.33 * places - 1.25 * small +
                   2.1 * std::log(std::min(dimension, 24.0) / 10) - 0.1;
        }
        const double noise = std::pow(100 / std::clamp<double>(group.waist.pairs, 10, 600.0), 0.19);
        const double thin = resolution > 0
                                ? 0
                                : std::clamp(std::log(group.length / (group.size - 1)) -
                                                 group.log_bandwidth / group.size - std::log(0.39 / 0.25),
                                             -0.7, 0.2);
        return -0.05 * thin + narrowing(group, border) * (1 + 1.04 * std::min(0.0, thin)) + 0.76 * gap +
               0.27 * std::clamp(std::log(double{group.waist.pairs} / border.pairs), -2.0, 2.0) +
               1.48 * std::clamp(dimension * dip, -0.5, 3.0) - 1.23 * std::log(roughness) -
               4.35 / std::sqrt(group.size) - noise * (1.61 + 0.06 * places) - 2.20 * small +
               1.13 * std::log(dimension / 2) - -0.30;
    }

    double operator()(const Group& a, const Group& b, const Border& border) const {
        const double smaller = std::min(a.size, b.size);
        if (smaller < least_size) return -100;
        const double links = 2 * (smaller - 1),
                     spacing = std::max(a.length / (a.size - 1), b.length / (b.size - 1));
        const double ratio = std::max(0.0, border.gap - 1.5 * resolution) / spacing;
        const double contact =
            std::pow(std::max(1.0, double{border.pairs} / std::max(a.waist.pairs, b.waist.pairs)), 0.45);
        double chance = links * std::log1p((ratio + (contact - 1) * std::max(0.0, ratio - 3.0)) / links);
        if (ratio > 2) {
            const double few = std::min(links, 16.0), d = std::clamp(micro / 2, 1.0, 3.0);
            chance = std::max(chance, few * d * std::log1p((ratio - 2) / std::pow(few, 1 / d)));
        }
        chance -= std::log(clusters > 0 ? points / clusters : smaller) + 5.00;
        const double x = side(a, border), y = side(b, border);
        return std::max(chance, std::min(x, y) + 0.31 * std::min(std::abs(x - y), 4.0));
    }
};

}  // namespace eigencluster::detail
