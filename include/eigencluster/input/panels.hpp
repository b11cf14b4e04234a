#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <limits>

#include "../detail/finite.hpp"
#include "../detail/sequences.hpp"
#include "../detail/simd.hpp"

namespace eigencluster::detail {

/// Points packed for blocked distances: the loop of a matrix product, but on differences. The
/// usual |x|^2 + |y|^2 - 2 x.y would cancel to noise wherever points lie far from the origin.
template <class Scalar>
class Panels {
public:
    /// Points per panel: two of the widest registers.
    static constexpr Index width = 128 / sizeof(Scalar);

    Panels() = default;
    Panels(const RowMatrix<Scalar>& points, Members members)
        : columns_(points.cols()), values_(((members.size() + width - 1) / width * columns_ + 1) * width) {
        members_.assign(members.begin(), members.end());
        Scalar* lane = values_.data() + offset();
        for (Index first = 0; first < size(); first += width) {
            std::array<const Scalar*, width> rows{};
            for (Index j = 0; j < width; ++j)
                rows.data()[j] = points.row(members[std::min(first + j, size() - 1)]).data();
            for (Index c = 0; c < columns_; ++c) {
                for (const Scalar* row : rows) *lane++ = row[c];
            }
        }
    }
    Panels(Panels&&) noexcept = default;
    Panels& operator=(Panels&&) noexcept = default;

    Index size() const { return members_.size(); }

    /// Calls visit(q, point, squared distance) for row rows[q] of `queries` and each packed point,
    /// wherever that distance is at most bounds[q]. `visit` may lower the bound.
    template <class Visit>
    void scan(const RowMatrix<Scalar>& queries, Members rows, Scalar* bounds, const Visit& visit) const {
        vectorized([&](auto set) EIGENCLUSTER_INLINE {
            using Set = decltype(set);
            constexpr Index bytes = sizeof(typename Set::template Pack<Scalar>),
                            step = 2 * bytes / sizeof(Scalar);
            // Queries that share each load from a panel. The widest registers are also the most.
            constexpr Index tile = bytes == 64 ? 8 : 4;
            // So many queries stay in the cache while the panels pass.
            constexpr Index run = 32;
            for (Index first = 0; first < rows.size(); first += run) {
                for (Index q = first + run; q < std::min(first + 2 * run, rows.size()); ++q)
                    EIGENCLUSTER_PREFETCH(queries.row(rows[q]).data());
                for (Index j = 0; j < size(); j += step) {
                    for (Index q = first; q < std::min(first + run, rows.size()); q += tile)
                        block<Set, tile>(queries, rows, q, j, bounds, visit);
                }
            }
        });
    }

    /// Offers the packed points to the sorted lists of some queries, which have a row of `lists` each. With
    /// `skips_self`, the queries are the points. With `busy`, other threads may offer to the same lists.
    void offer(const RowMatrix<Scalar>& queries, Members rows, bool skips_self, RowMatrix<double>& lists,
               std::atomic<bool>* busy = nullptr) const {
        const Index k = lists.cols();
        // Gives the list's new bound.
        const auto put = [&](int row, double key) {
            while (busy != nullptr && busy[row].exchange(true, std::memory_order_acquire)) continue;
            insert_key(lists.row(row).data(), k, key);
            const double last = lists(row, k - 1);
            if (busy != nullptr) busy[row].store(false, std::memory_order_release);
            return last == Key::none ? unbounded<Scalar> : static_cast<Scalar>(last * (1 + 1e-6));
        };
        Buffer<Scalar> bounds(rows.size());
        for (Index q = 0; q < rows.size(); ++q) {
            EIGENCLUSTER_PREFETCH(&lists(rows[std::min(q + 16, rows.size() - 1)], k - 1));
            bounds[q] = put(rows[q], Key::none);
        }
        scan(queries, rows, bounds.data(), [&](Index q, int point, Scalar squared) {
            if (!skips_self || point != rows[q]) bounds[q] = put(rows[q], Key::of(squared, point));
        });
    }

private:
    /// Aligns the panels to cache lines.
    Index offset() const {
        return static_cast<Index>((0 - reinterpret_cast<std::uintptr_t>(values_.data())) % 64 /
                                  sizeof(Scalar));
    }

    template <class Set, std::size_t Tile, class Visit>
    EIGENCLUSTER_INLINE void block(const RowMatrix<Scalar>& queries, Members rows, Index first, Index j,
                                   Scalar* bounds, const Visit& visit) const {
        using Pack = typename Set::template Pack<Scalar>;
        constexpr Index lanes = sizeof(Pack) / sizeof(Scalar);
        const Scalar* panel = values_.data() + offset() + (j / width) * width * columns_ + j % width;
        std::array<const Scalar*, Tile> query{};
        Pack sums[2 * Tile];  // NOLINT(modernize-avoid-c-arrays): std::array drops a vector's attributes
        EIGENCLUSTER_UNROLL
        for (std::size_t t = 0; t < Tile; ++t) {
            query[t] = queries.row(rows[std::min(first + Index(t), rows.size() - 1)]).data();
            clear(sums[2 * t]);
            clear(sums[2 * t + 1]);
        }
        for (Index c = 0; c < columns_; ++c, panel += width) {
            Pack left, right;
            load(left, panel);
            load(right, panel + lanes);
            EIGENCLUSTER_UNROLL
            for (std::size_t t = 0; t < Tile; ++t) {
                const Pack to_left = left - query[t][c], to_right = right - query[t][c];
                sums[2 * t] += to_left * to_left;
                sums[2 * t + 1] += to_right * to_right;
            }
        }
        // Few distances are within their bounds, so bits gather the tests, and only those that pass take a
        // branch.
        std::array<Scalar, 2 * Tile * lanes> squared;
        std::array<unsigned, Tile> within{};
        unsigned any = 0;
        EIGENCLUSTER_UNROLL
        for (std::size_t t = 0; t < Tile; ++t) {
            const Scalar bound = bounds[std::min(first + Index(t), rows.size() - 1)];
            store(squared.data() + 2 * t * lanes, sums[2 * t]);
            store(squared.data() + (2 * t + 1) * lanes, sums[2 * t + 1]);
            within[t] = Set::at_most(sums[2 * t], bound) | Set::at_most(sums[2 * t + 1], bound) << lanes;
            any |= (within[t] != 0 && first + Index(t) < rows.size() ? 1U : 0U) << t;
        }
        for (; any != 0; any &= any - 1) {
            const Index t = lowest_bit(any);
            for (unsigned bits = within.data()[t]; bits != 0; bits &= bits - 1) {
                const int lane = lowest_bit(bits);
                const Scalar value = squared.data()[2 * t * lanes + lane];
                if (j + lane < size() && value <= bounds[first + t])
                    visit(first + t, members_[j + lane], value);
            }
        }
    }

    Buffer<int> members_;
    Index columns_ = 0;
    Buffer<Scalar> values_;
};

}  // namespace eigencluster::detail
