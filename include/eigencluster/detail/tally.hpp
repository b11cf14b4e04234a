#pragma once

#include <algorithm>

#include "buffer.hpp"

namespace eigencluster::detail {

/// Sums by key for one row of a graph after another, with no sort. Keys keep the order in which they came.
template <class Value>
class Tally {
public:
    /// Empties it, and makes room for `most` keys.
    void restart(Index most) {
        for (Index n = 0; n < count_; ++n) cells_[used_[n]] = {};
        count_ = 0;
        while (cells_.size() < 8 * std::min<Index>(most, 4096) || cells_.size() < 2 * most)
            cells_ = Buffer<Cell>(2 * cells_.size(), Cell{});
        if (used_.size() <= most) used_.resize(most + 1);
    }

    /// Whether a key is new cannot be foreseen, so only a collision takes a branch.
    Value& operator[](int key) {
        const Index mask = cells_.size() - 1;
        Index slot = key & mask;
        while (std::min(cells_[slot].key, cells_[slot].key ^ unsigned(key + 1)) != 0)
            slot = (slot + 1) & mask;
        used_[count_] = static_cast<int>(slot);
        count_ += cells_[slot].key == 0 ? 1 : 0;
        cells_[slot].key = unsigned(key + 1);
        return cells_[slot].value;
    }

    /// Calls visit(key, sum).
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (Index n = 0; n < count_; ++n)
            visit(static_cast<int>(cells_[used_[n]].key - 1), cells_[used_[n]].value);
    }

private:
    struct Cell {
        /// One more than the key, or 0.
        unsigned key = 0;
        Value value{};
    };

    Buffer<Cell> cells_ = Buffer<Cell>(512, Cell{});
    Buffer<int> used_;
    Index count_ = 0;
};

}  // namespace eigencluster::detail
