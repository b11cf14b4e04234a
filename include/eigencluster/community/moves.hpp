#pragma once

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>
#include <vector>

#include "network.hpp"

namespace eigencluster::detail {

struct MoveRules {
    /// A group keeps a node for its weight to it, less this times what random wiring gives.
    double resolution = 1;
    /// No move leaves a group with fewer copies. Without a value, a group may also be emptied.
    std::optional<double> least_size{};
    /// From single nodes, nearly all move in each sweep, so a few sweeps ask them all. Later ones are cheaper
    /// on the contracted network.
    bool first_round = false;
};

/// Moves single nodes to a neighbor's group while that raises Newman's modularity.
class Moves {
public:
    Moves(const Network& network, Partition groups, const MoveRules& rules)
        : network_(network),
          edges_(*network.graph.edges),
          rules_(rules),
          groups_(std::move(groups)),
          toll_(rules.resolution / std::max(network.mass.sum(), 1e-300)),
          sums_(groups_.count, {0, 0, 0}),
          settled_(static_cast<std::size_t>(network.size())) {
        for (int i = 0; i < network.size(); ++i) book(i, 1);
    }

    Partition run(const Context& context) && {
        const Index size = network_.size();
        const int sweeps =
            rules_.first_round ? (batch_ == 1 ? 3 : 2) : 20;  // The last moves are few and gain little.
        bool moved = true;
        for (int sweep = 0; sweep < sweeps && std::exchange(moved, false); ++sweep) {
            context.poll();
            for (Index first = 0; first < size; first += batch_)
                moved |= step(static_cast<int>(first), std::min(size, first + batch_), context);
        }
        Buffer<int> name(groups_.count);
        groups_.count = 0;
        for (Index group = 0; group < name.size(); ++group)
            name[group] = sums_[group].nodes > 0 ? groups_.count++ : -1;
        for (int& group : groups_.group) group = name[group];
        return std::move(groups_);
    }

private:
    /// Of a group.
    struct Sums {
        double volume;
        float size;
        int nodes;
    };
    struct Choice {
        int node, group;
    };

    std::atomic<bool>& settled(int i) { return settled_[static_cast<std::size_t>(i)]; }

    void book(int i, int sign) {
        Sums& own = sums_[groups_.group[i]];
        own = {own.volume + sign * network_.mass[i], own.size + float(sign) * edges_.copies[i],
               own.nodes + sign};
    }

    bool may_leave(int i) const {
        if (!rules_.least_size) return true;
        const Sums& own = sums_[groups_.group[i]];
        return own.nodes > 1 && own.size - edges_.copies[i] >= *rules_.least_size;
    }

    /// The best group for a node. If that is another, its neighbors have to choose again. In a large graph,
    /// those in that group are spared.
    int choose(Index c, Tally<float>& toward) {
        const auto node_at = [&](Index ahead) {
            return choices_[std::min(c + ahead, choices_.size() - 1)].node;
        };
        const int i = node_at(0);
        if (rules_.first_round) {
            for (const int j : edges_.neighbors(node_at(1))) EIGENCLUSTER_PREFETCH(&sums_[groups_.group[j]]);
        }
        const int own = groups_.group[i];
        toward.restart(edges_.degree(i) + 1);
        add_row(network_.graph, i, node_at(3), groups_, toward);
        const double toll = toll_ * network_.mass[i];
        int best = own;
        double highest = toward[own] - toll * (sums_[own].volume - network_.mass[i]);
        toward.for_each([&](int group, float weight) {
            const double gain = weight - toll * sums_[group].volume;
            best = gain > highest ? group : best;
            highest = std::max(gain, highest);
        });
        if (best == own || rules_.first_round) return best;
        for (const int j : edges_.neighbors(i)) {
            if (settled(j).load(std::memory_order_relaxed) && (batch_ == 1 || groups_.group[j] != best))
                settled(j).store(false, std::memory_order_relaxed);
        }
        return best;
    }

    bool step(int first, Index end, const Context& context) {
        choices_.clear();
        for (int i = first; i < end; ++i) {
            if (!settled(i).load(std::memory_order_relaxed) && may_leave(i)) choices_.push_back({i, 0});
            settled(i).store(!rules_.first_round, std::memory_order_relaxed);
        }
        const auto decide = [&](Index begin, Index stop, Tally<float>& toward) {
            for (Index c = begin; c < stop; ++c) choices_[c].group = choose(c, toward);
        };
        constexpr Index grain = 128;
        if (choices_.size() <= grain) {
            decide(0, choices_.size(), toward_);
        } else {
            context.for_blocks(choices_.size(), grain, [&](Index begin, Index stop) {
                Tally<float> toward;
                decide(begin, stop, toward);
            });
        }
        bool moved = false;
        for (const auto [i, group] : choices_) {
            // Two lone nodes that chose each other would only change places.
            if (group == groups_.group[i] || sums_[group].nodes == 0 || !may_leave(i)) continue;
            book(i, -1);
            groups_.group[i] = group;
            book(i, 1);
            moved = true;
        }
        return moved;
    }

    const Network& network_;
    const Edges<float>& edges_;
    MoveRules rules_;
    Partition groups_;
    double toll_;
    /// In a large graph, a small share of the nodes choose at once. Few of them are neighbors, and no choice
    /// sees another, so the threads do not matter.
    Index batch_ = network_.size() < 8192 ? 1 : network_.size() / 32;
    Buffer<Sums> sums_;
    std::vector<std::atomic<bool>> settled_;
    Buffer<Choice> choices_;
    Tally<float> toward_;
};

inline Partition moved(const Network& network, Partition groups, const MoveRules& rules,
                       const Context& context) {
    return Moves(network, std::move(groups), rules).run(context);
}

/// Rounds of moves and contraction from single nodes, as in the Louvain method, and more moves on the way
/// back. The caller makes the last of these, on the network itself.
class Rounds {
public:
    Rounds(const Network& network, double resolution, const Context& context)
        : first_(round_on(network, resolution, context)) {}

    /// The first round's groups are small, so they serve any resolution near their own.
    Partition groups(double resolution, const Context& context) const {
        Buffer<Round> later;
        const auto last = [&]() -> const Round& { return later.empty() ? first_ : later.back(); };
        while (last().groups.count < last().groups.group.size())
            later.push_back(round_on(last().coarse, resolution, context));
        Partition groups = last().groups;
        while (!later.empty()) {
            later.pop_back();
            groups =
                lifted(moved(last().coarse, std::move(groups), {resolution}, context), last().groups.group);
        }
        return groups;
    }

    /// The network of the groups after one more round, at resolution 1.
    Network second(const Context& context) const { return round_on(first_.coarse, 1, context).coarse; }

private:
    struct Round {
        Partition groups;
        Network coarse;
    };

    static Round round_on(const Network& network, double resolution, const Context& context) {
        Partition groups = moved(network, {iota(network.size()), static_cast<int>(network.size())},
                                 {resolution, {}, true}, context);
        Network coarse = contracted(network, groups, context);
        return {std::move(groups), std::move(coarse)};
    }

    Round first_;
};

}  // namespace eigencluster::detail
