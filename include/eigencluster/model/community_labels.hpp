#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "../count/by_communities.hpp"
#include "memberships.hpp"
#include "model.hpp"
#include "unmix_parts.hpp"

namespace eigencluster::detail {

/// Fewer groups than the communities, and of more even sizes than the tree's, which parts the loosest first.
/// Those that no edge ties to another join the largest.
inline Partition merged_evenly(const Communities& found, int count, const Context& context) {
    const Network& coarse = found.coarse;
    Buffer<int> apart;
    for (int group = 0; group < coarse.size(); ++group) {
        if (coarse.graph.edges->degree(group) == 0) apart.push_back(group);
    }
    Agglomeration merging(coarse);
    merging.run(Agglomeration::by_loss, context, count + apart.size());
    const Partition joined = merging.partition();
    const Buffer<int> names = merging.names();
    const int largest = *std::max_element(names.begin(), names.end(), [&](int a, int b) {
        return merging.group_of(a).size < merging.group_of(b).size;
    });
    UnionFind sets(joined.count);
    for (const int group : apart) sets.unite(joined.group[group], joined.group[largest]);
    return lifted(lifted(sets.partition(), joined.group), found.groups.group);
}

/// The likeliest of the tree's cut, the even merge and the unmixed eigenvectors, each after moves.
inline Partition improved_cut(const Fit& fit, const Dendrogram& tree, int count, double least_size,
                              const Context& context) {
    const Communities& found = *fit.model.communities;
    Partition cut = lifted(tree.cut(count), tree.leaf);
    if (count == 1 || cut.group == found.groups.group) return cut;

    const auto moved_at = [&](double resolution, Partition groups) {
        return moved(found.network, std::move(groups), {resolution, least_size}, context);
    };
    std::optional<Proposal> best;
    const auto offer = [&](Partition groups) {
        if (groups.count != count) return;
        const double resolution = Proposal(found.network, groups, found.edges, context).model.resolution();
        Proposal rival(found.network, moved_at(resolution, std::move(groups)), found.edges, context);
        // A cluster that is only a lone node or a stray pair costs little evidence, but is no community.
        const auto merit = [](const Proposal& one) {
            return std::pair(smallest(one.groups) > 2, one.model.evidence());
        };
        if (!best || (rival.groups.count == count && smallest(rival.groups) >= least_size &&
                      merit(rival) > merit(*best)))
            best = std::move(rival);
    };
    offer(moved_at(1, std::move(cut)));
    if (count < found.groups.count) offer(moved_at(1, merged_evenly(found, count, context)));
    if (count <= found.leading.values.size()) offer(unmixed(found.leading, count, fit.unmixer, context));
    return std::move(best.value().groups);
}

/// `count` clusters, or as many of the least size as the tree has.
inline Partition network_clusters(const Fit& fit, int count, const Context& context) {
    const Model& model = fit.model;
    const Index size = model.problem.size();
    const double least_size = model.constraints.least_size;
    const auto cut = [&](const Dendrogram& tree) {
        return improved_cut(fit, tree, std::min(count, tree.most_clusters), least_size, context);
    };
    const Dendrogram& own = model.hierarchy.dendrogram;
    const bool has_leaves = count <= model.hierarchy.candidates[0].count || own.coarse.size() == size ||
                            (count <= own.most_clusters && leaves_for(size, count) == leaves_for(size, 1));
    return has_leaves ? cut(own)
                      : cut(by_communities(*model.communities, model.problem, least_size, count, context)
                                .dendrogram);
}

}  // namespace eigencluster::detail
