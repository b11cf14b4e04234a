#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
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
Problem<Scalar> reweigh(Graph<Scalar> graph, const Buffer<Scalar>& factor, const Context& context) {
    Problem<Scalar> problem{std::move(graph), {}};
    Graph<Scalar>& scaled = problem.graph;
    const Edges<Scalar>& edges = *scaled.edges;
    problem.mass.resize(edges.size());
    context.for_each(edges.size(), Context::light, [&](int i) {
        if (!factor.empty()) {
            scaled.self[i] *= factor[i] * factor[i];
            for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e)
                scaled.weight[e] *= factor[i] * factor[edges.target[e]];
        }
        const double sum = scaled.row_sum(i);
        problem.mass[i] = sum > 0 ? sum : 1;  // A node without any weight is a component all the same.
    });
    return problem;
}

namespace detail {

/// exp(power (x - mean x)), within a range that keeps products of weights in a `Scalar`.
/// A common factor scales W and m alike, and so changes no eigenpair.
template <class Scalar>
Buffer<Scalar> relative_power(Buffer<Scalar> logs, double power) {
    constexpr Scalar limit = std::is_same_v<Scalar, float> ? 16 : 150;
    const auto mean = static_cast<Scalar>(mean_of(logs));
    logs.array() = (static_cast<Scalar>(power) * (logs.array() - mean)).max(-limit).min(limit).exp();
    return logs;
}

/// ln of the row sum of one point among each node's copies.
template <class Scalar>
Buffer<Scalar> log_degrees(const Graph<Scalar>& graph, const Context& context) {
    Buffer<Scalar> logs(graph.size());
    context.for_each(graph.size(), Context::light, [&](int i) {
        const double degree = graph.row_sum(i) / graph.edges->copies[i];
        logs[i] = static_cast<Scalar>(degree > 0 ? std::log(degree) : 0);
    });
    return logs;
}

}  // namespace detail
}  // namespace eigencluster
