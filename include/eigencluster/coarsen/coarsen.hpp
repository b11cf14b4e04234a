#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "level.hpp"

namespace eigencluster::detail {

/// Each node's heaviest neighbor among those that `allowed(node, neighbor)` lets it join.
template <class Allowed>
Buffer<Level::Choice> heaviest_neighbors(const Level& level, const Context& context, const Allowed& allowed) {
    Buffer<Level::Choice> choices(level.size());
    context.for_each(level.size(), Context::light, [&](int i) {
        Level::Choice best{i, {-1}};
        level.for_bonds(i, [&](int j, const Bond& bond) {
            if (bond.cut > best.bond.cut && allowed(i, j)) best = {j, bond};
        });
        choices[i] = best;
    });
    return choices;
}

/// Makes nodes wait if their choices could leave fewer than `least` groups. Among even points, all choose the
/// same way, and one round would chain them all together.
inline void break_chains(Buffer<Level::Choice>& choices, Index least) {
    Index ends = 0;  // Each chain ends in a node that waits, or in two that choose each other.
    for (int i = 0; i < choices.size(); ++i)
        ends += choices[i].partner >= i && choices[choices[i].partner].partner == i ? 1 : 0;
    if (ends >= least) return;

    const Index most = choices.size() / least;
    UnionFind sets(choices.size());
    Buffer<int> sizes(choices.size(), 1);
    for (int i = 0; i < choices.size(); ++i) {
        const int a = sets.find(i), b = sets.find(choices[i].partner);
        if (a == b) continue;
        if (const int sum = sizes[a] + sizes[b]; sum <= most) {
            sizes[sets.join_roots(a, b)] = sum;
        } else {
            choices[i].partner = i;
        }
    }
}

/// How many leaves serve a count.
inline Index leaves_for(Index points, int count) {
    constexpr std::int64_t per_cluster = 16;
    return std::max(std::clamp<Index>(points / 2, 1500, 4096),
                    static_cast<Index>(std::min(per_cluster * count, limits::points)));
}

/// Rounds of merging, with the node that each point has reached.
class Coarsening {
public:
    /// Starts with one node for each part of `ties`, unless that is empty.
    Coarsening(const Problem<float>& problem, Partition ties, const Context& context) : level(problem) {
        while (ties.count > 0 && level.size() > ties.count) {
            auto choices = heaviest_neighbors(level, context,
                                              [&](int i, int j) { return ties.group[i] == ties.group[j]; });
            const Buckets members(ties);
            for (int i = 0; i < level.size(); ++i) {
                if (choices[i].partner == i) choices[i].partner = members[ties.group[i]][0];
            }
            const Partition& merged = rounds_.emplace_back(level.contract(choices, context));
            Buffer<int> next(merged.count);
            for (int i = 0; i < merged.group.size(); ++i) next[merged.group[i]] = ties.group[i];
            ties.group = std::move(next);
        }
    }

    /// Merges nodes with their heaviest neighbors until `target` or fewer remain, but at least an eighth of
    /// that. A node waits if its bond is weak for the round, or so much narrower than its own waist that it
    /// might part two clusters.
    void shrink(Index target, const Context& context) {
        while (level.size() > target) {
            const Index size = level.size();
            auto choices = heaviest_neighbors(level, context, [](int /*i*/, int /*j*/) { return true; });
            const auto share = [&](int i) { return choices[i].bond.cut / level.problem().mass[i]; };
            const double weak = typical(size, share) / 2;
            context.for_each(size, Context::light, [&](int i) {
                if (share(i) < weak || 3 * choices[i].bond.cut < level.waist(i).bond.cut)
                    choices[i].partner = i;
            });
            break_chains(choices, target / 8);
            rounds_.push_back(level.contract(choices, context));
            if (10 * level.size() > 9 * size) break;
        }
    }

    Buffer<int> groups(Index points, const Context& context) const {
        Buffer<int> group = iota(rounds_.empty() ? points : rounds_.back().count);
        for (Index round = rounds_.size() - 1; round >= 0; --round) {
            Buffer<int> finer(rounds_[round].group.size());
            context.for_each(finer.size(), 16 * Context::light,
                             [&](int i) { finer[i] = group[rounds_[round].group[i]]; });
            group = std::move(finer);
        }
        return group;
    }

    Level level;

private:
    Buffer<Partition> rounds_;
};

}  // namespace eigencluster::detail
