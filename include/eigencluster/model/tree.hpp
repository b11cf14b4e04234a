#pragma once

#include <cmath>

#include "../hierarchy/dendrogram.hpp"

namespace eigencluster {

/// The merges from the leaves up to one group, by rising height. A leaf is one point or a tight group of
/// them.
struct Tree {
    /// SciPy's linkage matrix. Row m joins the groups in its first two columns into the group `leaves + m`,
    /// where the numbers under `leaves` are leaves. Its height and its number of leaves follow.
    Eigen::Matrix<double, Eigen::Dynamic, 4> linkage;
    /// Per merge, the summed weight of its rows.
    Eigen::VectorXd rows;
    /// Per merge, the probability that its sides are different clusters.
    Eigen::VectorXd probability;
    /// The leaf of each input row, or -1 for one that was skipped.
    Eigen::VectorXi leaf;
};

namespace detail {

/// `weight` is per node of the graph, and `node_of_row` leads there.
inline Tree tree_of(const Dendrogram& dendrogram, const Buffer<double>& weight,
                    const Buffer<int>& node_of_row) {
    struct Group {
        double name, leaves, rows;
    };
    const Index merges = dendrogram.merges.size();
    Buffer<Group> groups(merges + 1);
    for (Index leaf = 0; leaf < groups.size(); ++leaf) groups[leaf] = {static_cast<double>(leaf), 1, 0};
    for (Index node = 0; node < weight.size(); ++node) groups[dendrogram.leaf[node]].rows += weight[node];

    Tree tree{Eigen::Matrix<double, Eigen::Dynamic, 4>(merges, 4), Eigen::VectorXd(merges),
              Eigen::VectorXd(merges), Eigen::VectorXi(node_of_row.size())};
    UnionFind sets(groups.size());
    for (Index m = 0; m < merges; ++m) {
        const Merge& merge = dendrogram.merges[m];
        const int one = sets.find(merge.a), other = sets.find(merge.b);
        const Group a = groups[one], b = groups[other];
        tree.linkage.row(m) << std::min(a.name, b.name), std::max(a.name, b.name), merge.height,
            a.leaves + b.leaves;
        tree.rows[m] = a.rows + b.rows;
        tree.probability[m] = 1 / (1 + std::exp(-double{merge.logit}));
        groups[sets.join_roots(one, other)] = {static_cast<double>(groups.size() + m), a.leaves + b.leaves,
                                               tree.rows[m]};
    }
    for (Index row = 0; row < node_of_row.size(); ++row)
        tree.leaf[row] = at_or_none(dendrogram.leaf, node_of_row[row]);
    return tree;
}

}  // namespace detail
}  // namespace eigencluster
