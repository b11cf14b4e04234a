#pragma once

#include <cmath>
#include <optional>

#include "../community/agglomeration.hpp"
#include "../community/moves.hpp"
#include "../community/planted.hpp"
#include "../hierarchy/dendrogram.hpp"
#include "rank_graph.hpp"
#include "unmix_parts.hpp"

// In many dimensions, real clusters touch and the merge tree's next splits go to small lumps. So for a count
// that the tree did not choose, other partitions compete with its cut.

namespace eigencluster::detail {

/// Rough eigenvectors, unmixed. Empty if the block iteration does not give `count` of them.
inline std::optional<Partition> by_eigenvectors(const Ranks& ranks, const Eigen::VectorXd& copies, int count,
                                                const AnyUnmixer& unmixer, const Context& context) {
    if (count > BlockIteration::width) return {};
    Eigenpairs pairs = ranks.leading(count, context);
    if (pairs.values.size() < count) return {};
    Partition clusters{Buffer<int>(copies.size()), count};
    clusters.group.array() =
        unmixer({std::move(pairs.values), std::move(pairs.vectors), copies}, count, context).labels;
    return clusters;
}

/// Two measures of a partition. Higher is better in both.
struct Quality {
    /// The log-likelihood ratio, per unit of weight, of a planted partition with a rate inside each group and
    /// one rate between them, against random wiring. It leans toward even sizes.
    double likelihood = 0;
    /// Shi and Malik's normalized association: the sum of each group's share of its weight that stays inside.
    /// A small cluster counts as much as a large one, but a few strays do not.
    double association = 0;

    /// Of the network whose nodes are the groups.
    explicit Quality(const Network& groups) {
        const double total = groups.mass.sum();
        const Eigen::ArrayXd volume = groups.mass / total,
                             inside = groups.graph.self.array().cast<double>() / total;
        const double strays = 0.01 / static_cast<double>(groups.size());  // A hundredth of the mean volume.
        likelihood = surprise(1 - inside.sum(), 1 - volume.square().sum());
        for (Index c = 0; c < groups.size(); ++c) likelihood += surprise(inside[c], volume[c] * volume[c]);
        association = (inside / (volume + strays)).sum();
    }
};

/// The likeliest rival of the tree's `cut`, if one is likelier than it and parts its clusters as cleanly.
inline std::optional<Partition> best_rival(const Ranks& shared, const Dendrogram& tree, const Partition& cut,
                                           const AnyUnmixer& unmixer, double least_size,
                                           const Context& context) {
    const Problem<float>& ranks = shared.graph(context);
    const Quality standing(contracted(ranks, cut, context));
    const Eigen::VectorXd copies = ranks.graph.edges->copies.array().cast<double>();
    const auto improved = [&](Partition groups) {
        return moved(ranks, std::move(groups), {1, least_size}, context);
    };
    std::optional<Partition> best;
    double to_beat = standing.likelihood;
    const auto offer = [&](Partition rival) {
        if (!all_filled(rival.group.array(), copies, cut.count, least_size)) return;
        const Quality quality(contracted(ranks, rival, context));
        if (quality.likelihood <= to_beat || quality.association < standing.association) return;
        to_beat = quality.likelihood;
        best = std::move(rival);
    };

    offer(improved(cut));
    if (auto unmixed = by_eigenvectors(shared, copies, cut.count, unmixer, context))
        offer(improved(std::move(*unmixed)));

    // Enough pieces that each cluster has one of its own, though lumps take most of them.
    const Partition pieces = tree.cut(std::min(tree.most_clusters, 3 * cut.count + 5));
    offer(improved(merged(ranks, improved(lifted(pieces, tree.leaf)), cut.count, context)));
    return best;
}

}  // namespace eigencluster::detail
