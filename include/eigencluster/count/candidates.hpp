#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include "../hierarchy/candidate.hpp"
#include "../hierarchy/dendrogram.hpp"
#include "../hierarchy/verdict.hpp"

// From the logits of a dendrogram's merges to the probabilities of its counts.

namespace eigencluster::detail {

/// The count with the highest modularity.
inline int most_modular(const Dendrogram& tree) {
    int best = 1;
    double modularity = 0, highest = 0;
    for (int count = 1; count < tree.most_clusters; ++count) {
        modularity += tree.merge_to(count).modularity;
        if (modularity > highest) std::tie(best, highest) = std::pair(count + 1, modularity);
    }
    return best;
}

/// ln of the odds of each count against one cluster: that the splits above it are real and those below are
/// not.
///
/// In many dimensions real classes are full of lumps, which one pair does not show. So with `doubt_lumps`,
/// splits past the most modular count need more evidence. That does not hold for groups smaller than a list
/// of neighbors, which list each other however far apart they are.
inline Buffer<double> count_logits(const Dendrogram& tree, bool doubt_lumps) {
    const int modular = std::max(2, most_modular(tree));
    Buffer<double> logits(tree.most_clusters, 0);
    for (int count = 1; count < logits.size(); ++count) {
        const bool is_lump =
            doubt_lumps && count >= modular && tree.merge_to(1).size >= double(modular) * usual_neighbors;
        logits[count] = logits[count - 1] + tree.merge_to(count).logit - Verdict::split +
                        (is_lump ? Verdict::doubtful : 0);
    }
    return logits;
}

/// The probability of each count, from 1.
inline Buffer<double> count_probabilities(const Dendrogram& tree, bool doubt_lumps) {
    // Borders beyond doubt may still be finer than the user means.
    constexpr double coarser_share = 0.1;
    Buffer<double> chance = count_logits(tree, doubt_lumps);
    Index likeliest = 0;
    const double highest = chance.array().maxCoeff(&likeliest);
    chance.array() = (chance.array() - highest).max(-600).exp();
    chance.array() /= chance.array().sum();

    // That share goes to the coarser counts, by the range of heights over which each holds.
    const auto height = [&](Index count) { return tree.merge_to(static_cast<int>(count)).height; };
    const double share = coarser_share * chance[likeliest];
    for (Index count = 2; count <= likeliest; ++count)
        chance[count - 1] += share * (height(count - 1) - height(count)) / height(1);
    if (tree.larger_scale > 0) chance[tree.larger_scale - 1] += chance.array().sum();
    chance.array() /= chance.array().sum();
    return chance;
}

/// The likeliest counts, and always the likeliest on each side of the first.
inline std::vector<Candidate> likeliest_counts(const Buffer<double>& chance) {
    const Buffer<int> order = sorted_by(chance.size(), [&](int c) { return -chance[c]; });
    const auto below = std::find_if(order.begin(), order.end(), [&](int c) { return c < order[0]; }),
               above = std::find_if(order.begin(), order.end(), [&](int c) { return c > order[0]; });
    std::vector<Candidate> counts;
    for (auto next = order.begin(); next != order.end(); ++next) {
        const auto owed = [&](auto side) { return side > next && side != order.end() ? 1U : 0U; };
        const bool has_room = counts.size() + owed(below) + owed(above) < most_candidates;
        if (next == below || next == above || (has_room && chance[*next] > 1e-4))
            counts.push_back({*next + 1, chance[*next]});
    }
    return counts;
}

}  // namespace eigencluster::detail
