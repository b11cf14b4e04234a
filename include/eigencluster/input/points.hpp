#pragma once

#include <variant>

#include "../context.hpp"
#include "box_tree.hpp"
#include "frame.hpp"
#include "view.hpp"

namespace eigencluster {

/// The distinct points of an input, checked and scaled, in an order that is local and does not depend
/// on the input's. The later stages number points in this order.
struct Points {
    /// `float` only for `float` input with many columns, where memory and width count.
    std::variant<RowMatrix<double>, RowMatrix<float>> coordinates;
    /// The summed weights of each point's rows.
    Buffer<double> weight;
    /// The point of each input row, or -1 for a row of weight zero or one that is skipped.
    Buffer<int> of_row;
    /// Whether repeats are exact. Otherwise they may be different values that were rounded alike.
    bool exact_repeats = false;
    detail::Frame frame;
    /// Empty with many columns.
    detail::BoxTree tree;

    Index size() const { return weight.size(); }
    Index columns() const { return frame.varying.size(); }
    RowMatrix<double> as_double() const {
        return std::visit([](const auto& x) -> RowMatrix<double> { return x.template cast<double>(); },
                          coordinates);
    }
};

namespace detail {

inline void check_sizes(const Points& points) {
    require(points.size() > 0, "there are no points");
    require_size(std::visit([](const auto& x) { return x.rows(); }, points.coordinates), points.size(),
                 "Points::coordinates");
}

template <class Given>
Points make_points(const View<Given>& rows, const Eigen::VectorXd& weights, Metric metric,
                   const Context& context);

}  // namespace detail

/// Takes any input that `fit` does, with at least one row. Empty weights are all 1.
template <class Input>
Points make_points(const Input& input, const Context& context, const Eigen::VectorXd& weights = {}) {
    return detail::with_view(input, [&](const auto& rows) {
        return detail::make_points(rows, weights, context.options.metric, context);
    });
}

}  // namespace eigencluster

#ifndef EIGENCLUSTER_COMPILED
#include "points_impl.hpp"
#endif
