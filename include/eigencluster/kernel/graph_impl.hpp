#pragma once

#include <algorithm>
#include <cmath>

#include "graph.hpp"

namespace eigencluster::detail {

/// ln of the bandwidth that a typical point gets when no epsilon is given: the shape falls to e^-4 at
/// the RMS distance to 16 neighbors. Wider kernels blur narrow gaps, and narrower ones see
/// gaps everywhere.
template <class Scalar>
double usual_log_bandwidth(const MeasuredShape<Scalar>& shape, const Neighbors<Scalar>& neighbors,
                           const Density<Scalar>& density, const Options& options) {
    double log_radius = density.radius.array().log().template cast<double>().mean();
    if (!options.density_neighbors && neighbors.listed + 1 < neighbors.size()) {  // The lists may be shorter.
        log_radius += std::log((usual_density_neighbors + 1.0) /
                               double(density_neighbor_count(neighbors, options) + 1)) /
                      density.dimension;
    }
    return log_radius - std::log(shape.width);
}

template <class Scalar>
Graph<Scalar> weigh_edges(const Neighbors<Scalar>& neighbors, const Density<Scalar>& density,
                          const MeasuredShape<Scalar>& shape, std::optional<double> epsilon,
                          Buffer<Scalar> log_rho, double log_rho_offset, const Context& context) {
    require_positive(epsilon, "epsilon");
    check_sizes(neighbors, density);
    require_size(log_rho.size(), neighbors.size(), "log_rho");
    require(all_finite(log_rho.data(), log_rho.size()), "log_rho must be finite");
    const Edges<Scalar>& edges = *neighbors.edges;
    const double to_stored = log_rho_offset - std::log(neighbors.unit);
    const double shift =
        epsilon ? std::log(*epsilon) + to_stored
                : usual_log_bandwidth(shape, neighbors, density, context.options) - mean_of(log_rho);
    Graph<Scalar> graph{neighbors.edges,
                        Buffer<Scalar>(edges.target.size()),
                        Buffer<Scalar>(edges.size()),
                        std::move(log_rho),
                        epsilon.value_or(std::exp(shift - to_stored)),
                        shape.reach,
                        density.dimension,
                        neighbors.unit};
    graph.bandwidth.array() =
        (graph.bandwidth.array() + static_cast<Scalar>(shift)).max(Scalar{-83}).min(Scalar{83}).exp();
    graph.self.array() =
        static_cast<Scalar>(shape.peak) * edges.copies.array().template cast<Scalar>().square();

    const auto limit = static_cast<Scalar>(graph.reach * graph.reach),
               tail = static_cast<Scalar>(4e-7 * shape.peak);
    context.for_blocks(edges.size(), Context::light / 4, [&](Index begin, Index end) {
        const Buffer<Scalar> x = scaled_squares(edges, graph.bandwidth, begin, end), h = shape.values_at(x);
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

}  // namespace eigencluster::detail
