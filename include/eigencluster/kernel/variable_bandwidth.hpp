#pragma once

#include "graph.hpp"

namespace eigencluster {

/// Weights an edge by its length relative to the density at its two ends: rho = q^beta.
template <class Shape = Exponential>
struct VariableBandwidth {
    /// Global scale. Empty: chosen from the data.
    std::optional<double> epsilon{};
    /// Bandwidth is density to this power. Empty: -1 / dimension.
    std::optional<double> beta{};
    Shape shape{};

    void check() const {
        detail::require_positive(epsilon, "epsilon");
        detail::require_power(beta, "beta");
    }

    template <class Scalar>
    Graph<Scalar> operator()(const Neighbors<Scalar>& neighbors, const Density<Scalar>& density,
                             const Context& context) const {
        const double power = beta.value_or(-1 / density.dimension);
        check();
        detail::check_sizes(neighbors);
        detail::require_size(density.log_density.size(), neighbors.size(), "Density::log_density");
        Buffer<Scalar> log_rho(neighbors.size());
        log_rho.array() = static_cast<Scalar>(power) * density.log_density.array();
        return make_graph(neighbors, density, shape, epsilon, std::move(log_rho),
                          -power * density.dimension * std::log(neighbors.unit), context);
    }
};

}  // namespace eigencluster
