#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "../context.hpp"
#include "panels.hpp"

namespace eigencluster::detail {

/// Neighbor search in many dimensions. The points are divided among the cells of a few k-means centers.
/// A query scans its own cell, and then each cell whose bisector with its own is within `probe` times
/// the distance to its k-th neighbor so far. A probe of 1 is exact.
template <class Scalar>
class CellSearch {
public:
    /// Keeps a reference to the points.
    CellSearch(const RowMatrix<Scalar>& points, const Context& context) : points_(points) {
        const auto size = static_cast<double>(points.rows());
        const auto count = static_cast<Index>(std::ceil(size / std::max(256.0, std::sqrt(size))));
        centers_ = rows_of(points, spaced(points.rows(), count));
        pack_centers();
        for (int step = 0; count > 1 && step < 3; ++step) move_centers(context);
        home_ = assign(points, iota(points.rows()), context);
        members_.emplace(home_);
        cells_.resize(count);
        context.for_each(count, 1, [&](int cell) { cells_[cell] = {points, (*members_)[cell]}; });
    }

    /// The keys of each point's `k` nearest others, nearest first.
    RowMatrix<double> search_own(Index k, bool exact, const Context& context) const {
        const double probe = exact ? exact_probe : measure_probe(k, context);
        return search({points_, iota(points_.rows()), true, k, probe}, home_, context);
    }

    /// The keys of the `k` points nearest to each query.
    RowMatrix<double> search_others(const RowMatrix<Scalar>& queries, Index k, const Context& context) const {
        const Request request{queries, iota(queries.rows()), false, k, exact_probe};
        return search(request, assign(queries, request.rows, context), context);
    }

private:
    static constexpr double exact_probe = 1.001;  // The excess covers rounding.

    struct Request {
        const RowMatrix<Scalar>& queries;
        Buffer<int> rows;
        bool skip_self;
        Index k;
        double probe;
    };

    void pack_centers() { packed_centers_ = {centers_, all_of(iota(centers_.rows()))}; }

    RowMatrix<Scalar> to_centers(const RowMatrix<Scalar>& queries, Members rows) const {
        RowMatrix<Scalar> squared(rows.size(), centers_.rows());
        Buffer<Scalar> bounds(rows.size(), unbounded<Scalar>);
        packed_centers_.scan(queries, rows, bounds.data(),
                             [&](Index q, Index cell, Scalar value) { squared(q, cell) = value; });
        return squared;
    }

    Partition assign(const RowMatrix<Scalar>& queries, const Buffer<int>& rows,
                     const Context& context) const {
        Partition home{Buffer<int>(rows.size(), 0), static_cast<int>(centers_.rows())};
        if (home.count == 1) return home;
        context.for_blocks(rows.size(), 128, [&](Index begin, Index end) {
            const auto squared = to_centers(queries, {rows.data() + begin, rows.data() + end});
            for (Index q = begin; q < end; ++q) squared.row(q - begin).minCoeff(&home.group[q]);
        });
        return home;
    }

    void move_centers(const Context& context) {
        const Buffer<int> sample = spaced(points_.rows(), 32 * centers_.rows());
        const Buckets buckets(assign(points_, sample, context));
        for (Index cell = 0; cell < centers_.rows(); ++cell) {
            if (buckets[cell].size() == 0) continue;
            centers_.row(cell).setZero();
            for (const int i : buckets[cell]) centers_.row(cell) += points_.row(sample[i]);
            centers_.row(cell) /= static_cast<Scalar>(buckets[cell].size());
        }
        pack_centers();
    }

    /// The distance from a query to the bisector of its home and another cell.
    static double to_bisector(double squared_to_home, double squared_to_cell, double between) {
        return between > 0 ? (squared_to_cell - squared_to_home) / (2 * between) : 0;
    }

    /// The least probe that finds 97% of the true neighbors of a sample.
    double measure_probe(Index k, const Context& context) const {
        const Request request{points_, spaced(points_.rows(), 256), true, k, 0};
        const Index count = request.rows.size();
        RowMatrix<double> keys = RowMatrix<double>::Constant(count, k, Key::none);
        Buffer<double> needed(count * k);
        context.for_blocks(count, 32, [&](Index begin, Index end) {
            Buffer<int> batch = iota(end - begin);
            batch.array() += static_cast<int>(begin);
            for (int cell = 0; cell < cells_.size(); ++cell) scan(request, batch, cell, keys);
            const auto squared =
                to_centers(points_, {request.rows.data() + begin, request.rows.data() + end});
            for (const int q : batch) {
                const int home = home_.group[request.rows[q]];
                for (Index j = 0; j < k; ++j) {
                    const int cell = home_.group[Key::index(keys(q, j))];
                    const double way = to_bisector(squared(q - begin, home), squared(q - begin, cell),
                                                   (centers_.row(home) - centers_.row(cell)).norm());
                    needed[q * k + j] = way > 0 ? way / std::sqrt(keys(q, k - 1)) : 0;
                }
            }
        });
        return std::min(exact_probe, quantile(std::move(needed), 0.97));
    }

    RowMatrix<double> search(const Request& request, const Partition& homes, const Context& context) const {
        RowMatrix<double> keys = RowMatrix<double>::Constant(request.rows.size(), request.k, Key::none);
        const Buckets guests(homes);
        context.for_each(homes.count, 1, [&](int home) {
            const Members rows = guests[home];
            if (rows.size() == 0) return;
            const auto squared = to_centers(request.queries, rows);
            const auto between = to_centers(centers_, {&home, &home + 1});
            Buffer<int> batch;
            for (const int cell : sorted_by(homes.count, [&](int other) { return between(0, other); })) {
                const double apart = std::sqrt(between(0, cell));
                batch.clear();
                for (Index q = 0; q < rows.size(); ++q) {
                    const double way = to_bisector(squared(q, home), squared(q, cell), apart);
                    const double worst = keys(rows[q], request.k - 1);
                    if (worst == Key::none || way * way <= request.probe * request.probe * worst) {
                        batch.push_back(rows[q]);
                    }
                }
                scan(request, batch, cell, keys);
            }
        });
        return keys;
    }

    /// Offers the points of one cell to the lists of a batch of queries.
    void scan(const Request& request, const Buffer<int>& batch, int cell, RowMatrix<double>& keys) const {
        if (batch.empty()) return;
        const auto bound = [](double key) {
            return key == Key::none ? unbounded<Scalar> : static_cast<Scalar>(key * (1 + 1e-6));
        };
        const Index last = request.k - 1;
        Buffer<int> rows(batch.size());
        Buffer<Scalar> bounds(batch.size());
        for (Index q = 0; q < batch.size(); ++q) {
            rows[q] = request.rows[batch[q]];
            bounds[q] = bound(keys(batch[q], last));
        }
        const Members members = (*members_)[cell];
        cells_[cell].scan(request.queries, all_of(rows), bounds.data(),
                          [&](Index q, Index j, Scalar squared) {
                              if (request.skip_self && members[j] == rows[q]) return;
                              double* list = keys.row(batch[q]).data();
                              insert_key(list, request.k, Key::of(squared, members[j]));
                              bounds[q] = bound(list[last]);
                          });
    }

    const RowMatrix<Scalar>& points_;
    RowMatrix<Scalar> centers_;
    Panels<Scalar> packed_centers_;
    Partition home_;
    std::optional<Buckets> members_;
    Buffer<Panels<Scalar>> cells_;
};

}  // namespace eigencluster::detail
