#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "agglomeration.hpp"
#include "bethe_hessian.hpp"
#include "moves.hpp"
#include "planted.hpp"

namespace eigencluster::detail {

/// A network, and the groups that are its clusters when no count and no size is given.
struct Communities {
    Network network;
    /// Its `effective_edges`.
    double edges = 0;
    /// Each is connected.
    Partition groups{};
    /// The network of the groups.
    Network coarse{};
    /// Empty if there was no solve.
    Regularized leading{};

    /// Whether a solve, or a tree of small leaves, would take many times as long as the rest of the fit.
    bool is_large() const { return network.graph.weight.size() > 500'000; }
};

/// Groups, and how well they explain the network.
struct Proposal {
    Partition groups;
    /// The network of the groups.
    Network coarse;
    Planted model;

    Proposal(const Network& network, Partition parts, double edges, const Context& context)
        : groups(std::move(parts)), coarse(contracted(network, groups, context)), model(coarse, edges) {}

    /// The same after some of the groups have joined.
    Proposal joined(const Partition& joins, const Context& context) const {
        Proposal larger(coarse, joins, model.edges(), context);
        larger.groups = lifted(joins, groups.group);
        return larger;
    }

    /// Merges while modularity gains by it. At resolution 1 that joins two small communities for one chance
    /// edge, and at a high one it leaves large ones in pieces. So between the two, a pair merges if its edges
    /// are too many for the background.
    Proposal merged(double resolution, const Context& context) const {
        const double edges_per_weight = 2 * model.edges() / std::max(coarse.mass.sum(), 1e-300);
        const double log_pairs = 2 * std::log(groups.count) - std::log(2.0), background = model.background();
        const auto urge = [&](const Agglomeration::Join& join) {
            const double chance = background * join.expected, ratio = join.ratio();
            const bool gains =
                ratio > resolution ||
                (ratio > 1 &&
                 edges_per_weight * (surprise(join.cut, chance) - join.cut + chance) > log_pairs);
            return gains ? ratio : 0;
        };
        Agglomeration merging(coarse);
        merging.run(urge, context);
        return joined(merging.partition(), context);
    }
};

/// Moves nodes, parts what is not connected, and merges, until the merges change little.
inline Proposal settled(const Communities& found, Partition groups, double of_moves, double of_merges,
                        const Context& context) {
    constexpr int most_rounds = 3;
    for (int round = 1;; ++round) {
        groups = moved(found.network, std::move(groups), {of_moves}, context);
        const Proposal pieces(found.network, connected(*found.network.graph.edges, groups), found.edges,
                              context);
        Proposal whole = pieces.merged(of_merges, context);
        if (whole.model.modularity() < pieces.model.modularity() + 1e-3 || round == most_rounds) return whole;
        groups = std::move(whole.groups);
    }
}

/// Groups at the resolution that a first answer suggests. While they suggest a much higher one, that is
/// tried.
inline Proposal at_own_resolution(const Communities& found, const Rounds& rounds, double resolution,
                                  const Context& context) {
    const auto at = [&](double own) { return settled(found, rounds.groups(own, context), 1, own, context); };
    const double worthwhile = found.is_large() ? 4 : 2;
    Proposal best = at(resolution);
    while (best.model.typical_resolution() > worthwhile * resolution) {
        resolution = best.model.typical_resolution();
        Proposal finer = at(resolution);
        if (finer.model.evidence() <= best.model.evidence()) break;
        best = std::move(finer);
    }
    return best;
}

/// The groups of highest modularity, and those at their own resolution.
inline std::pair<Proposal, Proposal> by_rounds(const Communities& found, const Context& context) {
    const Rounds rounds(found.network, 1, context);
    // In a large network a rough answer sets the resolution. If the finer groups have a low background, they
    // are no chance pieces, and merging them is quicker than finishing it.
    if (found.is_large()) {
        const Planted rough(rounds.second(context), found.edges);
        Proposal fine = at_own_resolution(found, rounds, std::max(1.0, rough.resolution()), context);
        if (fine.model.background() < 0.4) {
            Proposal plain = fine.merged(1, context);
            if (plain.model.evidence() > fine.model.evidence())
                plain = settled(found, std::move(plain.groups), 1, 1, context);
            return {std::move(plain), std::move(fine)};
        }
    }
    Proposal plain = settled(found, rounds.groups(1, context), 1, 1, context);
    Proposal fine = at_own_resolution(found, rounds, std::max(1.0, plain.model.resolution()), context);
    return {std::move(plain), std::move(fine)};
}

/// At most `bound` groups from the eigenvectors. Where they merge into fewer, that many vectors may draw
/// those better.
inline Proposal by_eigenvectors(const Communities& found, int bound, const AnyUnmixer& unmixer,
                                const Context& context) {
    const auto from = [&](int count) {
        return settled(found, unmixed(found.leading, count, unmixer, context), 1, 1, context);
    };
    Proposal best = from(bound);
    int count = 0;
    for (Index group = 0; group < best.groups.count; ++group)
        count += best.coarse.graph.edges->degree(group) > 0 ? 1 : 0;
    if (count > 1 && count < bound) {
        Proposal again = from(count);
        if (again.model.modularity() > best.model.modularity()) best = std::move(again);
    }
    return settled(found, std::move(best.groups), best.model.resolution(), 1, context);
}

inline Communities find_communities(Network network, const AnyUnmixer& unmixer, const Context& context) {
    const double edges = effective_edges(network);
    Communities found{std::move(network), edges};
    auto [plain, fine] = by_rounds(found, context);
    const Proposal components =
        plain.joined(connected(*plain.coarse.graph.edges, {Buffer<int>(plain.groups.count, 0), 1}), context);

    // Modularity finds groups in any graph. The Bethe Hessian tells how many are real, and its eigenvectors
    // find faint ones that moves miss.
    if (!found.is_large() ||
        std::max(plain.model.evidence(), fine.model.evidence()) <= components.model.evidence()) {
        context.begin("eigenmap", 0.4);
        BetheHessian hessian(found.network, components.groups, context);
        found.leading = std::move(hessian.leading);
        if (hessian.count < BetheHessian::most)
            plain = hessian.count == 1 ? components : by_eigenvectors(found, hessian.count, unmixer, context);
    }
    const bool is_finer =
        fine.groups.count > plain.groups.count && fine.model.evidence() > plain.model.evidence();
    Proposal& chosen = is_finer ? fine : plain;
    found.groups = std::move(chosen.groups);
    found.coarse = std::move(chosen.coarse);
    return found;
}

}  // namespace eigencluster::detail
