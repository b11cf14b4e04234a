#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "hierarchy.hpp"
#include "merge_tree.hpp"

namespace eigencluster::detail {

inline void rank_by_significance(const Level& level, const Significance& significance, double least_size,
                                 Hierarchy& hierarchy, const Context& context) {
    const MergeTree tree(level, significance, least_size, context);
    UnionFind sets(level.size());
    for (const Merge& merge : tree.closed) sets.unite(merge.a, merge.b);
    Buffer<Merge> ranked;
    const auto strength = [&](const Merge& m) {
        return m.score < 1.5 ? m.score : 1000 + std::log(m.border.gap);
    };
    for (const int m : sorted_by(tree.open.size(), [&](int i) { return strength(tree.open[i]); })) {
        if (sets.unite(tree.open[m].a, tree.open[m].b)) ranked.push_back(tree.open[m]);
    }
    for (int i = 1; i < level.size(); ++i) {
        if (sets.unite(0, i)) ranked.push_back({0, i, {}, 100, 0});
    }
    std::reverse(ranked.begin(), ranked.end());
    const int count = static_cast<int>(ranked.size()) + 1;
    for (const int m : sorted_by(tree.closed.size(), [&](int i) { return -tree.closed[i].score - 1e-6 * i; }))
        ranked.push_back(tree.closed[m]);
    for (const Merge& merge : ranked) hierarchy.splits.push_back({merge.a, merge.b, merge.score > 0.0});
    hierarchy.most = static_cast<int>(level.size());
    hierarchy.candidates = {{count, 1}};
}

}  // namespace eigencluster::detail
