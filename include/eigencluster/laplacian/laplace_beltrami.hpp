#pragma once

#include <algorithm>

#include "problem.hpp"

namespace eigencluster {

/// Berry and Sauer's Theorem 3.1. With beta = -1/2 and the default alpha, its eigenvalues approach those
/// of the manifold, however unevenly that was sampled.
struct LaplaceBeltrami {
    /// The power of the density that is divided out. Empty: 1/2 - dimension / 4.
    std::optional<double> alpha{};

    void check() const { detail::require_power(alpha, "alpha"); }

    template <class Scalar>
    Problem<Scalar> operator()(Graph<Scalar> graph, const Context& context) const {
        const double power = alpha.value_or(0.5 - graph.dimension / 4);
        check();
        Buffer<Scalar> logs = detail::log_degrees(graph, context);
        logs.array() -= static_cast<Scalar>(graph.dimension) * graph.bandwidth.array().log();
        Problem<Scalar> problem =
            reweigh(std::move(graph), detail::relative_power(std::move(logs), -power), context);
        const double unit =
            std::clamp(problem.graph.unit, 1e-60, 1e60);  // Beyond that the masses could overflow.
        problem.mass.array() *= (unit * problem.graph.bandwidth.array().template cast<double>()).square();
        return problem;
    }
};

}  // namespace eigencluster
