#pragma once

#include "../laplacian/problem.hpp"
#include "spectrum.hpp"

namespace eigencluster {

/// The `count` least eigenpairs, repeated eigenvalues included, each with its residual checked.
/// Each component is solved alone, so its indicator is an exact null vector.
template <class Scalar>
Spectrum solve(const Problem<Scalar>& problem, Index count, const Context& context);

}  // namespace eigencluster

#ifndef EIGENCLUSTER_COMPILED
#include "solve_impl.hpp"
#endif
