#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <utility>

#include "../coarsen/coarsen.hpp"
#include "../community/communities.hpp"
#include "../hierarchy/constraints.hpp"
#include "build_hierarchy.hpp"
#include "candidates.hpp"

namespace eigencluster::detail {

/// Tight groups within the communities, enough of them to serve a count. A large network keeps its
/// communities whole until a count needs their parts.
inline Partition leaves_of(const Communities& found, int serves, const Context& context) {
    const Index size = found.network.size(), target = leaves_for(size, serves);
    if (size > target && context.options.coarsen) {
        if (found.is_large() && serves == 1) return found.groups;
        // At a resolution of k, no group gets much more than a kth of the volume.
        const double resolution = static_cast<double>(target) / 8;
        const Network inside = within(found.network, found.groups, context);
        Partition leaves = moved(inside, Rounds(inside, resolution, context).groups(resolution, context),
                                 {resolution}, context);
        leaves = connected(*inside.graph.edges, leaves);
        if (leaves.count >= serves) return leaves;
    }
    return {iota(size), static_cast<int>(size)};
}

/// The problem of the leaves. Its lengths are not used.
inline Problem<float> problem_of_leaves(const Problem<float>& problem, const Partition& leaves,
                                        const Context& context) {
    Problem<float> coarse = contracted(problem, leaves, context);
    Edges<float> edges = *coarse.graph.edges;
    edges.length = Buffer<float>(edges.target.size(), 1);
    edges.weighted = true;
    coarse.graph.edges = std::make_shared<const Edges<float>>(std::move(edges));
    return coarse;
}

/// The merges of a network's leaves, in the order in which a falling count makes them.
class CommunityMerges {
public:
    CommunityMerges(const Communities& found, double least_size)
        : least_size_(least_size), total_(std::max(found.network.mass.sum(), 1e-300)), edges_(found.edges) {}

    /// Within the communities, which `community` gives for each leaf; then between them; then the components.
    void grow(const Network& leaves, const Buffer<int>& community, Dendrogram& tree, const Context& context) {
        Agglomeration merging(leaves);
        for (const Join& join : merging.run(
                 [&](const Join& j) { return community[j.a] == community[j.b] ? j.ratio() : 0; }, context))
            add(join, inner);
        const auto size_at = [&](int leaf) { return merging.group_of(leaf).size; };
        Buffer<double> community_size(leaves.size());
        for (int leaf = 0; leaf < leaves.size(); ++leaf) community_size[leaf] = size_at(leaf);
        const Buffer<Join> outer = merging.run(Agglomeration::by_ratio, context);

        // Components join the largest community of the largest component, the smallest first.
        const Buffer<int> names = merging.names(),
                          order = sorted_by(names.size(), [&](int c) { return size_at(names[c]); });
        const Partition components = merging.partition();
        int anchor = names[order.back()];
        const double largest = size_at(anchor);
        for (int leaf = 0; leaf < leaves.size(); ++leaf) {
            if (components.group[leaf] == components.group[anchor] &&
                community_size[leaf] > community_size[anchor])
                anchor = leaf;
            if (size_at(leaf) < std::min(least_size_, largest)) tree.strays.push_back(leaf);
        }
        for (const Join& join : outer) add(join, is_minor(size_at(join.a), largest) ? of_minor : between);
        for (Index c = 0; c + 1 < order.size(); ++c) {
            const int name = names[order[c]];
            add({name, anchor, Merge::certain, Merge::clear, 0}, size_at(name),
                is_minor(size_at(name), largest) ? of_minor : of_major);
        }
        stack(tree);
    }

private:
    using Join = Agglomeration::Join;

    /// A given count undoes the later ones first, so it goes to the major components' communities before the
    /// minor components.
    enum Tier { undersized, inner, of_minor, between, of_major, tiers };

    void add(const Merge& merge, double smaller, Tier tier) {
        if (smaller < least_size_)
            return merges_[undersized].push_back({merge.a, merge.b, -Merge::certain, Merge::weak, 0});
        merges_[tier].push_back(merge);
    }

    /// The logit is the evidence for two groups in the pair's own edges, but never against the communities.
    void add(const Join& join, Tier tier) {
        const Eigen::Array2d inside(join.one.inside, join.other.inside), volume = inside + join.cut;
        const Planted pair(inside, volume, Eigen::Array2d(join.one.size, join.other.size),
                           edges_ * volume.sum() / total_);
        const auto logit = static_cast<float>(pair.modularity() > 0 ? pair.evidence() : -Merge::certain);
        const bool splits = tier != inner;
        add({join.a, join.b,
             splits ? std::clamp(logit, 2 * Verdict::split, Merge::certain)
                    : std::clamp(logit, -Merge::certain, -Verdict::split),
             splits ? Merge::significant : Merge::weak, tier == of_minor ? 0 : std::log1p(1 / join.ratio())},
            std::min(join.one.size, join.other.size), tier);
    }

    void stack(Dendrogram& tree) {
        double top = 0;
        for (const Tier tier : {undersized, inner, of_minor, between, of_major}) {
            const double base = tier == of_major ? 2 * top + 1 : top;
            for (Merge merge : merges_[tier]) {
                merge.height += base;
                top = std::max(top, merge.height);
                tree.merges.push_back(merge);
            }
        }
        tree.most_clusters = static_cast<int>(1 + tree.merges.size() - merges_[undersized].size());
        tree.merges = stacked(std::move(tree.merges), tree.coarse.graph.edges->copies);
    }

    double least_size_, total_, edges_;
    std::array<Buffer<Merge>, tiers> merges_;
};

/// The dendrogram of a network, with enough leaves for `serves` clusters. Its count is the communities'.
inline Hierarchy by_communities(const Communities& found, const Problem<float>& problem, double least_size,
                                int serves, const Context& context) {
    const Partition leaves = leaves_of(found, serves, context);
    Buffer<int> community(leaves.count);
    for (Index i = 0; i < leaves.group.size(); ++i) community[leaves.group[i]] = found.groups.group[i];
    Dendrogram tree{leaves.group, problem_of_leaves(problem, leaves, context)};
    const Network coarse =
        leaves.group == found.groups.group ? found.coarse : contracted(found.network, leaves, context);
    CommunityMerges(found, least_size).grow(coarse, community, tree, context);
    std::vector<Candidate> counts = likeliest_counts(count_probabilities(tree, false));
    return {std::move(tree), std::move(counts)};
}

}  // namespace eigencluster::detail
