#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <unordered_map>

#include "buffer.hpp"

namespace eigencluster::detail {

inline Buffer<int> iota(Index count) {
    Buffer<int> values(count);
    std::iota(values.begin(), values.end(), 0);
    return values;
}

/// At most `most` of the numbers below `count`, evenly spaced. Points lie in a local order that does
/// not depend on the input's, so this is a stratified and repeatable sample of them.
inline Buffer<int> spaced(Index count, Index most) {
    Buffer<int> chosen(std::min(count, most));
    for (Index i = 0; i < chosen.size(); ++i) {
        chosen[i] = static_cast<int>((2 * std::int64_t{i} + 1) * count / (2 * std::int64_t{chosen.size()}));
    }
    return chosen;
}

/// A row of -1 gives zeros.
template <class Matrix>
Matrix rows_of(const Matrix& matrix, const Buffer<int>& rows) {
    Matrix chosen(rows.size(), matrix.cols());
    for (Index i = 0; i < rows.size(); ++i) {
        if (rows[i] < 0) {
            chosen.row(i).setZero();
        } else {
            chosen.row(i) = matrix.row(rows[i]);
        }
    }
    return chosen;
}

/// The numbers below `count` by rising key, ties by number.
template <class Key>
Buffer<int> sorted_by(Index count, const Key& key) {
    Buffer<std::pair<double, int>> keyed(count);
    for (int i = 0; i < count; ++i) keyed[i] = {static_cast<double>(key(i)), i};
    std::sort(keyed.begin(), keyed.end());
    Buffer<int> order(count);
    for (int i = 0; i < count; ++i) order[i] = keyed[i].second;
    return order;
}

template <class Scalar>
double mean_of(const Buffer<Scalar>& values) {
    return values.array().template cast<double>().mean();
}

inline double quantile(Buffer<double> values, double share) {
    const auto place = values.begin() + std::min(values.size() - 1, Index(share * double(values.size())));
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

/// The median of value(i) over a sample of the numbers below `count`.
template <class Value>
double typical(Index count, const Value& value) {
    Buffer<double> sample;
    for (const int i : spaced(count, 2048)) sample.push_back(static_cast<double>(value(i)));
    return quantile(std::move(sample), 0.5);
}

/// A repeatable number in (-1, 1) for each key, the same with every standard library.
inline double noise(std::int64_t key) {
    std::uint64_t bits = (static_cast<std::uint64_t>(key) + 1) * 0x9E3779B97F4A7C15U;
    for (int round = 0; round < 2; ++round) bits = (bits ^ (bits >> 31)) * 0xD6E8FEB86659FD93U;
    return (static_cast<double>(bits >> 12) + 0.5) * 0x1p-51 - 1;
}

/// A run of items, for range loops.
struct Members {
    const int *first, *last;
    const int* begin() const { return first; }
    const int* end() const { return last; }
    Index size() const { return last - first; }
    int operator[](Index i) const { return first[i]; }
};

inline Members all_of(const Buffer<int>& items) { return {items.data(), items.data() + items.size()}; }

/// Assigns each item to one of `count` groups.
struct Partition {
    Buffer<int> group;
    int count = 0;
};

/// values[i], where an i of -1 stands for none and gives -1.
inline int at_or_none(const Buffer<int>& values, int i) { return i < 0 ? -1 : values[i]; }

/// Numbers the distinct values of key(i) in the order in which they come.
template <class Key>
Partition by_key(Index count, const Key& key) {
    std::unordered_map<std::int64_t, int> numbers;
    Partition parts{Buffer<int>(count)};
    for (int i = 0; i < count; ++i)
        parts.group[i] = numbers.try_emplace(key(i), static_cast<int>(numbers.size())).first->second;
    parts.count = static_cast<int>(numbers.size());
    return parts;
}

inline std::int64_t pair_key(int first, int second) {
    return std::int64_t{first} * (std::int64_t{1} << 32) + second;
}

/// The partition of items that each go with their `parent` among those of a coarser one.
inline Partition lifted(const Partition& coarse, Buffer<int> parent) {
    for (int& item : parent) item = coarse.group[item];
    return {std::move(parent), coarse.count};
}

/// The items in the smallest group.
inline double smallest(const Partition& parts) {
    Buffer<double> sizes(parts.count, 0);
    for (const int group : parts.group) sizes[group] += 1;
    return sizes.array().minCoeff();
}

/// The items of each group of a partition, in rising order.
class Buckets {
public:
    explicit Buckets(const Partition& parts) : start_(parts.count + 2, 0), items_(parts.group.size()) {
        for (const int group : parts.group) ++start_[group + 2];
        std::partial_sum(start_.begin(), start_.end(), start_.begin());
        for (int i = 0; i < items_.size(); ++i) items_[start_[parts.group[i] + 1]++] = i;
    }
    Members operator[](Index group) const {
        return {items_.data() + start_[group], items_.data() + start_[group + 1]};
    }

    int count() const { return static_cast<int>(start_.size()) - 2; }

    /// One group after another.
    Members all() const { return all_of(items_); }

    /// Each item's rank within its group.
    Buffer<int> places() const {
        Buffer<int> place(items_.size());
        for (Index group = 0; group + 2 < start_.size(); ++group) {
            for (int i = start_[group]; i < start_[group + 1]; ++i) place[items_[i]] = i - start_[group];
        }
        return place;
    }

private:
    Buffer<int> start_, items_;
};

}  // namespace eigencluster::detail
