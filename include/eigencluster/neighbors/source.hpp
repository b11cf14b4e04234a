#pragma once

#include <memory>
#include <utility>

#include "find_neighbors.hpp"
#include "given_neighbors.hpp"
#include "landmarks.hpp"
#include "locator.hpp"

namespace eigencluster::detail {

/// The way from the user's rows to the distinct points.
struct RowMap {
    /// -1 for a row that was skipped.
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
    GapGroups gaps;
};

/// Gives each row without a point its nearest one, unless it is skipped.
template <class Given>
RowMap with_followers(RowMap map, const View<Given>& rows, const Locator& locator, const Context& context) {
    for (int row = 0; row < rows.rows(); ++row) {
        if (map.point[row] < 0 && !is_missing(rows, row)) map.followers.push_back(row);
    }
    if (map.followers.empty()) return map;
    RowMatrix<Given> others(map.followers.size(), rows.cols());
    for (Index f = 0; f < others.rows(); ++f) others.row(f) = rows.row(map.followers[f]);
    const RowMatrix<double> keys =
        with_view(others, [&](const auto& view) { return locator.nearest(view, 1, context); });
    for (Index f = 0; f < others.rows(); ++f) map.point[map.followers[f]] = Key::index(keys(f, 0));
    return map;
}

/// Fits some of `all` points, which the others follow.
template <class Given>
Source from_landmarks(const View<Given>& rows, const Points& all, const Eigen::VectorXi& known,
                      const Context& context) {
    const bool has_gaps = context.options.min_gap > 0 || context.options.max_gap;
    Landmarks landmarks(all, has_gaps ? gap_groups(find_neighbors(all, context), &all, context) : GapGroups{},
                        known, context.options);
    Points kept = make_points(rows, landmarks.row_weights(), context.options.metric, context);
    RowMap map{std::move(kept.of_row), Buffer<double>(kept.size(), 0), {}, true};
    const auto points = std::make_shared<const Points>(std::move(kept));
    GapGroups gaps = landmarks.numbered(map.point, points->size());
    map = with_followers(std::move(map), rows, Locator(points), context);
    landmarks.keep_to_gaps(map.point, map.weight);
    context.begin("neighbors", 0.1);
    return {std::move(map), points, find_neighbors(*points, context), std::move(gaps)};
}

template <class Given>
Source source_of(const View<Given>& rows, const Eigen::VectorXd& weights, const Eigen::VectorXi& known,
                 const Context& context) {
    const Options& options = context.options;
    context.begin("input", 0);
    Points distinct = make_points(rows, weights, options.metric, context);
    for (Index row = 0; row < std::min(known.size(), weights.size()); ++row)
        require(known[row] < 0 || weights[row] > 0, "row ", row, " has a known label, but a weight of 0");
    if (options.landmarks && distinct.size() > *options.landmarks)
        return from_landmarks(rows, distinct, known, context);
    RowMap map{std::move(distinct.of_row), distinct.weight};
    const auto points = std::make_shared<const Points>(std::move(distinct));
    map = with_followers(std::move(map), rows, Locator(points), context);
    context.begin("neighbors", 0.1);
    Neighbors<float> neighbors = find_neighbors(*points, context);
    GapGroups gaps = gap_groups(neighbors, points.get(), context);
    return {std::move(map), points, std::move(neighbors), std::move(gaps)};
}

inline Source source_of(GivenNeighbors given, const Context& context) {
    GapGroups gaps = gap_groups(given.neighbors, nullptr, context);
    return {{std::move(given.of_row), std::move(given.weight)},
            nullptr,
            std::move(given.neighbors),
            std::move(gaps)};
}

}  // namespace eigencluster::detail
