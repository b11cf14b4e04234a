#pragma once

#include <algorithm>
#include <cmath>

#include "../context.hpp"
#include "../input/frame.hpp"
#include "../neighbors/neighbors.hpp"

namespace eigencluster {

/// Lengths here are the stored ones of `Neighbors`.
template <class Scalar>
struct Density {
    /// ln q. With many dimensions q itself would overflow.
    Buffer<Scalar> log_density;
    /// The RMS distance to the nearest few points.
    Buffer<Scalar> radius;
    /// Intrinsic dimension, d.
    double dimension = 1;
    /// The scale of the kernel that was summed, in units of sqrt(k) radius.
    double delta = 0;
};

namespace detail {

template <class Scalar>
void check_sizes(const Neighbors<Scalar>& neighbors, const Density<Scalar>& density) {
    check_sizes(neighbors);
    require_size(density.radius.size(), neighbors.size(), "Density::radius");
}

inline constexpr int usual_density_neighbors = 16;

template <class Scalar>
Index density_neighbor_count(const Neighbors<Scalar>& neighbors, const Options& options) {
    return std::max<Index>(
        1, std::min<Index>(neighbors.listed, options.density_neighbors.value_or(usual_density_neighbors)));
}

/// The RMS distance to the `k` nearest. Copies count where it is known how far apart they may be.
template <class Scalar>
double rms_radius(const Neighbors<Scalar>& neighbors, Index i, Index k) {
    const Edges<Scalar>& edges = *neighbors.edges;
    const Index first = edges.start[i], count = std::min(k, edges.start[i + 1] - first);
    if (count == 0) return 1;
    double sum = 0;
    for (Index e = first; e < first + count; ++e) sum += double{edges.length[e]} * edges.length[e];
    const double distinct = std::sqrt(sum / static_cast<double>(count));
    if (edges.resolution == 0) return distinct;

    double missing = static_cast<double>(k) - std::max(0.0F, edges.copies[i] - 1);
    sum = 0;
    for (Index e = first; e < first + count && missing > 0; ++e) {
        sum += std::min<double>(missing, edges.copies[edges.target[e]]) * edges.length[e] * edges.length[e];
        missing -= edges.copies[edges.target[e]];
    }
    // However many copies a cell of a grid has, its kernel has to reach the adjacent cells.
    return std::min(distinct, std::max(std::sqrt(sum / static_cast<double>(k)), 1.5 * edges.resolution));
}

template <class Scalar>
Buffer<Scalar> rms_radii(const Neighbors<Scalar>& neighbors, Index k, const Context& context) {
    Buffer<Scalar> radius(neighbors.size());
    context.for_each(radius.size(), Context::light,
                     [&](int i) { radius[i] = static_cast<Scalar>(rms_radius(neighbors, i, k)); });
    return radius;
}

/// length^2 / (scale_i scale_j) for the edges of the nodes from `begin` to `end`.
template <class Scalar>
Buffer<Scalar> scaled_squares(const Edges<Scalar>& edges, const Buffer<Scalar>& scale, Index begin,
                              Index end) {
    const Index first = edges.start[begin];
    Buffer<Scalar> own(edges.start[end] - first), other(own.size());
    for (Index i = begin; i < end; ++i) {
        for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e) {
            own[e - first] = scale[i];
            other[e - first] = scale[edges.target[e]];
        }
    }
    // Two quotients, since a product of two lengths can leave a float's range. In one expression,
    // -ffast-math would make that product after all. It also turns a quotient that overflows into NaN.
    constexpr Scalar least_share = 0x1p-60F;
    const auto lengths = edges.length.array().segment(first, own.size());
    own.array() = lengths / own.array().max(least_share * lengths);
    other.array() = lengths / other.array().max(least_share * lengths);
    own.array() *= other.array();
    return own;
}

}  // namespace detail

/// Levina and Bickel's estimate of the dimension, from how the distance to the j-th neighbor grows.
template <class Scalar>
double local_dimension(const Neighbors<Scalar>& neighbors) {
    detail::check_sizes(neighbors);
    const Edges<Scalar>& edges = *neighbors.edges;
    const double inverse = detail::typical(edges.size(), [&](int i) {
        const Index k = std::min(
            {neighbors.listed, Index{detail::usual_density_neighbors}, edges.start[i + 1] - edges.start[i]});
        if (k < 3) return 1.0;
        const auto lengths = edges.length.array().segment(edges.start[i], k);
        return std::log(double{lengths[k - 1]}) - double{lengths.head(k - 1).log().mean()};
    });
    return std::clamp(1 / std::max(inverse, 1e-3), 1.0, std::max(1.0, neighbors.columns));
}

/// The density from each point's neighbors alone: step 2 of Berry and Sauer's Appendix A with a kernel
/// narrow enough to fit inside the lists. It takes linear time, and needs no coordinates.
template <class Scalar>
Density<Scalar> bootstrap(const Neighbors<Scalar>& neighbors, double intrinsic_dimension,
                          const Context& context) {
    detail::check_sizes(neighbors);
    detail::require_positive(intrinsic_dimension, "the dimension");
    const Edges<Scalar>& edges = *neighbors.edges;
    const Index size = edges.size(), k = detail::density_neighbor_count(neighbors, context.options);
    Density<Scalar> density{Buffer<Scalar>(size), detail::rms_radii(neighbors, k, context),
                            intrinsic_dimension, 0.5 / std::sqrt(static_cast<double>(k))};
    const auto dimension = static_cast<Scalar>(density.dimension);
    const auto constant = static_cast<Scalar>(density.dimension / 2 * std::log(detail::pi) +
                                              std::log(static_cast<double>(size)));
    context.for_blocks(size, Context::light / 4, [&](Index begin, Index end) {
        const Index first = edges.start[begin];
        Buffer<Scalar> terms = detail::scaled_squares(edges, density.radius, begin, end);
        terms.array() = (-terms.array().min(Scalar{60})).exp();
        auto sums = density.log_density.array().segment(begin, end - begin);
        for (Index i = begin; i < end; ++i) {
            sums[i - begin] =
                1 + terms.array().segment(edges.start[i] - first, edges.start[i + 1] - edges.start[i]).sum();
        }
        sums = sums.log() - dimension * density.radius.array().segment(begin, end - begin).log() - constant;
    });
    return density;
}

}  // namespace eigencluster
