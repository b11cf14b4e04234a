#include "report/tree_top.hpp"

#include <algorithm>

namespace eigencluster::report {

TreeTop top_of(const Tree& tree, int branches) {
    const Index merges = tree.linkage.rows(), leaves = merges + 1;
    const auto width = [&](Index group) {
        return group < leaves ? 1 : static_cast<int>(tree.linkage(group - leaves, 3));
    };
    // Where each group's leaves start, and where each merge's second side does. The wider side is first.
    Buffer<int> start(leaves + merges, 0), middle(merges);
    for (Index merge = merges - 1; merge >= 0; --merge) {
        auto first = static_cast<Index>(tree.linkage(merge, 0)),
             second = static_cast<Index>(tree.linkage(merge, 1));
        if (width(first) < width(second)) std::swap(first, second);
        start[first] = start[leaves + merge];
        start[second] = middle[merge] = start[first] + width(first);
    }
    const Index shown = std::min<Index>(branches - 1, merges);
    Buffer<int> borders(shown + 1, static_cast<int>(leaves));
    borders.array().head(shown) = middle.array().tail(shown);
    std::ranges::sort(borders);
    const auto branch_at = [&](int position) {
        return static_cast<int>(std::ranges::upper_bound(borders, position) - borders.begin());
    };

    TreeTop top;
    top.position = tree.leaf.unaryExpr([&](int leaf) { return detail::at_or_none(start, leaf); });
    top.branch = top.position.unaryExpr(branch_at);
    for (Index merge = merges - 1; merge >= merges - shown; --merge) {
        const int from = start[leaves + merge];
        top.splits.push_back({{"from", branch_at(from)},
                              {"at", branch_at(middle[merge])},
                              {"to", branch_at(from + width(leaves + merge))},
                              {"probability", tree.probability[merge]}});
    }
    return top;
}

}  // namespace eigencluster::report
