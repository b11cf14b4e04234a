#pragma once

#include <algorithm>
#include <array>
#include <bitset>

#include "buffer.hpp"
#include "simd.hpp"

namespace eigencluster::detail {

/// Sorts distinct keys that are not subnormal. A few are placed by counting the lesser ones, which takes no
/// branch that could be guessed wrong.
inline void sort_keys(Buffer<double>& keys) {
    constexpr Index most_counted = 64;
    if (keys.size() > most_counted) return std::sort(keys.begin(), keys.end());
    std::array<double, most_counted> given;
    std::fill(std::copy(keys.begin(), keys.end(), given.begin()), given.end(), Key::none);
    vectorized([&](auto set) EIGENCLUSTER_INLINE {
        using Set = decltype(set);
        typename Set::template Pack<double> pack;
        constexpr Index lanes = sizeof(pack) / sizeof(double);
        for (Index i = 0; i < keys.size(); ++i) {
            std::uint64_t lesser = 0;
            for (Index j = 0; j < keys.size(); j += lanes) {
                load(pack, given.data() + j);
                lesser |= std::uint64_t{Set::at_most(pack, given.data()[i])} << j;
            }
            keys[static_cast<Index>(std::bitset<most_counted>(lesser).count()) - 1] = given.data()[i];
        }
    });
}

}  // namespace eigencluster::detail
