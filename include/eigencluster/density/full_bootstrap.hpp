#pragma once

#include "../input/points.hpp"
#include "density.hpp"

namespace eigencluster {
namespace detail {

/// Berry and Sauer's estimate of the dimension.
double steepest_slope(const Points& points, const Neighbors<double>& neighbors, const Context& context);

}  // namespace detail

/// Step 2 of Berry and Sauer's Appendix A: the dimension and delta from the steepest slope of the
/// kernel's sum, and then a density that integrates to 1. The sums are exact up to 5,000 points.
template <class Scalar>
Density<Scalar> bootstrap(const Points& points, const Neighbors<Scalar>& neighbors, const Context& context);

}  // namespace eigencluster

#ifndef EIGENCLUSTER_COMPILED
#include "full_bootstrap_impl.hpp"
#endif
