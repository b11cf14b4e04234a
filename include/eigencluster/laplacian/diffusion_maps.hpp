#pragma once

#include "problem.hpp"

namespace eigencluster {

/// Coifman and Lafon's: the random walk on D^-alpha W D^-alpha.
struct DiffusionMaps {
    /// 1 removes the sampling density, and 0 keeps it whole.
    double alpha = 1;

    void check() const { detail::require_power(alpha, "alpha"); }

    template <class Scalar>
    Problem<Scalar> operator()(Graph<Scalar> graph, const Context& context) const {
        check();
        const Buffer<Scalar> factor = detail::relative_power(detail::log_degrees(graph, context), -alpha);
        return reweigh(std::move(graph), factor, context);
    }
};

}  // namespace eigencluster
