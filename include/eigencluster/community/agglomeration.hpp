#pragma once

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

#include "../detail/merging_lists.hpp"
#include "network.hpp"

namespace eigencluster::detail {

/// Joins a network's nodes into ever larger groups, two adjacent ones at a time.
class Agglomeration {
public:
    struct Group {
        double volume, inside, size;
    };

    /// Two adjacent groups.
    struct Join {
        /// A node of each, at their heaviest edge.
        int a, b;
        Group one, other;
        /// The weight between them, and what random wiring gives.
        double cut, expected;

        double ratio() const { return cut / expected; }
    };

    explicit Agglomeration(const Network& network)
        : total_(network.mass.sum()),
          groups_(network.size()),
          borders_(network.size()),
          count_(network.size()) {
        const Edges<float>& edges = *network.graph.edges;
        for (int i = 0; i < network.size(); ++i) {
            groups_[i] = {network.mass[i], network.graph.self[i], edges.copies[i]};
            borders_[i].reserve(static_cast<std::size_t>(edges.degree(i)));
            for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e)
                borders_[i].push_back(
                    {edges.target[e], i, edges.target[e], network.graph.weight[e], network.graph.weight[e]});
        }
    }

    /// Makes the join with the highest urge(join), until none has any or `least` groups are left. Tells
    /// `made` of each, and returns them in order. A group's urge to another must not exceed that of both its
    /// parts, as the ratio does not.
    template <class Urge>
    Buffer<Join> run(const Urge& urge, const Context& context, Index least = 1,
                     const std::function<void(const Join&)>& made = {}) {
        // So a group's last urge bounds its next. Where a hub may have very many neighbors, near ties go in
        // any order, or each join would send them all through the queue.
        const double slack = borders_.nodes() > 4096 ? 0.95 : 1;
        std::priority_queue<std::pair<double, int>> queue;
        for (const int group : names()) queue.emplace(1e300, group);
        Buffer<Join> joins;
        for (Index step = 0; !queue.empty() && count_ > least; ++step) {
            if (step % 1024 == 0) context.poll();
            const int group = queue.top().second;
            queue.pop();
            if (borders_.find(group) != group) continue;
            const auto [highest, best] = best_of(group, urge);
            if (highest == 0) continue;
            if (!queue.empty() && highest < slack * queue.top().first) {
                queue.emplace(highest, group);
            } else {
                joins.push_back(best);
                if (made) made(best);
                if (join(best) == group) queue.emplace(slack * highest, group);
            }
        }
        return joins;
    }

    /// The usual urge: cut / (volume x volume).
    static double by_ratio(const Join& join) { return join.ratio(); }

    /// The least loss of modularity goes first. That joins the small groups before the large.
    static double by_loss(const Join& join) { return 1 / std::max(join.expected - join.cut, 1e-200); }

    /// A node of each group.
    Buffer<int> names() const { return borders_.names(); }

    const Group& group_of(int node) { return groups_[borders_.find(node)]; }

    Partition partition() {
        UnionFind sets(borders_.nodes());
        for (int i = 0; i < borders_.nodes(); ++i) sets.unite(i, borders_.find(i));
        return sets.partition();
    }

private:
    struct Border {
        /// The adjacent group, and the ends of the heaviest edge to it.
        int other, from, to;
        float cut, heaviest;
    };

    template <class Urge>
    std::pair<double, Join> best_of(int group, const Urge& urge) {
        const auto add = [](Border& sum, const Border& part) {
            const float cut = sum.cut + part.cut;
            if (part.heaviest > sum.heaviest) sum = part;
            sum.cut = cut;
        };
        std::pair<double, Join> best{};
        for (const Border& border : borders_.summed(group, add)) {
            const int other = border.other;
            const double expected = std::max(groups_[group].volume * groups_[other].volume / total_, 1e-200);
            const Join offer{border.from, border.to, groups_[group], groups_[other], border.cut, expected};
            if (const double offered = urge(offer); offered > best.first) best = {offered, offer};
        }
        return best;
    }

    /// The group with more borders keeps its name, which is returned.
    int join(const Join& made) {
        int kept = borders_.find(made.a), gone = borders_.find(made.b);
        if (borders_[kept].size() < borders_[gone].size()) std::swap(kept, gone);
        groups_[kept] = {made.one.volume + made.other.volume,
                         made.one.inside + made.other.inside + 2 * made.cut, made.one.size + made.other.size};
        borders_.join(kept, gone);
        --count_;
        return kept;
    }

    double total_;
    Buffer<Group> groups_;
    MergingLists<Border> borders_;
    Index count_;
};

/// Agglomerates some groups until `count` remain. Of those with no edge between them, the lightest join
/// first.
inline Partition merged(const Network& network, Partition groups, int count, const Context& context) {
    Agglomeration merging(contracted(network, groups, context));
    merging.run(Agglomeration::by_ratio, context, count);
    const Partition left = merging.partition();
    std::priority_queue<std::pair<double, int>> lightest;
    for (const int name : merging.names()) lightest.emplace(-merging.group_of(name).volume, left.group[name]);
    UnionFind sets(left.count);
    while (static_cast<int>(lightest.size()) > count) {
        const auto [volume, one] = lightest.top();
        lightest.pop();
        const auto [other_volume, other] = lightest.top();
        lightest.pop();
        lightest.emplace(volume + other_volume, sets.join_roots(one, other));
    }
    return lifted(lifted(sets.partition(), left.group), std::move(groups.group));
}

}  // namespace eigencluster::detail
