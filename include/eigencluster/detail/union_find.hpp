#pragma once

#include <algorithm>

#include "sequences.hpp"

namespace eigencluster::detail {

/// Disjoint sets, each named by its least item.
class UnionFind {
public:
    explicit UnionFind(Index count) : parent_(iota(count)) {}

    int find(int item) {
        while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
        return item;
    }

    int parent(int item) const { return parent_[item]; }

    /// Returns the root of the union.
    int join_roots(int a, int b) { return parent_[std::max(a, b)] = std::min(a, b); }

    /// False if they were in one set already.
    bool unite(int a, int b) {
        a = find(a);
        b = find(b);
        join_roots(a, b);
        return a != b;
    }

    /// Numbers the sets in the order of their least items, which keeps a local order local.
    Partition partition() const {
        Partition parts{Buffer<int>(parent_.size())};
        for (int i = 0; i < parent_.size(); ++i) {
            parts.group[i] = parent_[i] == i ? parts.count++ : parts.group[parent_[i]];
        }
        return parts;
    }

private:
    Buffer<int> parent_;
};

}  // namespace eigencluster::detail
