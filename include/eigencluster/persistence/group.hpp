#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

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
    /// The sum of ln bandwidth over its points.
    float log_bandwidth;
    /// The border of the most even merge that formed it, and the size of that merge's smaller side.
    Border waist;
    float half;
    /// The summed gaps of all its merges: about the length of a spanning tree.
    float length;

    /// One node. Its copies count as filling a cell of the grid, or without one a patch as wide as the
    /// kernel.
    static Group of(float copies, float self, float bandwidth, float log_bandwidth, float resolution) {
        Group group{copies, copies * log_bandwidth, {0, 1, bandwidth, log_bandwidth}, 0, 0};
        if (copies < 2) return group;
        const float step = resolution > 0 ? std::min(resolution, 4 * bandwidth) : 3 * bandwidth,
                    pairs = copies * copies;
        group.waist = {self * std::exp(-std::pow(step / bandwidth, 2.0F) / 4), pairs, step,
                       pairs * log_bandwidth};
        group.half = copies / 2;
        group.length = step * (copies - 1) / (resolution > 0 ? std::sqrt(copies) : 1.5F);
        return group;
    }

    double spacing() const { return length / (size - 1.0); }

    void absorb(const Group& other) {
        size += other.size;
        log_bandwidth += other.log_bandwidth;
        length += other.length;
        if (other.half < half) return;
        waist = other.waist;
        half = other.half;
    }

    /// Records the border of a merge, with `pending` more to come for what has been absorbed.
    /// One missed split must not hide the next, so a wide gap or a narrow border counts only in part.
    void close(const Border& border, float smaller_side, float pending = 0) {
        const float links = size - 2 - pending;
        length += links < 6 || length == 0 ? border.gap : std::min(border.gap, 4 * length / links);
        if (smaller_side < half) return;
        const Border old = std::exchange(waist, border);
        if (half >= 2 && border.cut < old.cut) {
            waist.cut = std::sqrt(border.cut) * std::sqrt(old.cut);
            waist.gap = std::sqrt(border.gap) * std::sqrt(old.gap);
        }
        half = smaller_side;
    }
};

}  // namespace eigencluster::detail
