#pragma once

#include <memory>
#include <utility>

#include "find_neighbors.hpp"
#include "given_neighbors.hpp"
#include "locator.hpp"

namespace eigencluster::detail {

/// The way from the user's rows to the distinct points.
struct RowMap {
    Buffer<int> point;
    /// Per point, the weight of its rows.
    Buffer<double> weight;
    /// The rows that only follow their nearest point: they have no weight, or are not landmarks.
    Buffer<int> followers{};
    bool has_landmarks = false;
};

/// Points, distances or lists, in the one form that the later stages take.
struct Source {
    RowMap rows;
    /// Null if the user gave no coordinates.
    std::shared_ptr<const Points> points;
    Neighbors<float> neighbors;
};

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

/// Gives each row without a point its nearest one.
template <class Given>
RowMap with_followers(RowMap map, const View<Given>& rows, const Eigen::VectorXd& weights,
                      const Locator& locator, const Context& context) {
    for (int row = 0; row < rows.rows(); ++row) {
        if (map.point[row] < 0) map.followers.push_back(row);
    }
    if (map.followers.empty()) return map;
    RowMatrix<Given> others(map.followers.size(), rows.cols());
    for (Index f = 0; f < others.rows(); ++f) others.row(f) = rows.row(map.followers[f]);
    const RowMatrix<double> keys =
        with_view(others, [&](const auto& view) { return locator.nearest(view, 1, context); });
    for (Index f = 0; f < others.rows(); ++f) map.point[map.followers[f]] = Key::index(keys(f, 0));
    map.weight.array() = 0;
    for (Index row = 0; row < rows.rows(); ++row)
        map.weight[map.point[row]] += weights.size() == 0 ? 1 : weights[row];
    return map;
}

template <class Given>
Source source_of(const View<Given>& rows, const Eigen::VectorXd& weights, const Context& context) {
    const Options& options = context.options;
    context.begin("input", 0);
    Points distinct = make_points(rows, weights, options.metric, context);
    const bool has_landmarks = options.landmarks && distinct.size() > *options.landmarks;
    if (has_landmarks) distinct = keep_landmarks(rows, distinct, *options.landmarks, context);
    RowMap map{std::move(distinct.of_row), distinct.weight, {}, has_landmarks};
    const auto points = std::make_shared<const Points>(std::move(distinct));
    map = with_followers(std::move(map), rows, weights, Locator(points), context);
    context.begin("neighbors", 0.1);
    return {std::move(map), points, find_neighbors(*points, context)};
}

inline Source source_of(GivenNeighbors given) {
    return {{std::move(given.of_row), std::move(given.weight)}, nullptr, std::move(given.neighbors)};
}

}  // namespace eigencluster::detail
