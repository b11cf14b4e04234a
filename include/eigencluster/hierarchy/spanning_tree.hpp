#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>

#include "../detail/union_find.hpp"
#include "../kernel/graph.hpp"

namespace eigencluster::detail {

/// An edge, and the epsilon from which it has weight.
struct Onset {
    double epsilon;
    int a, b;
    bool operator<(const Onset& other) const {
        return std::tie(epsilon, a, b) < std::tie(other.epsilon, other.a, other.b);
    }
};

/// The least spanning tree of the onsets, rising, by Boruvka's rounds. Tied nodes are joined from
/// epsilon 0, and separate components at `unbounded`.
inline Buffer<Onset> spanning_tree(const Graph<float>& graph, const Partition& ties, const Context& context) {
    check_sizes(graph);
    const Edges<float>& edges = *graph.edges;
    constexpr double never = unbounded<double>;
    Buffer<Onset> tree;
    UnionFind sets(graph.size());
    const Buckets tied(ties);
    for (int i = 0; i < ties.group.size(); ++i) {
        if (sets.unite(tied[ties.group[i]][0], i)) tree.push_back({0, tied[ties.group[i]][0], i});
    }
    Buffer<Onset> best(graph.size(), {0, 0, 0});
    for (Index before = -1; tree.size() > before;) {
        before = tree.size();
        const Partition parts = sets.partition();
        context.for_each(graph.size(), Context::light, [&](int i) {
            // A node's best edge stays so until that edge is inside a part.
            if (best[i].epsilon == never || parts.group[best[i].a] != parts.group[best[i].b]) return;
            best[i] = {never, i, i};
            for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e) {
                const int j = edges.target[e];
                if (parts.group[j] == parts.group[i]) continue;
                const double scaled =
                    edges.length[e] / std::sqrt(double{graph.bandwidth[i]} * graph.bandwidth[j]);
                best[i] = std::min(best[i], {scaled, std::min(i, j), std::max(i, j)});
            }
        });
        Buffer<Onset> least(parts.count, {never, 0, 0});
        for (int i = 0; i < graph.size(); ++i)
            least[parts.group[i]] = std::min(least[parts.group[i]], best[i]);
        for (const Onset& edge : least) {
            if (sets.unite(edge.a, edge.b))
                tree.push_back({edge.epsilon * graph.epsilon / graph.reach, edge.a, edge.b});
        }
    }
    for (int i = 1; i < graph.size(); ++i) {
        if (sets.unite(0, i)) tree.push_back({never, 0, i});
    }
    std::sort(tree.begin(), tree.end());
    return tree;
}

}  // namespace eigencluster::detail
