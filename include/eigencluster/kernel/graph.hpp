#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "../density/density.hpp"
#include "shapes.hpp"

namespace eigencluster {

/// Symmetric weights W. An edge between nodes that stand for several points holds the sum over their pairs.
template <class Scalar>
struct Graph {
    std::shared_ptr<const Edges<Scalar>> edges;
    /// One per edge.
    Buffer<Scalar> weight;
    /// W_ii.
    Buffer<Scalar> self;
    /// epsilon rho_i, as a stored length.
    Buffer<Scalar> bandwidth;
    /// In the user's units.
    double epsilon = 1;
    /// An edge has weight while length / sqrt(bandwidth_i bandwidth_j) is under this.
    double reach = 1;
    double dimension = 1;
    /// A stored length of 1, in the user's units.
    double unit = 1;

    Index size() const { return edges->size(); }

    /// W_ii included.
    double row_sum(Index i) const {
        double sum = self[i];
        for (Index e = edges->start[i]; e < edges->start[i + 1]; ++e) sum += weight[e];
        return sum;
    }
};

namespace detail {

template <class Scalar>
void check_sizes(const Graph<Scalar>& graph) {
    check_sizes(graph.edges);
    require_size(graph.weight.size(), graph.edges->target.size(), "Graph::weight");
    require_size(graph.self.size(), graph.size(), "Graph::self");
    require_size(graph.bandwidth.size(), graph.size(), "Graph::bandwidth");
}

template <class Scalar>
Graph<Scalar> weigh_edges(const Neighbors<Scalar>& neighbors, const Density<Scalar>& density,
                          const MeasuredShape<Scalar>& shape, std::optional<double> epsilon,
                          Buffer<Scalar> log_rho, double log_rho_offset, const Context& context);

}  // namespace detail

/// Weights each edge by shape(length^2 / (epsilon^2 rho_i rho_j)), given ln rho for lengths in the user's
/// units as `log_rho + log_rho_offset`. Without an epsilon, one is chosen that suits the density.
template <class Scalar, class Shape>
Graph<Scalar> make_graph(const Neighbors<Scalar>& neighbors, const Density<Scalar>& density,
                         const Shape& shape, std::optional<double> epsilon, Buffer<Scalar> log_rho,
                         double log_rho_offset, const Context& context) {
    return detail::weigh_edges(neighbors, density, detail::MeasuredShape<Scalar>(shape), epsilon,
                               std::move(log_rho), log_rho_offset, context);
}

}  // namespace eigencluster

#ifndef EIGENCLUSTER_COMPILED
#include "graph_impl.hpp"
#endif
