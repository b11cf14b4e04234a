#pragma once

#include <memory>
#include <optional>

#include "../density/full_bootstrap.hpp"
#include "../neighbors/find_neighbors.hpp"
#include "../neighbors/given_neighbors.hpp"
#include "../neighbors/locator.hpp"
#include "../neighbors/ties.hpp"
#include "../persistence/build_hierarchy.hpp"
#include "../spectrum/embedding.hpp"

namespace eigencluster::detail {

/// The user's data as distinct points, and the way from its rows to them.
struct Space {
    /// Null if the user gave no coordinates.
    std::shared_ptr<const Locator> locator;
    Buffer<int> point_of_row;
    /// The rows that only follow their nearest point: they have no weight, or are not landmarks.
    Buffer<int> followers;
    bool has_landmarks = false;
    /// Per point: the weight of its rows, and ln of how far its neighbors are.
    Buffer<double> weight;
    Buffer<float> log_radius;
    /// How many neighbors `log_radius` speaks of.
    Index radius_neighbors = 1;
    double dimension = 1;

    /// The points' coordinates in the eigenmap, if the lengths of `neighbors` are measured there.
    RowMatrix<float> eigenmap;
    /// The neighbors from before the eigenmap. Without edges if there is none, or the user gave a graph.
    Neighbors<float> measured;
    Provenance provenance;

    /// What the kernel weighs. The model does not keep it.
    Neighbors<float> neighbors;
};

/// Above this intrinsic dimension a few hubs neighbor everything, and valleys vanish from the graph.
inline constexpr double highest_direct_dimension = 5;

/// The dimension that the density assumes in an eigenmap. Results hardly depend on it.
inline constexpr double eigenmap_dimension = 4;

/// An eigenmap of fewer points has too few vectors to tell anything.
inline bool should_embed(double dimension, Index size, const Options& options) {
    return options.embed && dimension > highest_direct_dimension && size >= 30;
}

/// Measures the graph's edges anew, in its eigenmap. There the edges between clusters are long.
inline void move_to_eigenmap(Space& space, const Graph<float>& graph, const Context& context) {
    context.begin("eigenmap", 0.4);
    space.eigenmap = embed(graph, context);
    Edges<float> edges = *graph.edges;
    edges.resolution = 0;
    context.for_each(graph.size(), 256, [&](int i) {
        for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e) {
            const float length = (space.eigenmap.row(i) - space.eigenmap.row(edges.target[e])).norm();
            // Lengths under 1e-4 are the solver's error. None exceeds 2, so an edge over a wide gap is
            // stretched.
            const double scaled =
                edges.length[e] / std::sqrt(double{graph.bandwidth[i]} * graph.bandwidth[edges.target[e]]);
            edges.length[e] =
                std::max(length, 1e-4F) * static_cast<float>(std::clamp(scaled / 8, 1.0, 100.0));
        }
    });
    space.provenance.original = graph.edges;
    space.provenance.dimension = space.dimension;
    space.neighbors = {std::make_shared<const Edges<float>>(std::move(edges)), usual_density_neighbors};
}

/// Completes a space whose `neighbors` are those of its points.
inline void survey(Space& space, bool may_embed, const Context& context) {
    const Options& options = context.options;
    const Neighbors<float> neighbors = space.neighbors;
    space.radius_neighbors = density_neighbor_count(neighbors, options);
    space.dimension = options.dimension ? *options.dimension : local_dimension(neighbors);
    space.provenance.weight_unit = neighbors.weight_unit;
    if (options.min_gap > 0) {
        const Points* points = space.locator ? &space.locator->points : nullptr;
        space.provenance.min_gap =
            (points != nullptr ? chord(options.min_gap, options.metric) : options.min_gap) / neighbors.unit;
        space.provenance.ties = tie_within_gap(*neighbors.edges, points, space.provenance.min_gap, context);
    }
    if (!may_embed || !should_embed(space.dimension, neighbors.size(), options)) return;

    space.measured = neighbors;
    // Powers of a density in many dimensions are mostly noise, so the plain radius is the bandwidth here.
    const Density<float> density{{}, rms_radii(neighbors, space.radius_neighbors, context), space.dimension};
    space.log_radius.resize(neighbors.size());
    space.log_radius.array() = density.radius.array().log();
    move_to_eigenmap(space,
                     make_graph(neighbors, density, Exponential{}, 0.2, space.log_radius,
                                std::log(neighbors.unit), context),
                     context);
}

/// Keeps evenly spaced points. The rows of the others become followers.
template <class Given>
Points keep_landmarks(const View<Given>& rows, const Points& all, int count, const Context& context) {
    Buffer<double> left(all.size(), 0);
    for (const int point : spaced(all.size(), count)) left[point] = all.weight[point];
    Eigen::VectorXd weights = Eigen::VectorXd::Zero(rows.rows());
    for (Index row = 0; row < rows.rows(); ++row) {
        if (all.of_row[row] >= 0) std::swap(weights[row], left[all.of_row[row]]);
    }
    return make_points(rows, weights, context.options.metric, context);
}

template <class Given>
Space space_of_points(const View<Given>& rows, const Eigen::VectorXd& weights, const Context& context) {
    const Options& options = context.options;
    context.begin("input", 0);
    Points points = make_points(rows, weights, options.metric, context);
    Space space;
    space.has_landmarks = options.landmarks && points.size() > *options.landmarks;
    if (space.has_landmarks) points = keep_landmarks(rows, points, *options.landmarks, context);
    space.point_of_row = std::move(points.of_row);
    space.locator = std::make_shared<const Locator>(std::move(points));

    for (int row = 0; row < rows.rows(); ++row) {
        if (space.point_of_row[row] < 0) space.followers.push_back(row);
    }
    space.weight = space.locator->points.weight;
    if (!space.followers.empty()) {
        RowMatrix<Given> others(space.followers.size(), rows.cols());
        for (Index f = 0; f < others.rows(); ++f) others.row(f) = rows.row(space.followers[f]);
        const RowMatrix<double> keys =
            with_view(others, [&](const auto& view) { return space.locator->nearest(view, 1, context); });
        for (Index f = 0; f < others.rows(); ++f)
            space.point_of_row[space.followers[f]] = Key::index(keys(f, 0));
        space.weight.array() = 0;
        for (Index row = 0; row < rows.rows(); ++row)
            space.weight[space.point_of_row[row]] += weights.size() == 0 ? 1 : weights[row];
    }
    context.begin("neighbors", 0.1);
    space.neighbors = find_neighbors(space.locator->points, context);
    return space;
}

inline Space space_of_neighbors(GivenNeighbors given) {
    Space space;
    space.point_of_row = std::move(given.of_row);
    space.weight = std::move(given.weight);
    space.neighbors = std::move(given.neighbors);
    return space;
}

/// A user's graph has no distances, so a node is as far out as its edges are light.
inline Space space_of_graph(const Graph<float>& graph, bool may_embed, const Context& context) {
    const Options& options = context.options;
    require(options.min_gap == 0, "min_gap needs distances, which an affinity matrix does not have");
    Space space;
    space.point_of_row = iota(graph.size());
    space.weight = Buffer<double>(graph.size(), 1);
    space.dimension = options.dimension.value_or(graph.dimension);
    space.log_radius.resize(graph.size());
    for (Index i = 0; i < graph.size(); ++i) {
        space.log_radius[i] = static_cast<float>(
            -std::log(std::max(graph.row_sum(i) - graph.self[i], 1e-37)) / space.dimension);
    }
    if (may_embed && should_embed(space.dimension, graph.size(), options))
        move_to_eigenmap(space, graph, context);
    return space;
}

/// The density of the graph's nodes. Without coordinates, or in an eigenmap, it rests on the neighbors alone.
inline Density<float> density_of(Space& space, bool full, const Context& context) {
    context.begin("density", 0.55);
    const Neighbors<float>& neighbors = space.neighbors;
    if (space.provenance.original) return bootstrap(neighbors, eigenmap_dimension, context);
    Density<float> density = full && space.locator ? bootstrap(space.locator->points, neighbors, context)
                                                   : bootstrap(neighbors, space.dimension, context);
    space.dimension = density.dimension;
    space.log_radius.resize(neighbors.size());
    space.log_radius.array() = density.radius.array().log();
    return density;
}

}  // namespace eigencluster::detail
