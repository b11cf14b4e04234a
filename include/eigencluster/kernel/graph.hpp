#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>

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
double mean_of(const Buffer<Scalar>& values) {
    return values.array().template cast<double>().mean();
}

/// ln of the bandwidth that a typical point gets when no epsilon is given: the shape falls to e^-4 at
/// the RMS distance to 16 neighbors. Wider kernels blur narrow gaps, and narrower ones see
/// gaps everywhere.
template <class Scalar, class Shape>
double usual_log_bandwidth(const Shape& shape, const Neighbors<Scalar>& neighbors,
                           const Density<Scalar>& density, const Options& options) {
    double log_radius = density.radius.array().log().template cast<double>().mean();
    if (!options.density_neighbors && neighbors.listed + 1 < neighbors.size()) {  // The lists may be shorter.
        log_radius += std::log((usual_density_neighbors + 1.0) /
                               double(density_neighbor_count(neighbors, options) + 1)) /
                      density.dimension;
    }
    return log_radius - std::log(falls_to(shape, std::exp(-4.0)));
}

}  // namespace detail

/// Weights each edge by shape(length^2 / (epsilon^2 rho_i rho_j)), given ln rho for lengths in the user's
/// units as `log_rho + log_rho_offset`. Without an epsilon, one is chosen that suits the density.
template <class Scalar, class Shape>
Graph<Scalar> make_graph(const Neighbors<Scalar>& neighbors, const Density<Scalar>& density,
                         const Shape& shape, std::optional<double> epsilon, Buffer<Scalar> log_rho,
                         double log_rho_offset, const Context& context) {
    detail::require_positive(epsilon, "epsilon");
    const Edges<Scalar>& edges = *neighbors.edges;
    const double to_stored = log_rho_offset - std::log(neighbors.unit);
    const double shift = epsilon ? std::log(*epsilon) + to_stored
                                 : detail::usual_log_bandwidth(shape, neighbors, density, context.options) -
                                       detail::mean_of(log_rho);
    Graph<Scalar> graph{neighbors.edges,
                        Buffer<Scalar>(edges.target.size()),
                        Buffer<Scalar>(edges.size()),
                        std::move(log_rho),
                        epsilon.value_or(std::exp(shift - to_stored)),
                        detail::reach(shape),
                        density.dimension,
                        neighbors.unit};
    graph.bandwidth.array() =
        (graph.bandwidth.array() + static_cast<Scalar>(shift)).max(Scalar{-83}).min(Scalar{83}).exp();
    graph.self.array() =
        static_cast<Scalar>(shape(0.0)) * edges.copies.array().template cast<Scalar>().square();

    const auto limit = static_cast<Scalar>(graph.reach * graph.reach),
               tail = static_cast<Scalar>(4e-7 * shape(0.0));
    context.for_blocks(edges.size(), Context::light / 4, [&](Index begin, Index end) {
        const Buffer<Scalar> x = detail::scaled_squares(edges, graph.bandwidth, begin, end),
                             h = detail::evaluate(shape, x);
        auto weights = graph.weight.array().segment(edges.start[begin], x.size());
        if (epsilon) {
            weights = (x.array() < limit).select(h.array(), Scalar{0});
        } else {  // A faint tail keeps far edges in order, and the graph in one piece.
            weights = h.array() + tail / (4 + x.array().min(Scalar{1e12F}));
        }
        for (Index i = begin; edges.weighted && i < end; ++i) {
            for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e)
                graph.weight[e] *= Scalar{edges.copies[i]} * edges.copies[edges.target[e]];
        }
    });
    return graph;
}

}  // namespace eigencluster
