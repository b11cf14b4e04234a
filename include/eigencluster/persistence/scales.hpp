#pragma once

#include <algorithm>
#include <cmath>

#include "merge_tree.hpp"

namespace eigencluster::detail {

/// Where the gaps between clusters jump.
struct Scales {
    /// The least gap of each coarser scale, rising.
    Buffer<float> gaps;
    /// The least gap of the scale that is the answer. Unbounded: the clusters themselves are.
    double preferred = unbounded<double>;
};

/// Scan lines, repeated measurements and a speaker's turns are clusters, but not the ones sought.
/// Where the gaps between clusters jump to a larger scale, and many clusters lie below that jump
/// for each above it, the larger scale is the answer.
inline Scales find_scales(const Buffer<Merge>& open, const Partition& clusters, const Buffer<double>& sizes,
                          double min_gap) {
    Scales scales;
    const bool tiny = quantile(sizes, 0.5) <= 24;  // Within one neighborhood: grains more than clusters.
    UnionFind sets(clusters.count);
    Buffer<int> members(clusters.count, 1);
    double links = 0, sum = 0, squares = 0, last = 0;
    bool decided = false;
    for (const int m : sorted_by(open.size(), [&](int i) { return open[i].border.gap; })) {
        const int a = sets.find(clusters.group[open[m].a]), b = sets.find(clusters.group[open[m].b]);
        if (a == b) continue;
        if (open[m].border.gap == Merge::endless) break;
        const double remaining = clusters.count - links, gap = std::log(open[m].border.gap),
                     jump = gap - last;
        const double mean = sum / std::max(links, 1.0),
                     deviation = std::sqrt(std::max(0.0, squares / std::max(links, 1.0) - mean * mean));
        const bool stands_out =
            links >= 5 && 2 * remaining <= clusters.count &&
            std::min(members[a], members[b]) >= std::max(2.0, clusters.count / remaining / 8) &&
            gap - mean > 3 * deviation && jump > 1e-3;
        // Gaps that only just exceed the least gap are more of what it was meant to close.
        const bool past_min_gap = links > 0 && std::exp(last) < 1.25 * min_gap && jump > 0.4;
        if (stands_out || past_min_gap) scales.gaps.push_back(open[m].border.gap);
        if (!decided && (past_min_gap || (stands_out && jump > (tiny ? 0.1 : 0.7)))) {
            decided = true;
            if (past_min_gap || clusters.count >= (tiny ? 2.5 : 8) * remaining)
                scales.preferred = open[m].border.gap;
        }
        members[sets.join_roots(a, b)] = members[a] + members[b];
        links += 1;
        sum += gap;
        squares += gap * gap;
        last = gap;
    }
    return scales;
}

}  // namespace eigencluster::detail
