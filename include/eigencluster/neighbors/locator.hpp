#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <variant>

#include "../input/points.hpp"
#include "../input/tree_builder.hpp"
#include "cell_search.hpp"
#include "kd_index.hpp"
#include "probe_search.hpp"

namespace eigencluster::detail {

/// Finds the fitted points nearest to new ones, from any number of threads at once.
/// Its index is built on first use, since most fits never need it.
class Locator {
public:
    explicit Locator(std::shared_ptr<const Points> fitted) : points_(std::move(fitted)) {}

    /// A row of `k` keys for each query, with distances in the scale of the points.
    template <class Given>
    RowMatrix<double> nearest(const View<Given>& rows, Index k, const Context& context) const {
        const Frame& frame = points_->frame;
        require(rows.cols() == frame.columns, "the new points have ", rows.cols(),
                " columns, but the fitted ones had ", frame.columns);
        RowMatrix<double> given;
        // The same arithmetic as in the fit, so that a fitted row is found at distance zero.
        if (std::is_same_v<Given, float> && rows.cols() > tree_columns) {
            given = coordinates<Given>(rows, frame.metric, context).template cast<double>();
        } else {
            given = coordinates<double>(rows, frame.metric, context);
        }
        Buffer<double> offset(rows.rows());
        for (Index i = 0; i < rows.rows(); ++i) offset[i] = frame.squared_offset(given.row(i).data());

        RowMatrix<double> keys;
        if (points_->coordinates.index() == 1) {
            keys = by_cells(float_cells_, frame.apply<float>(std::move(given), context), k, context);
        } else if (points_->tree.nodes.empty()) {
            keys = by_cells(double_cells_, frame.apply<double>(std::move(given), context), k, context);
        } else {
            keys = by_tree(frame.apply<double>(std::move(given), context), k, context);
        }
        for (Index i = 0; i < keys.rows(); ++i) {
            if (offset[i] == 0) continue;
            for (double& key : keys.row(i)) key = Key::of(key + offset[i], Key::index(key));
        }
        return keys;
    }

private:
    /// A fit uses one of the two.
    template <class Scalar>
    struct Cells {
        std::unique_ptr<CellSearch<Scalar>> exact;
        std::unique_ptr<ProbeSearch<Scalar>> approximate;
    };

    template <class Search, class... Arguments>
    const Search& built(std::unique_ptr<Search>& search, const Arguments&... arguments) const {
        const std::scoped_lock lock(mutex_);
        if (!search) search = std::make_unique<Search>(arguments...);
        return *search;
    }

    template <class Scalar>
    RowMatrix<double> by_cells(Cells<Scalar>& cells, const RowMatrix<Scalar>& queries, Index k,
                               const Context& context) const {
        // Not on the host's pool: its threads may be the ones that wait for the lock.
        Options own;
        own.threads = context.options.executor ? 1 : context.options.threads;
        const auto& points = std::get<RowMatrix<Scalar>>(points_->coordinates);
        return searches_exactly(points, context.options)
                   ? built(cells.exact, points, Context(own)).search_others(queries, k, context)
                   : built(cells.approximate, points, Context(own)).search_others(queries, k, context);
    }

    RowMatrix<double> by_tree(RowMatrix<double> queries, Index k, const Context& context) const {
        const KdIndex& index = built(index_, std::get<0>(points_->coordinates));
        const Arranged local = arrange(std::move(queries), context);  // Near queries in turn share the cache.
        auto keys = large_matrix<RowMatrix<double>>(local.source.size(), k);
        context.for_each(keys.rows(), 256, [&](int i) {
            index.nearest(local.points.row(i).data(), keys.row(local.source[i]).data(), k);
        });
        return keys;
    }

    std::shared_ptr<const Points> points_;
    mutable std::mutex mutex_;
    mutable std::unique_ptr<KdIndex> index_;
    mutable Cells<float> float_cells_;
    mutable Cells<double> double_cells_;
};

}  // namespace eigencluster::detail
