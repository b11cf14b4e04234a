#pragma once

#include <cmath>
#include <limits>

#include "../detail/union_find.hpp"
#include "../laplacian/problem.hpp"

namespace eigencluster {

/// Two groups of leaves become one.
struct Merge {
    /// The logit of a merge that is no question, negated if it parts no clusters.
    static constexpr float certain = 20;

    /// A leaf of each side, at the border. The sides are all that earlier merges have joined to these.
    int a, b;
    /// ln of the odds that the sides are different clusters.
    float logit;
    /// The indicators of a clear split's sides are null vectors. A significant one stands, but
    /// eigenvectors may move its border. A weak one only says that its part holds one more cluster.
    enum Kind { weak, significant, clear } kind;
    double height;
    /// The copies on both sides.
    double size = 0;
    /// What undoing it adds to the modularity of the neighbors.
    double modularity = 0;
};

/// All merges from the leaves up to one group. Undoing the last count - 1 gives `count` clusters.
struct Dendrogram {
    /// The leaf of each node of the graph.
    Buffer<int> leaf;
    /// The graph of the leaves.
    Problem<float> coarse;
    /// By strictly rising height.
    Buffer<Merge> merges{};
    /// The most clusters that all reach `Options::min_cluster_size`.
    int most_clusters = 1;
    /// The count at which small clusters form larger ones of another scale, or 0.
    int larger_scale = 0;
    /// Leaves in separate groups that were too small to be clusters.
    Buffer<int> strays{};
    /// Whether a judge placed the borders. Other partitions may then compete with a cut.
    bool judged = false;

    /// The merge that makes `count` clusters of one more.
    const Merge& merge_to(int count) const { return merges[merges.size() - count]; }

    /// The parts that remain when the last count - 1 merges are undone, or only those of at least some kind.
    detail::Partition cut(int count, Merge::Kind least = Merge::weak) const {
        detail::UnionFind sets(coarse.size());
        for (Index m = 0; m < merges.size(); ++m) {
            if (merges.size() - m >= count || merges[m].kind < least) sets.unite(merges[m].a, merges[m].b);
        }
        return sets.partition();
    }
};

namespace detail {

/// Fills in the sizes, and lifts each height above the one before, so that every count has a height.
inline Buffer<Merge> stacked(Buffer<Merge> merges, const Buffer<float>& copies) {
    UnionFind sets(copies.size());
    Buffer<double> sizes(copies.size());
    sizes.array() = copies.array().cast<double>();
    double floor = 0;
    for (Merge& merge : merges) {
        const int a = sets.find(merge.a), b = sets.find(merge.b);
        merge.size = sizes[a] + sizes[b];
        sizes[sets.join_roots(a, b)] = merge.size;
        merge.height = std::max(merge.height, floor);
        floor = merge.height * (1 + 1e-9) + 1e-30;
    }
    return merges;
}

}  // namespace detail
}  // namespace eigencluster
