#pragma once

#include "../detail/buffer.hpp"
#include "../detail/simd.hpp"

namespace eigencluster::detail {

inline constexpr Index block_width = 32;

using BlockRows = Eigen::Matrix<double, Eigen::Dynamic, block_width, Eigen::RowMajor>;

/// sum += left * right, on the processor's widest registers, which Eigen has only under -march. `left` has an
/// even number of rows.
template <class Left>
void add_product(BlockRows& sum, const Left& left, const BlockRows& right) {
    vectorized([&](auto set) EIGENCLUSTER_INLINE {
        using Pack = typename decltype(set)::template Pack<double>;
        constexpr Index lanes = sizeof(Pack) / sizeof(double), packs = 4;
        for (Index i = 0; i < left.rows(); i += 2) {
            for (Index c = 0; c < block_width; c += packs * lanes) {
                Pack sums[2 * packs],
                    value;  // NOLINT(modernize-avoid-c-arrays): std::array drops a vector's attributes
                const auto place = [&](Index s) {
                    return sum.data() + (i + s % 2) * block_width + c + s / 2 * lanes;
                };
                EIGENCLUSTER_UNROLL
                for (Index s = 0; s < 2 * packs; ++s) load(sums[s], place(s));
                for (Index d = 0; d < right.rows(); ++d) {
                    EIGENCLUSTER_UNROLL
                    for (Index p = 0; p < packs; ++p) {
                        load(value, right.data() + d * block_width + c + p * lanes);
                        sums[2 * p] += value * left.coeff(i, d);
                        sums[2 * p + 1] += value * left.coeff(i + 1, d);
                    }
                }
                EIGENCLUSTER_UNROLL
                for (Index s = 0; s < 2 * packs; ++s) store(place(s), sums[s]);
            }
        }
    });
}

}  // namespace eigencluster::detail
