#pragma once

#include <utility>

#include "../kernel/graph.hpp"

namespace eigencluster {

/// Every Laplacian is weights W and a positive mass m, in (diag(W 1) - W) v = lambda diag(m) v.
/// So one solver serves all, and the null vectors are the indicators of the components.
template <class Scalar>
struct Problem {
    Graph<Scalar> graph;
    Eigen::VectorXd mass;
    /// Whether `eigenmap` gives sqrt(m) v, the eigenvectors of the symmetric matrix, in place of v.
    bool symmetric = false;

    Index size() const { return graph.size(); }
};

/// Multiplies each W_ij by factor_i factor_j, if there are factors, and takes the row sums as the mass.
template <class Scalar>
Problem<Scalar> reweigh(Graph<Scalar> graph, const Buffer<Scalar>& factor, const Context& context);

namespace detail {

/// A coarse problem has no bandwidths, and a solve needs none.
template <class Scalar>
void check_sizes(const Problem<Scalar>& problem) {
    check_sizes(problem.graph.edges);
    require_size(problem.graph.weight.size(), problem.graph.edges->target.size(), "Graph::weight");
    require_size(problem.mass.size(), problem.size(), "Problem::mass");
}

/// exp(power (x - mean x)), within a range that keeps products of weights in a `Scalar`.
/// A common factor scales W and m alike, and so changes no eigenpair.
template <class Scalar>
Buffer<Scalar> relative_power(Buffer<Scalar> logs, double power);

/// ln of the row sum of one point among each node's copies.
template <class Scalar>
Buffer<Scalar> log_degrees(const Graph<Scalar>& graph, const Context& context);

}  // namespace detail
}  // namespace eigencluster

#ifndef EIGENCLUSTER_COMPILED
#include "problem_impl.hpp"
#endif
