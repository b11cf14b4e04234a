#pragma once

#include "graph.hpp"

namespace eigencluster {

/// Zelnik-Manor and Perona's local scaling: rho is the distance to one neighbor.
template <class Shape = Exponential>
struct SelfTuning {
    /// Global scale; theirs is 1/2 with `Exponential`. Empty: chosen from the data.
    std::optional<double> epsilon{};
    /// Which neighbor, counting from 1. The farthest listed stands in if there are fewer.
    int neighbor = 7;
    Shape shape{};

    void check() const {
        detail::require_positive(epsilon, "epsilon");
        detail::require_positive(neighbor, "neighbor");
    }

    template <class Scalar>
    Graph<Scalar> operator()(const Neighbors<Scalar>& neighbors, const Density<Scalar>& density,
                             const Context& context) const {
        check();
        detail::check_sizes(neighbors);
        const Edges<Scalar>& edges = *neighbors.edges;
        Buffer<Scalar> log_rho(edges.size());
        context.for_each(edges.size(), Context::light, [&](int i) {
            const Index rank =
                std::min({Index{neighbor}, neighbors.listed, edges.start[i + 1] - edges.start[i]});
            log_rho[i] = rank == 0 ? 0 : std::log(edges.length[edges.start[i] + rank - 1]);
        });
        return make_graph(neighbors, density, shape, epsilon, std::move(log_rho), std::log(neighbors.unit),
                          context);
    }
};

}  // namespace eigencluster
