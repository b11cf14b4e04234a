#pragma once

#include <algorithm>
#include <cmath>

#include "../options.hpp"

namespace eigencluster::detail {

/// The edges between two groups of points.
struct Border {
    /// Their summed weight.
    float cut = 0;
    /// The shortest of them.
    float gap = 0;
    /// How many pairs of points they join.
    float pairs = 0;

    void add(const Border& other) {
        cut += other.cut;
        gap = std::min(gap, other.gap);
        pairs += other.pairs;
    }
};

/// A group of points, and what the borders that were closed to form it were like.
struct Group {
    float size = 0;
    /// The border with the largest cut.
    float width = 0, width_pairs = 0;
    float links = 0, link_sum = 0, link_max = 0, link_log = 0;
    double link_squares = 0;

    /// One node. Its copies have a border among themselves.
    static Group of(float copies, float self) {
        return copies < 2 ? Group{copies} : Group{copies, self / 4, copies * copies / 4};
    }

    void absorb(const Group& other) {
        size += other.size;
        widen(other.width, other.width_pairs);
        links += other.links;
        link_sum += other.link_sum;
        link_log += other.link_log;
        link_squares += other.link_squares;
        link_max = std::max(link_max, other.link_max);
    }

    void close(const Border& border) {
        widen(border.cut, border.pairs);
        links += 1;
        link_sum += border.gap;
        link_log += std::log(border.gap);
        link_squares += double{border.gap} * border.gap;
        link_max = std::max(link_max, border.gap);
    }

private:
    void widen(float cut, float pairs) {
        if (cut <= width) return;
        width = cut;
        width_pairs = pairs;
    }
};

struct Significance {
    static constexpr float least_size = 4;
    double points = 0, dimension = 0;
    bool embedded = false;

    double side(const Group& group, const Border& border) const {
        if (group.size < least_size) return -100;
        return -std::log(border.cut / (group.width + 1e-37) + 0.003) + 0.5 * std::log(group.size) -
               0.3 * std::log(points) - 0.1 * std::log(1 + group.width_pairs) - (embedded ? 4.2 : 3.0);
    }

    double operator()(const Group& a, const Group& b, const Border& border) const {
        return std::min(side(a, border), side(b, border));
    }
};

}  // namespace eigencluster::detail
