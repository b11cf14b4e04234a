#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "../density/geometry.hpp"
#include "../spectrum/block_iteration.hpp"

namespace eigencluster::detail {

/// Coordinates in which clusters are tight and far apart, and the same edges with their lengths there.
struct Eigenmap {
    /// The dimension that the density assumes here. Results hardly depend on it.
    static constexpr double dimension = 4;

    RowMatrix<float> coordinates;
    Neighbors<float> neighbors;
};

/// An eigenmap of fewer points has too few vectors to tell anything.
inline bool should_embed(double dimension, Index size, const Options& options) {
    return options.embed && dimension > highest_direct_dimension && size >= 30;
}

/// The leading eigenvectors, the later ones damped. Each row has length 1, which takes hubs out.
inline RowMatrix<float> eigenmap_coordinates(const Graph<float>& graph, const Context& context) {
    const Index count = std::clamp<Index>(graph.size() / 4, 3, 20);
    const Eigenpairs pairs = BlockIteration(graph, context).least(count);
    const double last = std::max(pairs.values[pairs.values.size() - 1], 1e-4);
    RowMatrix<double> rows =
        pairs.vectors.array().rowwise() * (-2.0 / last * pairs.values.array()).exp().transpose();
    for (Index i = 0; i < rows.rows(); ++i) rows.row(i).normalize();
    return rows.cast<float>();
}

/// Measures `edges` anew, in the eigenmap of a graph with the same links.
inline Eigenmap embed(const Graph<float>& graph, Edges<float> edges, const Context& context) {
    context.begin("eigenmap", 0.4);
    RowMatrix<float> coordinates = eigenmap_coordinates(graph, context);
    edges.resolution = 0;
    context.for_blocks(graph.size(), 256, [&](Index begin, Index end) {
        Buffer<std::pair<float, int>> row;
        for (Index i = begin; i < end; ++i) {
            row.clear();
            for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e) {
                const int j = edges.target[e];
                // Lengths under 1e-4 are the solver's error. None exceeds 2, so an edge over a wide gap is
                // stretched.
                const float length = std::max((coordinates.row(i) - coordinates.row(j)).norm(), 1e-4F);
                const double scaled =
                    edges.length[e] / std::sqrt(double{graph.bandwidth[i]} * graph.bandwidth[j]);
                row.emplace_back(length * static_cast<float>(std::clamp(scaled / 8, 1.0, 100.0)), j);
            }
            std::sort(row.begin(), row.end());
            for (Index rank = 0; rank < row.size(); ++rank)
                std::tie(edges.length[edges.start[i] + rank], edges.target[edges.start[i] + rank]) =
                    row[rank];
        }
    });
    return {std::move(coordinates),
            {std::make_shared<const Edges<float>>(std::move(edges)), usual_density_neighbors}};
}

/// The eigenmap of points. Powers of a density in many dimensions are mostly noise, so the plain radius is
/// the bandwidth. Each point counts once, or one much repeated row would take the eigenvectors for itself.
inline Eigenmap embed(const Geometry& geometry, const Density<float>& density, const Context& context) {
    Neighbors<float> once = geometry.neighbors;
    if (once.edges->weighted) {
        Edges<float> edges = *once.edges;
        edges.copies.array() = 1;
        edges.weighted = false;
        once.edges = std::make_shared<const Edges<float>>(std::move(edges));
    }
    return embed(
        make_graph(once, density, Exponential{}, 0.2, geometry.log_radius, std::log(once.unit), context),
        *geometry.neighbors.edges, context);
}

}  // namespace eigencluster::detail
