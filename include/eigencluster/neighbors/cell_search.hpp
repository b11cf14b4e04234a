#pragma once

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "../detail/union_find.hpp"
#include "../input/cells.hpp"

namespace eigencluster::detail {

/// Exact searches in many dimensions. A query scans its own cell, and then each cell whose bisector with its
/// own is within its reach.
template <class Scalar>
class CellSearch {
public:
    /// Keeps a reference to the points.
    CellSearch(const RowMatrix<Scalar>& points, const Context& context)
        : points_(points),
          places_(rough_centers(points, iota(points.rows()), cell_count(points.rows()), context)),
          centers_(places_, all_of(iota(places_.rows()))),
          members_(homes_of(points, context)),
          cells_(places_.rows()) {
        context.for_each(cells_.size(), 1, [&](int cell) { cells_[cell] = {points, members_[cell]}; });
    }

    /// The keys of each point's `k` nearest others, nearest first.
    RowMatrix<double> search_own(Index k, const Context& context) const {
        return search(points_, [&](int home) { return members_[home]; }, true, k, context);
    }

    /// The keys of the `k` points nearest to each query.
    RowMatrix<double> search_others(const RowMatrix<Scalar>& queries, Index k, const Context& context) const {
        const Buckets guests(homes_of(queries, context));
        return search(queries, [&](int home) { return guests[home]; }, false, k, context);
    }

    /// Unites the sets of any two points that are closer than `gap`.
    void unite_within(double gap, UnionFind& sets, const Context& context) const {
        const Partition parts = sets.partition();
        constexpr int mixed = -1;
        Buffer<int> owner(cells_.size(), mixed);
        for (int cell = 0; cell < owner.size(); ++cell) {
            const Members own = members_[cell];
            const auto is_alike = [&](int i) { return parts.group[i] == parts.group[own[0]]; };
            if (own.size() > 0 && std::all_of(own.begin(), own.end(), is_alike))
                owner[cell] = parts.group[own[0]];
        }
        Buffer<Buffer<std::pair<int, int>>> links(owner.size());
        context.for_each(owner.size(), 1, [&](int home) {
            std::set<std::pair<int, int>> linked;
            const auto reach = [&](int i, int cell) {
                return cell < home || owner[cell] == parts.group[i] ? -1 : gap * gap;
            };
            visit_cells(points_, members_[home], home, reach, [&](int cell, Members rows) {
                Buffer<Scalar> bounds(rows.size(),
                                      static_cast<Scalar>(std::min<double>(gap * gap, unbounded<Scalar>)));
                cells_[cell].scan(points_, rows, bounds.data(), [&](Index q, int j, Scalar squared) {
                    const int one = parts.group[rows[q]], other = parts.group[j];
                    if (one != other && squared < gap * gap && linked.emplace(one, other).second)
                        links[home].emplace_back(rows[q], j);
                });
            });
        });
        for (const auto& pairs : links) {
            for (const auto& [i, j] : pairs) sets.unite(i, j);
        }
    }

private:
    static Index cell_count(Index points) {
        const auto size = static_cast<double>(points);
        return static_cast<Index>(std::ceil(size / std::max(256.0, std::sqrt(size))));
    }

    Partition homes_of(const RowMatrix<Scalar>& queries, const Context& context) const {
        return homes_in(nearest_centers(places_, queries, 1, context), places_.rows());
    }

    RowMatrix<Scalar> to_centers(const RowMatrix<Scalar>& queries, Members rows) const {
        RowMatrix<Scalar> squared(rows.size(), places_.rows());
        Buffer<Scalar> bounds(rows.size(), unbounded<Scalar>);
        centers_.scan(queries, rows, bounds.data(),
                      [&](Index q, int cell, Scalar value) { squared(q, cell) = value; });
        return squared;
    }

    /// Calls visit(cell, some rows) for each cell, the nearest first, with those of a home's `rows` whose
    /// squared reach(row, cell) passes the bisector.
    template <class Reach, class Visit>
    void visit_cells(const RowMatrix<Scalar>& queries, Members rows, int home, const Reach& reach,
                     const Visit& visit) const {
        constexpr double rounding = 1.002;
        if (rows.size() == 0) return;
        const auto squared = to_centers(queries, rows), between = to_centers(places_, {&home, &home + 1});
        Buffer<int> batch;
        for (const int cell : sorted_by(places_.rows(), [&](int other) { return between(0, other); })) {
            const double apart = std::sqrt(between(0, cell));
            batch.clear();
            for (Index q = 0; q < rows.size(); ++q) {
                const double way =
                    apart > 0 ? (double{squared(q, cell)} - squared(q, home)) / (2 * apart) : 0;
                if (way * way <= rounding * reach(rows[q], cell)) batch.push_back(rows[q]);
            }
            if (!batch.empty()) visit(cell, all_of(batch));
        }
    }

    template <class Guests>
    RowMatrix<double> search(const RowMatrix<Scalar>& queries, const Guests& guests, bool skips_self, Index k,
                             const Context& context) const {
        RowMatrix<double> lists = empty_lists(queries.rows(), k);
        context.for_each(places_.rows(), 1, [&](int home) {
            visit_cells(
                queries, guests(home), home, [&](int row, int /*cell*/) { return lists(row, k - 1); },
                [&](int cell, Members rows) { cells_[cell].offer(queries, rows, skips_self, lists); });
        });
        return lists;
    }

    const RowMatrix<Scalar>& points_;
    RowMatrix<Scalar> places_;
    Panels<Scalar> centers_;
    Buckets members_;
    Buffer<Panels<Scalar>> cells_;
};

}  // namespace eigencluster::detail
