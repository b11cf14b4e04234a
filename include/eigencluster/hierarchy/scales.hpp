#pragma once

#include <algorithm>
#include <cmath>

#include "verdicts.hpp"

// Scan lines, repeated measurements and a speaker's turns are clusters, but not the ones sought. No look at
// one pair can tell, so this rule looks at the gaps between all of them.

namespace eigencluster::detail {

/// Where the gaps between clusters jump.
struct Scales {
    /// The least gap of each coarser scale, rising.
    Buffer<float> gaps;
    /// The least gap of the scale that is the answer. Unbounded: the clusters themselves are.
    double preferred = unbounded<double>;

    int level(float gap) const {
        return static_cast<int>(std::upper_bound(gaps.begin(), gaps.end(), gap) - gaps.begin());
    }
};

/// An edge of the groups' least spanning tree.
struct Crossing {
    float gap;
    /// How many groups the shorter edges have joined on its lesser side.
    int fewer;
};

/// By rising gap.
inline Buffer<Crossing> spanning_links(Groups& groups, Verdicts& verdicts) {
    Buffer<std::tuple<float, int, int>> borders;
    for (const int group : groups.names()) {
        for (const Groups::Contact& contact : groups.contacts(group)) {
            if (contact.other > group)
                borders.emplace_back(float(verdicts.get(group, contact).distance), group, contact.other);
        }
    }
    std::sort(borders.begin(), borders.end());
    UnionFind sets(groups.size());
    Buffer<int> members(groups.size(), 1);
    Buffer<Crossing> links;
    for (const auto& [gap, one, other] : borders) {
        const int a = sets.find(one), b = sets.find(other);
        if (a == b) continue;
        links.push_back({gap, std::min(members[a], members[b])});
        members[sets.join_roots(a, b)] = members[a] + members[b];
    }
    return links;
}

/// A scale begins at a gap that lies three deviations above all shorter ones, and joins groups of clusters.
/// It is the answer if the jump to it is plain, and many clusters lie below it for each above it. Less is
/// asked of `grains`, which are clusters that fit in one neighborhood.
inline Scales find_scales(const Buffer<Crossing>& links, double clusters, bool grains, double min_gap) {
    const double plain_jump = grains ? 0.1 : std::log(2.0), many = grains ? 2.5 : 8;
    Scales scales;
    double joined = 0, sum = 0, squares = 0, last = 0;
    bool decided = false;
    for (const Crossing& link : links) {
        const double remaining = clusters - joined, gap = std::log(link.gap), jump = gap - last;
        const double mean = sum / std::max(joined, 1.0),
                     deviation = std::sqrt(std::max(0.0, squares / std::max(joined, 1.0) - mean * mean));
        const bool stands_out = joined >= 5 && 2 * remaining <= clusters &&
                                link.fewer >= std::max(2.0, clusters / remaining / 8) &&
                                gap - mean > 3 * deviation && jump > 1e-3;
        // Gaps that only just exceed the least gap are more of what it was meant to close.
        const bool past_min_gap = joined > 0 && std::exp(last) < 1.25 * min_gap && jump > 0.4;
        if (stands_out || past_min_gap) scales.gaps.push_back(link.gap);
        if (!decided && (past_min_gap || (stands_out && jump > plain_jump))) {
            decided = true;
            if (past_min_gap || clusters >= many * remaining) scales.preferred = link.gap;
        }
        joined += 1;
        sum += gap;
        squares += gap * gap;
        last = gap;
    }
    return scales;
}

inline Scales find_scales(Groups& groups, Verdicts& verdicts, double min_gap) {
    Buffer<double> sizes;
    for (const int group : groups.names()) sizes.push_back(groups.side(group).size);
    return find_scales(spanning_links(groups, verdicts), static_cast<double>(sizes.size()),
                       quantile(sizes, 0.5) <= usual_neighbors, min_gap);
}

}  // namespace eigencluster::detail
