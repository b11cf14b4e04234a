#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <numeric>
#include <optional>

#include "../detail/union_find.hpp"
#include "../laplacian/problem.hpp"

namespace eigencluster::detail {

/// The edges between two groups of points: their summed weight, their number, and the shortest of them.
struct Bond {
    float cut = 0, edges = 0, gap = std::numeric_limits<float>::max();

    void add(const Bond& other) {
        cut += other.cut;
        edges += other.edges;
        gap = std::min(gap, other.gap);
    }
};

/// The bond of the most even merge that formed a group, and the size of that merge's smaller side.
struct Waist {
    Bond bond;
    float half = 0;

    void keep_more_even(const Waist& other) {
        if (other.half >= half && other.half > 0) *this = other;
    }
};

/// A graph at some stage of coarsening. The first level is the problem itself, and copies nothing.
class Level {
public:
    explicit Level(const Problem<float>& fine) : fine_(&fine) {}

    const Problem<float>& problem() const { return coarse_ ? *coarse_ : *fine_; }
    const Edges<float>& edges() const { return *problem().graph.edges; }
    Index size() const { return problem().size(); }

    Waist waist(int node) const { return coarse_ ? waists_[node] : Waist{}; }

    /// Calls visit(neighbor, bond) for each edge of a node.
    template <class Visit>
    void for_bonds(int node, const Visit& visit) const {
        const Graph<float>& graph = problem().graph;
        const Edges<float>& all = *graph.edges;
        const bool is_fine = !coarse_;
        for (Index e = all.start[node], end = all.start[node + 1]; e < end; ++e)
            visit(all.target[e], Bond{graph.weight[e], is_fine ? 1 : counts_[e], all.length[e]});
    }

    /// A node's choice of a neighbor to merge with. It names itself to wait.
    struct Choice {
        int partner;
        Bond bond;
    };

    /// Merges each node with its partner, and returns the new node of each old one.
    Partition contract(const Buffer<Choice>& choices, const Context& context) {
        UnionFind sets(size());
        for (int i = 0; i < size(); ++i) sets.unite(i, choices[i].partner);
        Partition parts = sets.partition();
        const Buckets members(parts);

        Problem<float> next{{nullptr, {}, Buffer<float>(parts.count), {}}, Eigen::VectorXd(parts.count)};
        Edges<float> joined{Buffer<Index>(parts.count + 1), {}, {}, Buffer<float>(parts.count), true};
        Buffer<Waist> waists(parts.count);
        constexpr Index grain = 512;
        Buffer<Buffer<Choice>> rows((parts.count + grain - 1) / grain);
        context.for_blocks(parts.count, grain, [&](Index begin, Index end) {
            RowBuilder builder;
            for (int g = static_cast<int>(begin); g < end; ++g) {
                double size = 0, mass = 0, self = 0;
                for (const int i : members[g]) {
                    waists[g].keep_more_even(waist(i));
                    size += edges().copies[i];
                    mass += problem().mass[i];
                    self += problem().graph.self[i];
                }
                for (const int i : members[g]) {
                    const auto& [partner, bond] = choices[i];
                    if (bond.edges > 0 && partner != i)
                        waists[g].keep_more_even(
                            {bond, std::min(edges().copies[i], edges().copies[partner])});
                }
                self += builder.add_row(*this, g, members[g], parts.group, joined.start[g + 1]);
                joined.copies[g] = static_cast<float>(size);
                next.mass[g] = mass;
                next.graph.self[g] = static_cast<float>(self);
            }
            rows[begin / grain] = std::move(builder.rows);
        });

        joined.start[0] = 0;
        std::partial_sum(joined.start.begin(), joined.start.end(), joined.start.begin());
        Buffer<float> counts(joined.start.back());
        joined.target.resize(counts.size());
        joined.length.resize(counts.size());
        next.graph.weight.resize(counts.size());
        context.for_each(rows.size(), 1, [&](int block) {
            Index e = joined.start[block * grain];
            for (const auto& [other, bond] : rows[block]) {
                joined.target[e] = other;
                joined.length[e] = bond.gap;
                next.graph.weight[e] = bond.cut;
                counts[e++] = bond.edges;
            }
        });
        next.graph.edges = std::make_shared<const Edges<float>>(std::move(joined));
        coarse_ = std::move(next);
        waists_ = std::move(waists);
        counts_ = std::move(counts);
        return parts;
    }

private:
    /// Sums the bonds of a group's members by neighboring group, with no sort. A small table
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
            const auto add = [&](int other, const Bond& bond) {
                Index slot = other & mask;
                // A slot is in use only if this row's entry points back at it, so nothing needs clearing.
                for (;; slot = (slot + 1) & mask) {
                    const int place = slots_[slot];
                    if (place < 0 || place >= count || row_[place].slot != slot) break;
                    if (row_[place].other == other) return row_[place].bond.add(bond);
                }
                slots_[slot] = count;
                row_[count++] = {other, static_cast<int>(slot), bond};
            };
            add(own, {});
            for (const int i : members)
                level.for_bonds(i, [&](int j, const Bond& bond) { add(group[j], bond); });
            for (int place = 1; place < count; ++place) rows.push_back({row_[place].other, row_[place].bond});
            length = count - 1;
            return row_[0].bond.cut;
        }

        Buffer<Choice> rows;

    private:
        struct Entry {
            int other, slot;
            Bond bond;
        };
        Buffer<int> slots_ = Buffer<int>(1024, -1);
        Buffer<Entry> row_;
    };

    const Problem<float>* fine_;
    std::optional<Problem<float>> coarse_;
    Buffer<Waist> waists_;
    /// Per edge, how many of the first level it stands for.
    Buffer<float> counts_;
};

}  // namespace eigencluster::detail
