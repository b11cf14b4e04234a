#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace eigencluster::detail {

/// C++20's std::bit_cast.
template <class To, class From>
To bits_as(From from) {
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
}

/// A neighbor as one number: its squared distance, with its index in place of the last 28 bits.
/// That leaves the precision of a float, and one comparison orders by distance and then by index.
struct Key {
    static constexpr std::int64_t index_bits = (std::int64_t{1} << 28) - 1;
    static constexpr double none = 0x1p1000;

    static double of(double squared, int index) {
        return bits_as<double>((bits_as<std::int64_t>(squared) & ~index_bits) | index);
    }
    static int index(double key) { return static_cast<int>(bits_as<std::int64_t>(key) & index_bits); }
    static double squared(double key) { return of(key, 0); }
};

/// Puts a key into a sorted list of `size`, unless all there are less.
inline void insert_key(double* list, std::ptrdiff_t size, double key) {
    std::ptrdiff_t slot = size - 1;
    if (key >= list[slot]) return;
    // As whole numbers they have the same order, and no branch or subnormal slows the chain.
    const auto added = bits_as<std::int64_t>(key);
    auto own = bits_as<std::int64_t>(list[slot]);
    for (; slot > 0; --slot) {
        const auto before = bits_as<std::int64_t>(list[slot - 1]);
        list[slot] = bits_as<double>(std::min(own, std::max(before, added)));
        own = before;
    }
    list[0] = bits_as<double>(std::min(own, added));
}

}  // namespace eigencluster::detail
