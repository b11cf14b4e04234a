#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "cells.hpp"
#include "points.hpp"
#include "rounding.hpp"
#include "tree_builder.hpp"

namespace eigencluster::detail {

/// Orders points by their place along one fixed direction. Equal points are adjacent.
template <class Scalar>
Buffer<int> order_by_projection(const RowMatrix<Scalar>& points, const Context& context) {
    Eigen::RowVectorXd direction(points.cols());
    for (Index c = 0; c < points.cols(); ++c) direction[c] = noise(c);
    Buffer<std::pair<double, int>> places(points.rows());
    context.for_each(points.rows(), 256,
                     [&](int i) { places[i] = {direction.dot(points.row(i).template cast<double>()), i}; });
    std::sort(places.begin(), places.end(), [&](const auto& a, const auto& b) {
        if (a.first != b.first) return a.first < b.first;
        const Scalar *x = points.row(a.second).data(), *y = points.row(b.second).data();
        return std::lexicographical_compare(x, x + points.cols(), y, y + points.cols());
    });
    Buffer<int> order(points.rows());
    for (Index i = 0; i < order.size(); ++i) order[i] = places[i].second;
    return order;
}

/// Groups that order by large cells, so that most neighbors of a point are in the cache with it.
template <class Scalar>
Buffer<int> order_by_cells(const RowMatrix<Scalar>& points, const Buffer<int>& order,
                           const Context& context) {
    const Index count = points.rows() < 200'000 ? 32 : 128;
    const RowMatrix<Scalar> centers = rough_centers(points, order, count, context);
    const Buckets cells(
        lifted(homes_in(nearest_centers(centers, points, 1, context), centers.rows()), order));
    Buffer<int> grouped(order.size());
    for (Index i = 0; i < order.size(); ++i) grouped[i] = order[cells.all()[i]];
    return grouped;
}

/// Makes row order[i] the i-th. Following the cycles is quicker than touching fresh memory.
template <class Scalar>
void permute_rows(RowMatrix<Scalar>& points, Buffer<int> order) {
    Eigen::RowVectorX<Scalar> held(points.cols());
    for (int first = 0; first < order.size(); ++first) {
        if (order[first] < 0) continue;
        held = points.row(first);
        int i = first;
        for (; order[i] != first; i = std::exchange(order[i], -1)) points.row(i) = points.row(order[i]);
        points.row(i) = held;
        order[i] = -1;
    }
}

/// Orders `points` in place, and returns where each was before.
template <class Scalar>
Buffer<int> put_in_order(RowMatrix<Scalar>& points, BoxTree& tree, const Context& context) {
    if constexpr (std::is_same_v<Scalar, double>) {
        if (points.cols() <= tree_columns) {
            Arranged arranged = arrange(std::move(points), context);
            points = std::move(arranged.points);
            tree = std::move(arranged.tree);
            return std::move(arranged.source);
        }
    }
    Buffer<int> order = order_by_projection(points, context);
    constexpr Index cached_points = 50'000;
    if (points.rows() > cached_points) order = order_by_cells(points, order, context);
    permute_rows(points, order);
    return order;
}

/// Orders the rows and merges equal ones. Fills all of `points` but the frame and the weights.
template <class Scalar>
void merge_rows(RowMatrix<Scalar> rows, Points& points, const Context& context) {
    const Buffer<int> source = put_in_order(rows, points.tree, context);
    points.of_row.resize(rows.rows());
    Buffer<int> distinct;
    for (int i = 0; i < rows.rows(); ++i) {
        if (i == 0 || rows.row(i) != rows.row(i - 1)) distinct.push_back(i);
        points.of_row[source[i]] = static_cast<int>(distinct.size()) - 1;
    }
    if (distinct.size() < rows.rows()) {
        // Ordered anew, so that copies of a row and a weight on it give the same tree.
        rows = rows_of(rows, distinct);
        const Buffer<int> before = put_in_order(rows, points.tree, context);
        for (int i = 0; i < before.size(); ++i) distinct[before[i]] = i;
        for (int& point : points.of_row) point = distinct[point];
    }
    points.weight = Buffer<double>(rows.rows(), 0);
    points.coordinates = std::move(rows);
}

/// Checks the weights, and returns the rows that take part if others do not.
template <class Given>
std::optional<Buffer<int>> rows_in_use(const View<Given>& rows, const Eigen::VectorXd& weights,
                                       bool skip_missing) {
    if (weights.size() == 0 && !skip_missing) return {};
    if (weights.size() > 0) check_weights(weights, rows.rows());
    Buffer<int> kept;
    for (int i = 0; i < rows.rows(); ++i) {
        if ((weights.size() == 0 || weights[i] > 0) && !(skip_missing && is_missing(rows, i)))
            kept.push_back(i);
    }
    require(!kept.empty(), "skip_missing leaves no row with any weight");
    if (kept.size() == rows.rows()) return {};
    return kept;
}

template <class Scalar, class Given>
Points make_points_as(const View<Given>& rows, const Eigen::VectorXd& weights, Metric metric,
                      const Context& context) {
    const auto kept = rows_in_use(rows, weights, context.options.skip_missing);
    RowMatrix<Scalar> given = coordinates<Scalar>(rows, metric, context);
    if (kept) given = rows_of(given, *kept);

    Points points;
    points.frame.metric = metric;
    points.frame.columns = rows.cols();
    points.frame.measure(given);
    // NOLINTNEXTLINE(bugprone-branch-clone): they are the same only where `Scalar` is double
    if (points.frame.fits_float && points.columns() > tree_columns) {
        merge_rows(points.frame.apply<Scalar>(std::move(given), context), points, context);
    } else {
        merge_rows(points.frame.apply<double>(std::move(given), context), points, context);
    }
    if (kept) {
        Buffer<int> of_row(rows.rows(), -1);
        for (Index i = 0; i < kept->size(); ++i) of_row[(*kept)[i]] = points.of_row[i];
        points.of_row = std::move(of_row);
    }
    if (weights.size() == 0 && points.size() == rows.rows()) {
        points.weight.array() = 1;
    } else {
        for (Index row = 0; row < rows.rows(); ++row) {
            if (points.of_row[row] >= 0)
                points.weight[points.of_row[row]] += weights.size() == 0 ? 1 : weights[row];
        }
    }
    points.exact_repeats = repeats_are_exact(rows, points);
    return points;
}

template <class Given>
Points make_points(const View<Given>& rows, const Eigen::VectorXd& weights, Metric metric,
                   const Context& context) {
    require(rows.rows() > 0, "there are no points");
    if constexpr (std::is_same_v<Given, float>) {
        if (rows.cols() > tree_columns) return make_points_as<float>(rows, weights, metric, context);
    }
    return make_points_as<double>(rows, weights, metric, context);
}

}  // namespace eigencluster::detail
