#pragma once

#include "../input/points.hpp"
#include "neighbors.hpp"

namespace eigencluster {

/// Finds each point's neighbors, and joins separate components by short bridges so that the graph
/// knows which are nearest. `Scalar` is the precision of the stored lengths.
template <class Scalar = float>
Neighbors<Scalar> find_neighbors(const Points& points, const Context& context);

}  // namespace eigencluster

#ifndef EIGENCLUSTER_COMPILED
#include "find_neighbors_impl.hpp"
#endif
