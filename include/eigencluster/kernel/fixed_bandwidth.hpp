#pragma once

#include "graph.hpp"

namespace eigencluster {

/// Weights an edge by its length alone: rho = 1.
template <class Shape = Exponential>
struct FixedBandwidth {
    /// The bandwidth, in the data's units. Empty: chosen from the data.
    std::optional<double> epsilon{};
    /// Chooses epsilon from the length of a whole edge list, not from the nearest few. On all pairs,
    /// the weights are then exp(-length^2 / s^2), with s the RMS distance to the centroid.
    bool wide = false;
    Shape shape{};

    void check() const { detail::require_positive(epsilon, "epsilon"); }

    template <class Scalar>
    Graph<Scalar> operator()(const Neighbors<Scalar>& neighbors, const Density<Scalar>& density,
                             const Context& context) const {
        detail::check_sizes(neighbors);
        const std::optional<double> scale =
            wide && !epsilon && neighbors.size() > 1 ? wide_epsilon(neighbors) : epsilon;
        return make_graph(neighbors, density, shape, scale, Buffer<Scalar>(neighbors.size(), 0), 0, context);
    }

private:
    template <class Scalar>
    double wide_epsilon(const Neighbors<Scalar>& neighbors) const {
        const Edges<Scalar>& edges = *neighbors.edges;
        double sum = 0, pairs = 0;
        for (Index i = 0; i < edges.size(); ++i) {
            pairs += double{edges.copies[i]} * edges.copies[i];
            for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e) {
                const double count = double{edges.copies[i]} * edges.copies[edges.target[e]];
                pairs += count;
                sum += count * edges.length[e] * edges.length[e];
            }
        }
        return std::max(std::sqrt(sum / pairs / 2), detail::least_length) * neighbors.unit /
               detail::falls_to(shape, std::exp(-1.0));
    }
};

}  // namespace eigencluster
