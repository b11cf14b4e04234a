#pragma once

#include <algorithm>
#include <limits>

#include "coarsen.hpp"
#include "diagram.hpp"

namespace eigencluster::detail {

/// Berry and Sauer's counts: the components at the kernel's epsilon, or at the most persistent one.
inline void rank_by_scale(const Graph<float>& graph, const Partition& ties, double least_size,
                          Hierarchy& hierarchy, const Context& context) {
    const Options& options = context.options;
    const PersistenceDiagram diagram(graph, least_size, context, ties);
    const bool at_kernel = options.count_rule == CountRule::zero_eigenvalues;
    double epsilon = at_kernel ? graph.epsilon : std::numeric_limits<double>::max();
    const auto ranges = diagram.persistent();
    const auto allowed =
        std::find_if(ranges.begin(), ranges.end(), [&](const PersistenceDiagram::Range& range) {
            return range.count >= options.clusters.value_or(options.min_clusters) &&
                   range.count <= options.clusters.value_or(options.max_clusters.value_or(range.count));
        });
    if (!at_kernel && allowed != ranges.end()) epsilon = std::min(epsilon, allowed->to);

    const int count = std::max(1, diagram.count_at(epsilon));
    hierarchy.candidates = {{count, 0}};
    for (const Candidate& candidate : diagram.ranked()) {
        if (candidate.count == count) hierarchy.candidates[0] = candidate;
        if (candidate.count != count && hierarchy.candidates.size() < most_candidates)
            hierarchy.candidates.push_back(candidate);
    }
    const auto [edges, large] = diagram.splits(epsilon);
    for (const Onset& edge : edges) {
        const int a = hierarchy.group[edge.a], b = hierarchy.group[edge.b];
        if (a != b)
            hierarchy.splits.push_back(
                {a, b, !at_kernel || edge.epsilon >= epsilon ? Split::clear : Split::weak});
    }
    hierarchy.most = static_cast<int>(options.min_cluster_size > 0 ? std::min(large, hierarchy.splits.size())
                                                                   : hierarchy.splits.size()) +
                     1;
}

}  // namespace eigencluster::detail
