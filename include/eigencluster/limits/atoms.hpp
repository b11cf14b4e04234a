#pragma once

#include <algorithm>
#include <cmath>

#include "../community/network.hpp"

namespace eigencluster::detail {

/// The least units that a cluster is made of: points, or the groups that `min_gap` ties.
struct Atoms {
    const Network& graph;
    /// In the user's units. Atoms that are set aside as noise have none, and are a region of their own.
    Buffer<double> weight;
    Partition regions;
    /// From 0, or -1.
    Buffer<int> known;
    /// Atoms of one leaf of the dendrogram are tightly joined.
    Buffer<int> leaf;
    /// The bounds on a cluster's weight.
    double least, most;
    /// In many dimensions, where borders say little, the atoms' graph by the ranks of neighbors. Otherwise
    /// null.
    const Network* ranks = nullptr;

    Index size() const { return weight.size(); }

    /// Sums in another order differ in their last digits.
    bool is_over(double size) const { return size > most * (1 + 1e-12); }
    bool is_under(double size) const { return size > 0 && size < least * (1 - 1e-12); }
};

/// What some atoms add up to.
struct Lot {
    static constexpr int several = -2;

    double size = 0;
    int region = 0;
    /// Its known label, -1 or `several`.
    int known = -1;

    bool agrees_with(const Lot& other) const {
        return known == -1 || other.known == -1 || known == other.known;
    }

    void add(const Lot& other) {
        size += other.size;
        region = other.region;
        known = agrees_with(other) ? (known == -1 ? other.known : known) : several;
    }
};

inline Buffer<Lot> lots_of(const Atoms& atoms, const Partition& groups) {
    Buffer<Lot> lots(groups.count, Lot{});
    for (Index i = 0; i < atoms.size(); ++i)
        lots[groups.group[i]].add({atoms.weight[i], atoms.regions.group[i], atoms.known[i]});
    return lots;
}

}  // namespace eigencluster::detail
