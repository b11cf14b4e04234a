#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "../coarsen/coarsen.hpp"
#include "../density/geometry.hpp"
#include "../detail/sort_keys.hpp"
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

/// A large graph is solved as a coarse one first.
inline bool starts_coarse(Index size, const Options& options) { return size > 20'000 && options.coarsen; }

inline Eigenpairs rough_eigenpairs(const Problem<float>& problem, Index count, const Context& context) {
    const Graph<float>& graph = problem.graph;
    const BlockIteration iteration(graph, context);
    if (!starts_coarse(graph.size(), context.options)) return iteration.least(count);
    Coarsening coarsening(problem, {}, context);
    coarsening.shrink(leaves_for(graph.size(), 1), context);
    return iteration.least(count, coarsening.level.problem().graph, coarsening.groups(graph.size(), context));
}

/// The leading eigenvectors, the later ones damped. Each row has length 1, which takes hubs out.
inline RowMatrix<float> eigenmap_coordinates(const Problem<float>& problem, const Context& context) {
    const Eigenpairs pairs = rough_eigenpairs(problem, std::clamp<Index>(problem.size() / 4, 3, 20), context);
    const double last = std::max(pairs.values[pairs.values.size() - 1], 1e-4);
    const Eigen::RowVectorXd damping = (-2.0 / last * pairs.values.array()).exp();
    auto coordinates = large_matrix<RowMatrix<float>>(pairs.vectors.rows(), damping.size());
    context.for_blocks(coordinates.rows(), 256, [&](Index begin, Index end) {
        RowMatrix<double> rows = pairs.vectors.middleRows(begin, end - begin) * damping.asDiagonal();
        for (Index i = 0; i < rows.rows(); ++i)
            coordinates.row(begin + i) = rows.row(i).normalized().cast<float>();
    });
    return coordinates;
}

/// Measures `edges` anew, in the eigenmap of a graph with the same links.
inline Eigenmap embed(Graph<float> given, Edges<float> edges, const Context& context) {
    context.begin("eigenmap", 0.4);
    const Problem<float> problem = reweigh(std::move(given), {}, context);
    const Graph<float>& graph = problem.graph;
    RowMatrix<float> coordinates = eigenmap_coordinates(problem, context);
    edges.resolution = 0;
    context.for_blocks(graph.size(), 256, [&](Index begin, Index end) {
        Buffer<double> row;
        for (Index i = begin; i < end; ++i) {
            row.clear();
            for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e) {
                const int j = edges.target[e];
                // Lengths under 1e-4 are the solver's error. None exceeds 2, so an edge over a wide gap is
                // stretched.
                const float length = std::max((coordinates.row(i) - coordinates.row(j)).norm(), 1e-4F);
                const double scaled =
                    edges.length[e] / std::sqrt(double{graph.bandwidth[i]} * graph.bandwidth[j]);
                row.push_back(Key::of(length * static_cast<float>(std::clamp(scaled / 8, 1.0, 100.0)), j));
            }
            sort_keys(row);
            Index e = edges.start[i];
            for (const double key : row) {
                edges.length[e] = static_cast<float>(Key::of(key, 0));
                edges.target[e++] = Key::index(key);
            }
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
