#pragma once

#include <algorithm>
#include <array>
#include <limits>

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
    /// Queries that share each load from a panel.
    static constexpr std::size_t tile = 4;

    Panels() = default;
    Panels(const RowMatrix<Scalar>& points, Members members)
        : size_(members.size()), columns_(points.cols()), values_(padded() * columns_ + width) {
        for (Index j = 0; j < padded(); ++j) {
            const Scalar* point = points.row(members[std::min(j, size_ - 1)]).data();
            Scalar* lane = values_.data() + offset() + (j / width) * width * columns_ + j % width;
            for (Index c = 0; c < columns_; ++c) lane[c * width] = point[c];
        }
    }
    Panels(Panels&&) noexcept = default;
    Panels& operator=(Panels&&) noexcept = default;

    Index size() const { return size_; }
    Index padded() const { return (size_ + width - 1) / width * width; }

    /// Calls visit(q, j, squared distance) for row rows[q] of `queries` and the j-th packed point,
    /// wherever that distance is at most bounds[q]. `visit` may lower the bound.
    template <class Visit>
    void scan(const RowMatrix<Scalar>& queries, Members rows, Scalar* bounds, const Visit& visit) const {
        vectorized([&](auto set) EIGENCLUSTER_INLINE {
            constexpr Index step = 2 * sizeof(typename decltype(set)::template Pack<Scalar>) / sizeof(Scalar);
            for (Index j = 0; j < size_; j += step) {
                for (Index q = 0; q < rows.size(); q += Index{tile})
                    block(set, queries, rows, q, j, bounds, visit);
            }
        });
    }

private:
    /// Aligns the panels to cache lines.
    Index offset() const {
        return static_cast<Index>((0 - reinterpret_cast<std::uintptr_t>(values_.data())) % 64 /
                                  sizeof(Scalar));
    }

    template <class Set, class Visit>
    EIGENCLUSTER_INLINE void block(Set /*set*/, const RowMatrix<Scalar>& queries, Members rows, Index first,
                                   Index j, Scalar* bounds, const Visit& visit) const {
        using Pack = typename Set::template Pack<Scalar>;
        constexpr Index lanes = sizeof(Pack) / sizeof(Scalar);
        const Scalar* panel = values_.data() + offset() + (j / width) * width * columns_ + j % width;
        std::array<const Scalar*, tile> query{};
        Pack sums[2 * tile];  // NOLINT(modernize-avoid-c-arrays): std::array drops a vector's attributes
        EIGENCLUSTER_UNROLL
        for (std::size_t t = 0; t < tile; ++t) {
            query[t] = queries.row(rows[std::min(first + Index(t), rows.size() - 1)]).data();
            clear(sums[2 * t]);
            clear(sums[2 * t + 1]);
        }
        for (Index c = 0; c < columns_; ++c, panel += width) {
            Pack left, right;
            load(left, panel);
            load(right, panel + lanes);
            EIGENCLUSTER_UNROLL
            for (std::size_t t = 0; t < tile; ++t) {
                const Pack to_left = left - query[t][c], to_right = right - query[t][c];
                sums[2 * t] += to_left * to_left;
                sums[2 * t + 1] += to_right * to_right;
            }
        }
        std::array<Scalar, 2 * tile * lanes> squared;
        EIGENCLUSTER_UNROLL
        for (std::size_t t = 0; t < 2 * tile; ++t) store(squared.data() + t * lanes, sums[t]);

        for (Index t = 0; t < 2 * std::min(Index{tile}, rows.size() - first); ++t) {
            const Index q = first + t / 2, start = j + t % 2 * lanes;
            const Scalar* values = squared.data() + t * lanes;
            Pack pack;
            load(pack, values);
            for (unsigned within = Set::at_most(pack, bounds[q]); within != 0; within &= within - 1) {
                const int lane = lowest_bit(within);
                if (start + lane < size_) visit(q, start + lane, values[lane]);
            }
        }
    }

    Index size_ = 0, columns_ = 0;
    Buffer<Scalar> values_;
};

}  // namespace eigencluster::detail
