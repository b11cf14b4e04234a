#pragma once

#include <algorithm>
#include <atomic>
#include <vector>

#include "../input/cells.hpp"

// The approximate search in many dimensions. Its work per point is bounded: a query measures the points of
// the few small cells whose centers are nearest to it, and finds those centers in the same way.

namespace eigencluster::detail {

/// The keys of `k` near points for each query. It scans the cells in its row of `probes`, until they have
/// held `budget` points. A cell is packed only while it is scanned, which saves a copy of the data.
template <class Scalar>
RowMatrix<double> probe(const RowMatrix<Scalar>& points, const Partition& homes,
                        const RowMatrix<Scalar>& queries, const RowMatrix<double>& probes, Index budget,
                        Index k, const Context& context) {
    const Buckets members(homes);
    // Each cell has its first visitors, who come before all others so that their bounds are tight, then its
    // later ones. The last group, whose cells hold too few, visits all.
    Partition visits{{}, 2 * homes.count + 1};
    Buffer<int> visitor;
    visits.group.reserve(static_cast<std::size_t>(probes.size()));
    visitor.reserve(static_cast<std::size_t>(probes.size()));
    for (int q = 0; q < probes.rows(); ++q) {
        Index held = 0, count = 0;
        while (count < probes.cols() && held < budget) held += members[Key::index(probes(q, count++))].size();
        for (Index rank = 0; rank < (held > k ? count : 1); ++rank) {
            visits.group.push_back(held > k ? Key::index(probes(q, rank)) + (rank > 0 ? homes.count : 0)
                                            : visits.count - 1);
            visitor.push_back(q);
        }
    }
    const Buckets batches(visits);
    RowMatrix<double> lists = empty_lists(queries.rows(), k);
    std::vector<std::atomic<bool>> busy(static_cast<std::size_t>(queries.rows()));
    for (const bool is_first : {true, false}) {
        context.for_each(homes.count, 1, [&](int cell) {
            Buffer<int> rows;
            for (const int visit : batches[is_first ? cell : homes.count + cell])
                rows.push_back(visitor[visit]);
            for (const int visit : is_first ? Members{} : batches[visits.count - 1])
                rows.push_back(visitor[visit]);
            if (rows.empty()) return;
            Panels<Scalar>(points, members[cell])
                .offer(queries, all_of(rows), &queries == &points, lists, is_first ? nullptr : busy.data());
        });
    }
    return lists;
}

/// As `nearest_centers`, but among many it measures only those of a few larger cells. A query that misses its
/// own region would end among strangers, so the budget is generous.
template <class Scalar>
RowMatrix<double> near_centers(const RowMatrix<Scalar>& places, const RowMatrix<Scalar>& queries, Index k,
                               const Context& context) {
    constexpr Index budget = 768, cell_size = 64;
    if (places.rows() <= 2 * budget) return nearest_centers(places, queries, k, context);
    const RowMatrix<Scalar> upper =
        rough_centers(places, iota(places.rows()), places.rows() / cell_size, context);
    return probe(places, homes_in(nearest_centers(upper, places, 1, context), upper.rows()), queries,
                 nearest_centers(upper, queries, budget / cell_size, context), budget,
                 std::min(k, places.rows()), context);
}

template <class Scalar>
class ProbeSearch {
public:
    /// Keeps a reference to the points, and their probes for lists of `k`.
    ProbeSearch(const RowMatrix<Scalar>& points, Index k, const Context& context)
        : points_(points),
          centers_(rough_centers(points, iota(points.rows()), points.rows() / cell_size() + 1, context,
                                 near_centers<Scalar>)),
          probes_(near_centers(centers_, points, probes_for(k), context)),
          homes_(homes_in(probes_, centers_.rows())),
          k_(k) {}

    /// The keys of `k` near others for each point, nearest first.
    RowMatrix<double> search_own(const Context& context) const {
        return probe(points_, homes_, points_, probes_, budget_for(k_), k_, context);
    }

    /// The same for other queries. One that equals a point has that point's first cell, and so finds it.
    RowMatrix<double> search_others(const RowMatrix<Scalar>& queries, Index k, const Context& context) const {
        return probe(points_, homes_, queries, near_centers(centers_, queries, probes_for(k), context),
                     budget_for(k), k, context);
    }

private:
    /// Smaller cells are chosen more precisely, but there are more centers to measure.
    Index cell_size() const { return std::clamp<Index>(points_.rows() / 512, 64, 192); }
    /// Clusters need near points, not the nearest. With fewer than this, the cells begin to show as lumps.
    /// Small data gets more, for a few milliseconds.
    Index budget_for(Index k) const {
        return std::max(24 * std::max<Index>(k, 24), 300'000'000 / points_.size());
    }
    Index probes_for(Index k) const { return k == 0 ? 1 : budget_for(k) / cell_size() + 2; }

    const RowMatrix<Scalar>& points_;
    RowMatrix<Scalar> centers_;
    RowMatrix<double> probes_;
    Partition homes_;
    Index k_;
};

/// Whether a search among such points is exact: it was asked for, or takes no longer than the later stages.
template <class Scalar>
bool searches_exactly(const RowMatrix<Scalar>& points, const Options& options) {
    const auto size = static_cast<double>(points.rows());
    return options.exact_neighbors || size <= 2048 || size * size * static_cast<double>(points.cols()) <= 1e9;
}

}  // namespace eigencluster::detail
