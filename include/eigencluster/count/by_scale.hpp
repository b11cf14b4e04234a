#pragma once

#include <algorithm>
#include <limits>

#include "../coarsen/coarsen.hpp"
#include "../hierarchy/constraints.hpp"
#include "../hierarchy/diagram.hpp"
#include "build_hierarchy.hpp"

// What Berry and Sauer's two rules share: their clusters are the components at some epsilon. The spanning
// tree is as fast as coarsening, and exact, so its leaves are the points.

namespace eigencluster::detail {

inline PersistenceDiagram diagram_of(const Counting& given) {
    given.context.begin("persistence", 0.85);
    return {given.problem.graph, given.constraints.least_component, given.context, given.constraints.ties};
}

/// Cuts the spanning tree at `epsilon`. Merges under it are of the kind `below`.
inline Hierarchy cut_at(double epsilon, Merge::Kind below, const PersistenceDiagram& diagram,
                        const Counting& given) {
    const int count = std::max(1, diagram.count_at(epsilon));
    std::vector<Candidate> counts{{count, 0}};
    for (const Candidate& candidate : diagram.ranked()) {
        if (candidate.count == count) counts[0] = candidate;
        if (candidate.count != count && counts.size() < most_candidates) counts.push_back(candidate);
    }

    const Coarsening tied(given.problem, given.constraints.ties, given.context);
    Dendrogram tree{tied.groups(given.problem.size(), given.context), tied.level.problem()};
    const auto [edges, large] = diagram.splits(epsilon);
    for (Index e = edges.size() - 1; e >= 0; --e) {
        const int a = tree.leaf[edges[e].a], b = tree.leaf[edges[e].b];
        if (a == b) continue;
        // Strays are attached first, though their edges are long. Separate components never are.
        const double height = e < large ? std::min(edges[e].epsilon, 1e300) : 0;
        tree.merges.push_back({a, b, e < count - 1 ? Merge::certain : -Merge::certain,
                               edges[e].epsilon >= epsilon ? Merge::clear : below, height});
    }
    const Index allowed = given.context.options.min_cluster_size > 0 ? large : edges.size();
    tree.most_clusters = static_cast<int>(std::min(allowed, tree.merges.size())) + 1;
    tree.merges = stacked(std::move(tree.merges), tree.coarse.graph.edges->copies);
    return {std::move(tree), std::move(counts)};
}

}  // namespace eigencluster::detail
