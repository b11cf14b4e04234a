#pragma once

#include <algorithm>
#include <cmath>
#include <variant>

#include "points.hpp"

// Rounding leaves gaps that part nothing, and makes different values equal.

namespace eigencluster::detail {

/// Whether two rows differ in just one column, as adjacent cells of a grid do.
inline bool any_adjacent(const RowMatrix<double>& places) {
    for (Index i = 0; i < places.rows(); ++i) {
        for (Index j = 0; j < i; ++j) {
            if ((places.row(i).array() != places.row(j).array()).count() == 1) return true;
        }
    }
    return false;
}

/// Whether some column has a value twice, or its least step twice.
inline bool has_levels(const RowMatrix<double>& places) {
    for (Index c = 0; c < places.cols(); ++c) {
        Eigen::ArrayXd values = places.col(c);
        std::sort(values.begin(), values.end());
        const Eigen::ArrayXd steps = values.tail(values.size() - 1) - values.head(values.size() - 1);
        if (steps.maxCoeff() > 0 &&
            (steps <= steps.minCoeff() * 1.001).count() > (steps.minCoeff() > 0 ? 1 : 0))
            return true;
    }
    return false;
}

/// Whether equal rows are one place, and not different values that were rounded alike. A few places are exact
/// unless their counts differ and they are adjacent cells of a grid. More are only if they are categories,
/// such as one-hot rows: they have levels, no two are adjacent, and most repeat.
template <class Given>
bool repeats_are_exact(const View<Given>& rows, const Points& points) {
    constexpr Index few = 32, most_categories = 512;
    const Index size = points.size();
    if (size <= few && (points.weight.array() == points.weight[0]).all()) return true;
    if (size > most_categories || (size > few && quantile(points.weight, 0.5) < 3)) return false;
    RowMatrix<double> places(size, rows.cols());
    for (int row = 0; row < rows.rows(); ++row) {
        if (points.of_row[row] >= 0) places.row(points.of_row[row]) = rows.row(row).template cast<double>();
    }
    if (!has_levels(places)) return size <= few;
    return !any_adjacent(places) && quantile(points.weight, 0.5) >= 2;
}

/// The step of one column, if at least `least_levels` of its values are evenly spaced and most are. Else 0.
inline double column_step(Buffer<double> values, Index least_levels) {
    std::sort(values.begin(), values.end());
    Buffer<double> steps;
    for (Index i = 1; i < values.size(); ++i) {
        if (values[i] > values[i - 1]) steps.push_back(values[i] - values[i - 1]);
    }
    if (steps.empty()) return 0;
    const double step = quantile(steps, 0.25);
    const Index even = ((steps.array() - step).abs() < step / 100).count();
    return even + 1 >= least_levels && 2 * even >= steps.size() ? step : 0;
}

/// The widest step among the rounded columns, as a stored length, or 0. `nearest(i)` is a point's nearest
/// neighbor. A column of a few levels may name categories, so it counts only where whole rows repeat
/// `on_grid`.
template <class Nearest>
double rounding_step(const Points& points, bool on_grid, const Nearest& nearest) {
    constexpr Index most_columns = 32, most_categories = 6;
    if (points.columns() > most_columns) return 0;
    const auto value = [&](int i, Index c) {
        return std::visit([&](const auto& x) -> double { return x(i, c); }, points.coordinates);
    };
    double widest = 0;
    const Buffer<int> probes = spaced(points.size(), 64);
    for (Index c = 0; c < points.columns(); ++c) {
        // A step that is wide enough to matter keeps neighbors on one level.
        const auto level = [&](int i) { return value(i, c) == value(nearest(i), c); };
        if (4 * std::count_if(probes.begin(), probes.end(), level) < probes.size()) continue;
        Buffer<double> values;
        for (const int i : spaced(points.size(), 4096)) values.push_back(value(i, c));
        widest = std::max(widest, column_step(std::move(values), on_grid ? 3 : most_categories + 1));
    }
    return widest;
}

}  // namespace eigencluster::detail
