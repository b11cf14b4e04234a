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
    Buffer<double> size(level.size(), 0);
    for (int i = 0; i < level.size(); ++i) size[sets.find(i)] += level.edges().copies[i];
    const auto strength = [&](const Merge& m) {
        return 1.0 * m.narrowing + 0.0 * -std::log(m.border.pairs) +
               (significance.embedded ? 2.0 : 2.0) * std::log(m.border.gap) +
               (significance.embedded ? 2.0 : 1.0) *
                   std::log(std::min(size[sets.find(m.a)], size[sets.find(m.b)]));
    };
    std::priority_queue<std::pair<double, int>> queue;
    for (int m = 0; m < tree.open.size(); ++m) queue.push({-strength(tree.open[m]), m});
    while (!queue.empty()) {
        const auto [key, m] = queue.top();
        queue.pop();
        const Merge& merge = tree.open[m];
        const int a = sets.find(merge.a), b = sets.find(merge.b);
        if (a == b) continue;
        if (strength(merge) > -key) {
            queue.push({-strength(merge), m});
            continue;
        }
        size[sets.join_roots(a, b)] = size[a] + size[b];
        ranked.push_back(merge);
    }
    for (int i = 1; i < level.size(); ++i) {
        if (sets.unite(0, i)) ranked.push_back({0, i, {}, 100, 0, 100});
    }
    std::reverse(ranked.begin(), ranked.end());
    const int count = static_cast<int>(ranked.size()) + 1;
    for (const int m : sorted_by(tree.closed.size(), [&](int i) {
             return -tree.closed[i].score - 0.0 * std::log(tree.closed[i].smaller) - 1e-6 * i;
         }))
        ranked.push_back(tree.closed[m]);
    for (const Merge& merge : ranked) hierarchy.splits.push_back({merge.a, merge.b, merge.score > 5.0});
    hierarchy.most = static_cast<int>(level.size());
    hierarchy.candidates = {{count, 1}};
}

}  // namespace eigencluster::detail
