#pragma once

#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>

#include "../detail/union_find.hpp"
#include "../laplacian/problem.hpp"
#include "group.hpp"

namespace eigencluster::detail {

/// A graph at some stage of coarsening. The first level is the problem itself, and copies nothing.
class Level {
public:
    /// Gaps are taken from `measured`, which has the problem's edges but may have other lengths.
    Level(const Problem<float>& fine, const Edges<float>& measured)
        : fine_(&fine), measured_(&measured), log_bandwidth_(fine.size()) {
        log_bandwidth_.array() = fine.graph.bandwidth.array().log();
    }

    const Problem<float>& problem() const { return coarse_ ? *coarse_ : *fine_; }
    const Edges<float>& edges() const { return *problem().graph.edges; }
    Index size() const { return problem().size(); }

    Group group(int node) const {
        return coarse_
                   ? groups_[node]
                   : Group::of(edges().copies[node], fine_->graph.self[node], fine_->graph.bandwidth[node],
                               log_bandwidth_[node], static_cast<float>(measured_->resolution));
    }

    /// Calls visit(neighbor, border) for each edge of a node.
    template <class Visit>
    void for_borders(int node, const Visit& visit) const {
        const Graph<float>& graph = problem().graph;
        const Edges<float>& all = *graph.edges;
        const Index begin = all.start[node], end = all.start[node + 1];
        if (coarse_) {
            for (Index e = begin; e < end; ++e)
                visit(all.target[e], Border{graph.weight[e], pairs_[e], all.length[e], log_bandwidth_[e]});
            return;
        }
        for (Index e = begin; e < end; ++e) {
            const int other = all.target[e];
            const float pairs = all.weighted ? all.copies[node] * all.copies[other] : 1;
            visit(other, Border{graph.weight[e], pairs, measured_->length[e],
                                pairs * (log_bandwidth_[node] + log_bandwidth_[other]) / 2});
        }
    }

    /// A node's choice of a neighbor to merge with. It names itself to wait.
    struct Choice {
        int partner;
        Border border;
    };

    /// Merges each node with its partner, and returns the new node of each old one.
    Partition contract(const Buffer<Choice>& choices, const Context& context) {
        UnionFind sets(size());
        for (int i = 0; i < size(); ++i) sets.unite(i, choices[i].partner);
        Partition parts = sets.partition();
        const Buckets members(parts);

        Problem<float> next{{nullptr, {}, Buffer<float>(parts.count), {}}, Eigen::VectorXd(parts.count)};
        Edges<float> joined{Buffer<Index>(parts.count + 1), {}, {}, Buffer<float>(parts.count), true};
        Buffer<Group> groups(parts.count);
        constexpr Index grain = 512;
        Buffer<Buffer<Choice>> rows((parts.count + grain - 1) / grain);
        context.for_blocks(parts.count, grain, [&](Index begin, Index end) {
            RowBuilder builder;
            for (int g = static_cast<int>(begin); g < end; ++g) {
                Group merged = group(members[g][0]);
                double mass = 0, self = 0;
                for (const int i : members[g]) {
                    if (i != members[g][0]) merged.absorb(group(i));
                    mass += problem().mass[i];
                    self += problem().graph.self[i];
                }
                auto pending = static_cast<float>(members[g].size() - 1);
                for (const int i : members[g]) {
                    const auto& [partner, border] = choices[i];
                    if (border.pairs == 0 || partner == i || (partner < i && choices[partner].partner == i))
                        continue;
                    merged.close(border, std::min(edges().copies[i], edges().copies[partner]), --pending);
                }
                self += builder.add_row(*this, g, members[g], parts.group, joined.start[g + 1]);
                groups[g] = merged;
                joined.copies[g] = merged.size;
                next.mass[g] = mass;
                next.graph.self[g] = static_cast<float>(self);
            }
            rows[begin / grain] = std::move(builder.rows);
        });

        joined.start[0] = 0;
        std::partial_sum(joined.start.begin(), joined.start.end(), joined.start.begin());
        Buffer<float> pairs(joined.start.back()), logs(pairs.size());
        joined.target.resize(pairs.size());
        joined.length.resize(pairs.size());
        next.graph.weight.resize(pairs.size());
        context.for_each(rows.size(), 1, [&](int block) {
            Index e = joined.start[block * grain];
            for (const auto& [other, border] : rows[block]) {
                joined.target[e] = other;
                joined.length[e] = border.gap;
                next.graph.weight[e] = border.cut;
                logs[e] = border.log_bandwidth;
                pairs[e++] = border.pairs;
            }
        });
        next.graph.edges = std::make_shared<const Edges<float>>(std::move(joined));
        coarse_ = std::move(next);
        groups_ = std::move(groups);
        pairs_ = std::move(pairs);
        log_bandwidth_ = std::move(logs);
        return parts;
    }

private:
    /// Sums the borders of a group's members by neighboring group, with no sort. A small table
    /// remembers where each neighbor went; numbers are local, so its slots seldom collide.
    class RowBuilder {
    public:
        /// Returns the weight inside the group.
        double add_row(const Level& level, int own, Members members, const Buffer<int>& group,
                       Index& length) {
            Index most = 1;
            for (const int i : members) most += level.edges().start[i + 1] - level.edges().start[i];
            while (slots_.size() < 2 * most) slots_ = Buffer<int>(2 * slots_.size(), -1);
            if (row_.size() < most) row_.resize(most);
            const Index mask = slots_.size() - 1;
            int count = 0;
            const auto add = [&](int other, const Border& border) {
                Index slot = other & mask;
                // A slot is in use only if this row's entry points back at it, so nothing needs clearing.
                for (;; slot = (slot + 1) & mask) {
                    const int place = slots_[slot];
                    if (place < 0 || place >= count || row_[place].slot != slot) break;
                    if (row_[place].other == other) return row_[place].border.add(border);
                }
                slots_[slot] = count;
                row_[count++] = {other, static_cast<int>(slot), border};
            };
            add(own, {});
            for (const int i : members)
                level.for_borders(i, [&](int j, const Border& border) { add(group[j], border); });
            for (int place = 1; place < count; ++place)
                rows.push_back({row_[place].other, row_[place].border});
            length = count - 1;
            return row_[0].border.cut;
        }

        Buffer<Choice> rows;

    private:
        struct Entry {
            int other, slot;
            Border border;
        };
        Buffer<int> slots_ = Buffer<int>(1024, -1);
        Buffer<Entry> row_;
    };

    const Problem<float>* fine_;
    const Edges<float>* measured_;
    /// Per node on the first level, and per edge from then on.
    Buffer<float> log_bandwidth_;
    std::optional<Problem<float>> coarse_;
    Buffer<Group> groups_;
    Buffer<float> pairs_;
};

}  // namespace eigencluster::detail
