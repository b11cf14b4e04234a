#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <numeric>
#include <optional>

#include "../detail/tally.hpp"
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
        const Index grain = std::max(512, parts.count / 256);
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
            if (grain > 2048)
                release_pages(rows[block].data(),
                              static_cast<std::size_t>(rows[block].size()) * sizeof(Choice));
        });
        next.graph.edges = std::make_shared<const Edges<float>>(std::move(joined));
        coarse_ = std::move(next);
        waists_ = std::move(waists);
        counts_ = std::move(counts);
        return parts;
    }

private:
    /// Sums the bonds of a group's members by neighboring group.
    class RowBuilder {
    public:
        /// Returns the weight inside the group.
        double add_row(const Level& level, int own, Members members, const Buffer<int>& group,
                       Index& length) {
            Index most = 1;
            for (const int i : members) most += level.edges().degree(i);
            bonds_.restart(most);
            for (const int i : members)
                level.for_bonds(i, [&](int j, const Bond& bond) { bonds_[group[j]].add(bond); });
            const Index before = rows.size();
            bonds_.for_each([&](int other, const Bond& bond) {
                if (other != own) rows.push_back({other, bond});
            });
            length = rows.size() - before;
            return bonds_[own].cut;
        }

        Buffer<Choice> rows;

    private:
        Tally<Bond> bonds_;
    };

    const Problem<float>* fine_;
    std::optional<Problem<float>> coarse_;
    Buffer<Waist> waists_;
    /// Per edge, how many of the first level it stands for.
    Buffer<float> counts_;
};

}  // namespace eigencluster::detail
