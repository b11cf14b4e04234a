#pragma once

#include <vector>

#include "../detail/union_find.hpp"
#include "../laplacian/problem.hpp"

namespace eigencluster {

/// A plausible number of clusters. Scores compare within one list: higher is more plausible.
struct Candidate {
    int count;
    double score;
};

/// An edge of a spanning tree. Undoing it adds one cluster.
struct Split {
    int a, b;
    /// The indicators of a clear split's sides are null vectors. A significant one stands, but
    /// eigenvectors may move its border. A weak one only says that its part holds one more cluster.
    enum Kind { weak, significant, clear } kind;
};

/// Every way of counting clusters ends in this: a graph and a ranked spanning tree of it.
struct Hierarchy {
    /// The coarse node of each node of the graph.
    Buffer<int> group;
    Problem<float> coarse;
    /// Undoing the first count - 1 gives `count` clusters.
    Buffer<Split> splits;
    /// The most clusters that all reach `Options::min_cluster_size`.
    int most = 1;
    /// The count that the rule chose comes first.
    std::vector<Candidate> candidates;
    /// Coarse nodes in separate groups that were too small to be clusters.
    Buffer<int> strays;

    /// The parts that remain when the first count - 1 splits are undone, or only those of at least some kind.
    detail::Partition cut(int count, Split::Kind least = Split::weak) const {
        detail::UnionFind sets(coarse.size());
        for (Index s = 0; s < splits.size(); ++s) {
            if (s >= count - 1 || splits[s].kind < least) sets.unite(splits[s].a, splits[s].b);
        }
        return sets.partition();
    }
};

namespace detail {

/// A result offers at most this many counts.
inline constexpr std::size_t most_candidates = 8;

}  // namespace detail
}  // namespace eigencluster
