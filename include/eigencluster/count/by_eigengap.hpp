#pragma once

#include <algorithm>
#include <vector>

#include "../spectrum/solve.hpp"
#include "by_significance.hpp"

namespace eigencluster::detail {

/// The counts by the step from their last eigenvalue to the next, over the sum of the two and of the
/// mean eigenvalue. Neither a plain step nor a ratio will do: one favors the greatest, the other the least.
inline std::vector<Candidate> counts_by_eigengap(const Problem<float>& problem, const Context& context) {
    const Options& options = context.options;
    if (options.min_clusters >= problem.size()) return {{options.min_clusters, 0}};
    const Index most =
        std::min<Index>(problem.size() - 1, options.max_clusters.value_or(options.min_clusters + 19));
    const Eigen::VectorXd values = solve(problem, most + 1, context).values;
    const auto step = [&](int count) {
        return (values[count] - values[count - 1]) /
               (values[count] + values[count - 1] + values.mean() / 4 + 1e-300);
    };
    if (values[most] == 0) return {{static_cast<int>(most), 0}};
    std::vector<Candidate> counts;
    for (const int i :
         sorted_by(most - options.min_clusters + 1, [&](int c) { return -step(c + options.min_clusters); })) {
        if (counts.size() < most_candidates)
            counts.push_back({i + options.min_clusters, step(i + options.min_clusters)});
    }
    return counts;
}

/// The eigenvectors alone place the borders, so every merge is weak.
inline Hierarchy by_eigengap(const Counting& given) {
    Dendrogram tree = judged_dendrogram(given);
    for (Merge& merge : tree.merges) merge.kind = Merge::weak;
    std::vector<Candidate> counts = counts_by_eigengap(tree.coarse, given.context);
    return {std::move(tree), std::move(counts)};
}

}  // namespace eigencluster::detail
