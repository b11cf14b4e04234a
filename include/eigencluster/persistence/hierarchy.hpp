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
    /// Whether its sides are so far apart that their indicators are null vectors.
    bool severed;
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

    /// The parts that remain when the first count - 1 splits are undone, or only the severed among them.
    detail::Partition cut(int count, bool only_severed = false) const {
        detail::UnionFind sets(coarse.size());
        for (Index s = 0; s < splits.size(); ++s) {
            if (s >= count - 1 || (only_severed && !splits[s].severed)) sets.unite(splits[s].a, splits[s].b);
        }
        return sets.partition();
    }
};

namespace detail {

/// A result offers at most this many counts.
inline constexpr std::size_t most_candidates = 8;

}  // namespace detail
}  // namespace eigencluster
