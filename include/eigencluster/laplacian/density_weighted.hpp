#pragma once

#include "problem.hpp"

namespace eigencluster {

/// Weakens the edges of sparse points, which deepens the valleys between clusters. The weights are those
/// of `LaplaceBeltrami` with a negative alpha, and the mass is their row sums.
struct DensityWeighted {
    /// Each end multiplies a weight by its bandwidth to minus this power.
    double power = 1.5;

    void check() const { detail::require_power(power, "power"); }

    template <class Scalar>
    Problem<Scalar> operator()(Graph<Scalar> graph, const Context& context) const {
        check();
        detail::check_sizes(graph);
        Buffer<Scalar> logs(graph.size());
        logs.array() = graph.bandwidth.array().log();
        return reweigh(std::move(graph), detail::relative_power(std::move(logs), -power), context);
    }
};

}  // namespace eigencluster
