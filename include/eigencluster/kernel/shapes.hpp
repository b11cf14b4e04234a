#pragma once

#include <cmath>
#include <functional>
#include <limits>
#include <type_traits>

#include "../detail/buffer.hpp"
#include "../detail/finite.hpp"
#include "../error.hpp"

namespace eigencluster {

// A shape is a function h of a scaled, squared length: positive at 0, never rising, and falling to 0.

/// h(x) = exp(-x / 4). The 4 makes the Laplacian's eigenvalues those of the manifold.
struct Exponential {
    double operator()(double x) const { return std::exp(-x / 4); }
};

/// h(x) = 1 for x < 1, and 0 from there on.
struct Cutoff {
    double operator()(double x) const { return x < 1 ? 1 : 0; }
};

namespace detail {

/// The scaled length at which a shape has fallen to `share` of its peak.
template <class Shape>
double falls_to(const Shape& shape, double share) {
    static_assert(std::is_invocable_r_v<double, const Shape&, double>,
                  "a Shape needs: double operator()(double scaled_squared_length) const");
    const double peak = shape(0.0);
    require(is_finite(peak) && peak > 0, "the kernel's shape must be positive at 0, but is ", peak);
    double low = 0, high = 0x1p30;
    for (int step = 0; step < 90; ++step) {
        const double middle = (low + high) / 2;
        (shape(middle * middle) > share * peak ? low : high) = middle;
    }
    return high;
}

template <class Shape, class Scalar>
Buffer<Scalar> evaluate(const Shape& shape, Buffer<Scalar> x) {
    for (Scalar& value : x) value = static_cast<Scalar>(shape(static_cast<double>(value)));
    return x;
}

template <class Scalar>
Buffer<Scalar> evaluate(const Exponential& /*shape*/, Buffer<Scalar> x) {
    x.array() = (x.array().min(Scalar{200}) * Scalar{-0.25}).exp();  // The bound is past the reach.
    return x;
}

/// All that the weighing needs of a shape, so that it is compiled once for all of them.
template <class Scalar>
struct MeasuredShape {
    /// The scaled length at which it has fallen to e^-4.
    double width;
    /// Where a weight is lost in rounding: 1 for `Cutoff`, and 12 for `Exponential`.
    double reach;
    double peak;
    std::function<Buffer<Scalar>(Buffer<Scalar>)> values_at;

    /// Keeps a reference to the shape.
    template <class Shape>
    explicit MeasuredShape(const Shape& shape)
        : width(falls_to(shape, std::exp(-4.0))),
          reach(falls_to(shape, std::numeric_limits<double>::epsilon())),
          peak(shape(0.0)),
          values_at([&shape](Buffer<Scalar> x) { return evaluate(shape, std::move(x)); }) {}
};

}  // namespace detail
}  // namespace eigencluster
