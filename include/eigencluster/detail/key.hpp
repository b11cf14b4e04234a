#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace eigencluster::detail {

/// A neighbor as one number: its squared distance, with its index in place of the last 28 bits.
/// That leaves the precision of a float, and one comparison orders by distance and then by index.
struct Key {
    static constexpr std::int64_t index_bits = (std::int64_t{1} << 28) - 1;
    static constexpr double none = 0x1p1000;

    static double of(double squared, int index) {
        return as<double>((as<std::int64_t>(squared) & ~index_bits) | index);
    }
    static int index(double key) { return static_cast<int>(as<std::int64_t>(key) & index_bits); }
    static double squared(double key) { return of(key, 0); }

private:
    template <class To, class From>
    static To as(From from) {
        To to;
        std::memcpy(&to, &from, sizeof to);
        return to;
    }
};

/// Puts a key into a sorted list of `size`, unless all there are less.
inline void insert_key(double* list, std::ptrdiff_t size, double key) {
    std::ptrdiff_t slot = size - 1;
    if (key >= list[slot]) return;
    // As whole numbers they have the same order, and no branch or subnormal slows the chain.
    const auto bits = [](const double& value) {
        std::int64_t result = 0;
        std::memcpy(&result, &value, sizeof result);
        return result;
    };
    const std::int64_t added = bits(key);
    std::int64_t own = bits(list[slot]);
    for (; slot > 0; --slot) {
        const std::int64_t before = bits(list[slot - 1]), kept = std::min(own, std::max(before, added));
        std::memcpy(list + slot, &kept, sizeof kept);
        own = before;
    }
    own = std::min(own, added);
    std::memcpy(list, &own, sizeof own);
}

}  // namespace eigencluster::detail
