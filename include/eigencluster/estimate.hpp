#pragma once

#include <type_traits>

#include "density/full_bootstrap.hpp"
#include "neighbors/find_neighbors.hpp"
#include "spectral_clusterer.hpp"
#include "spectrum/solve.hpp"

namespace eigencluster {
namespace detail {

/// The distinct points of an input, with neighbors in the precision that the policies can take.
template <class Scalar>
struct Sample {
    Points points;
    Neighbors<Scalar> neighbors;

    template <class Input>
    Sample(const Input& input, const Context& context)
        : points(eigencluster::make_points(input, context)),
          neighbors(find_neighbors<Scalar>(points, context)) {}
};

}  // namespace detail

/// The intrinsic dimension, by Berry and Sauer's steepest slope. It reads low above about 3.
template <class Input>
double estimate_dimension(const Input& points, Options options = {}) {
    options.dimension.reset();
    const Context context(std::move(options));
    const detail::Sample<double> sample(points, context);
    return detail::steepest_slope(sample.points, sample.neighbors, context);
}

/// The sampling density at each row, per unit of volume in the intrinsic dimension.
template <class Input>
Eigen::VectorXd estimate_density(const Input& points, Options options = {}) {
    const Context context(std::move(options));
    const detail::Sample<double> sample(points, context);
    const Density<double> density = bootstrap(sample.points, sample.neighbors, context);
    const Eigen::VectorXd values =
        (density.log_density.array() - density.dimension * std::log(sample.neighbors.unit)).min(700).exp();
    return detail::rows_of(values, sample.points.of_row);
}

/// The `count` least eigenpairs of the Laplacian that a clusterer builds on the points themselves, the
/// constant vector included, with a row for each input row. Nothing is coarsened.
template <class Input, class Kernel = VariableBandwidth<>, class Laplacian = DensityWeighted,
          class Unmixer = LuPivot>
Spectrum eigenmap(const Input& points, Index count,
                  const SpectralClusterer<Kernel, Laplacian, Unmixer>& clusterer = {}) {
    constexpr bool takes_double = std::is_invocable_v<const Kernel&, const Neighbors<double>&,
                                                      const Density<double>&, const Context&> &&
                                  std::is_invocable_v<const Laplacian&, Graph<double>, const Context&>;
    const Context context(clusterer.options);
    const Options& options = context.options;
    const detail::Sample<std::conditional_t<takes_double, double, float>> sample(points, context);
    const auto density =
        options.full_density || detail::epsilon_is_given(clusterer.kernel)
            ? bootstrap(sample.points, sample.neighbors, context)
            : bootstrap(sample.neighbors, options.dimension.value_or(local_dimension(sample.neighbors)),
                        context);
    const auto problem = detail::call_laplacian(
        clusterer.laplacian, detail::call_kernel(clusterer.kernel, sample.neighbors, density, context),
        context);
    Spectrum spectrum = solve(problem, count, context);
    if (problem.symmetric)
        spectrum.vectors.array().colwise() *= (problem.mass.array() / spectrum.copies.array()).sqrt();
    const Buffer<int>& rows = sample.points.of_row;
    return {spectrum.values, detail::rows_of(spectrum.vectors, rows), Eigen::VectorXd::Ones(rows.size())};
}

}  // namespace eigencluster
