#pragma once

#include <functional>
#include <utility>

#include "../community/agglomeration.hpp"
#include "atoms.hpp"

namespace eigencluster::detail {

/// Takes some groups of atoms apart, and joins the cells again by the strength of their borders. No join
/// crosses a region, mixes known labels, or leaves a region with fewer groups than its floor.
class Regrouping {
public:
    using Allowed = std::function<bool(const Lot&, const Lot&)>;

    /// A group falls into cells of at most the size `finest` gives for it, or stays whole if that is 0.
    Regrouping(const Atoms& atoms, const Partition& groups, const Buffer<double>& finest, Buffer<int> floors,
               const Context& context)
        : context_(context),
          cells_(cells_of(atoms, groups, finest)),
          lots_(lots_of(atoms, cells_)),
          origin_(cells_.count),
          floors_(std::move(floors)),
          left_(atoms.regions.count, 0),
          sets_(cells_.count),
          merging_(contracted(atoms.graph, cells_, context)) {
        for (Index i = 0; i < atoms.size(); ++i) origin_[cells_.group[i]] = groups.group[i];
        for (const Lot& lot : lots_) ++left_[lot.region];
    }

    /// Within the old groups.
    void rejoin(const Allowed& allowed) {
        const auto origin = [&](int cell) { return origin_[cell]; };
        join_adjacent(origin, allowed);
        join_any(origin, allowed);
    }

    /// Within the regions: adjacent groups that `fit`, then other adjacent ones, and then any.
    void merge(const Allowed& allowed, const Allowed& fit) {
        const auto region = [&](int cell) { return lots_[cell].region; };
        join_adjacent(region, [&](const Lot& a, const Lot& b) { return allowed(a, b) && fit(a, b); });
        join_adjacent(region, allowed);
        join_any(region, allowed);
    }

    Partition groups() const { return lifted(sets_.partition(), cells_.group); }

private:
    /// The leaves within a group, or its atoms where those are too large or mix labels. Each atom with a
    /// known label is alone if the group has several, and otherwise they are all one cell.
    static Partition cells_of(const Atoms& atoms, const Partition& groups, const Buffer<double>& finest) {
        const Partition leaves = by_key(atoms.size(), [&](int i) {
            return pair_key(groups.group[i], finest[groups.group[i]] > 0 ? atoms.leaf[i] : 0);
        });
        const Buffer<Lot> of_group = lots_of(atoms, groups), of_leaf = lots_of(atoms, leaves);
        return by_key(atoms.size(), [&](int i) {
            const int group = groups.group[i];
            const Lot& leaf = of_leaf[leaves.group[i]];
            if (finest[group] == 0) return pair_key(0, group);
            if (atoms.known[i] >= 0)
                return of_group[group].known == Lot::several ? pair_key(1, i) : pair_key(0, group);
            return leaf.size > finest[group] || leaf.known == Lot::several ? pair_key(1, i)
                                                                           : pair_key(2, leaves.group[i]);
        });
    }

    /// Only cells with the same key join.
    using KeyOf = std::function<int(int)>;

    bool may_join(int a, int b, const Allowed& allowed) {
        const Lot &one = lots_[sets_.find(a)], &other = lots_[sets_.find(b)];
        return sets_.find(a) != sets_.find(b) && left_[one.region] > floors_[one.region] &&
               one.agrees_with(other) && allowed(one, other);
    }

    void join_adjacent(const KeyOf& key, const Allowed& allowed) {
        using Join = Agglomeration::Join;
        merging_.run(
            [&](const Join& pair) {
                return key(pair.a) == key(pair.b) && may_join(pair.a, pair.b, allowed) ? pair.ratio() : 0;
            },
            context_, 1, [&](const Join& pair) { unite(pair.a, pair.b); });
    }

    /// The smallest goes to the largest that takes it.
    void join_any(const KeyOf& key, const Allowed& allowed) {
        Buffer<int> roots;
        for (int cell = 0; cell < cells_.count; ++cell) {
            if (sets_.find(cell) == cell) roots.push_back(cell);
        }
        const Buffer<int> order = sorted_by(roots.size(), [&](int r) { return lots_[roots[r]].size; });
        const Partition keys = by_key(roots.size(), [&](int r) { return key(roots[order[r]]); });
        const Buckets alike(keys);
        for (int k = 0; k < keys.count; ++k) {
            const Members rising = alike[k];
            const auto cell = [&](Index place) { return roots[order[rising[place]]]; };
            for (Index light = 0, heavy = rising.size() - 1; light < heavy;) {
                if (may_join(cell(light), cell(heavy), allowed)) {
                    unite(cell(light++), cell(heavy));
                } else if (!lots_[sets_.find(cell(light))].agrees_with(lots_[sets_.find(cell(heavy))])) {
                    ++light;
                } else {
                    --heavy;
                }
            }
        }
    }

    void unite(int a, int b) {
        a = sets_.find(a);
        b = sets_.find(b);
        Lot sum = lots_[a];
        sum.add(lots_[b]);
        lots_[sets_.join_roots(a, b)] = sum;
        --left_[sum.region];
    }

    const Context& context_;
    Partition cells_;
    /// Of a set's root, the whole set's.
    Buffer<Lot> lots_;
    Buffer<int> origin_, floors_, left_;
    UnionFind sets_;
    Agglomeration merging_;
};

}  // namespace eigencluster::detail
