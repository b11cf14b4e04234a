#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

// Under -ffast-math the compiler takes every number for finite: std::isfinite is then always true, and a
// comparison with NaN or infinity can go either way. So these read the bits, and the library uses
// `unbounded` where infinity would be natural.

namespace eigencluster::detail {

template <class Real>
inline constexpr Real unbounded = std::numeric_limits<Real>::max();

/// The bits of a number without its sign. They order numbers by magnitude, then infinity, then NaN.
template <class Real>
auto magnitude_bits(const Real& value) {
    using Bits = std::conditional_t<std::is_same_v<Real, float>, std::int32_t, std::int64_t>;
    static_assert(std::numeric_limits<Real>::is_iec559 && sizeof(Bits) == sizeof(Real));
    Bits bits;
    std::memcpy(&bits, &value, sizeof bits);
    return bits & std::numeric_limits<Bits>::max();
}

/// Positive for NaN, zero for infinity and negative for the rest.
template <class Real>
auto past_infinity(const Real& value) {
    const volatile auto bits = magnitude_bits(value);  // Or the compiler could see what is being asked.
    return bits - magnitude_bits(unbounded<Real>) - 1;
}

template <class Real>
bool is_finite(const Real& value) {
    return past_infinity(value) < 0;
}

template <class Real>
bool is_nan(const Real& value) {
    return past_infinity(value) > 0;
}

inline void set_to_infinity(double& value) {
    const volatile std::int64_t largest = magnitude_bits(unbounded<double>);
    const std::int64_t next = largest + 1;
    std::memcpy(&value, &next, sizeof value);
}

template <class Real>
bool all_finite(const Real* values, std::ptrdiff_t count) {
    decltype(magnitude_bits(*values)) signs = 0;
    for (std::ptrdiff_t i = 0; i < count; ++i)
        signs |= magnitude_bits(unbounded<Real>) - magnitude_bits(values[i]);
    return signs >= 0;
}

}  // namespace eigencluster::detail
