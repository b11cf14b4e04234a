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
RowMatrix<double> probe(const RowMatrix<Scalar>& points, const Buckets& members,
                        const RowMatrix<Scalar>& queries, const RowMatrix<double>& probes, Index budget,
                        Index k, const Context& context) {
    const int cells = members.count();
    // Each cell has its first visitors, who come before all others so that their bounds are tight, then its
    // later ones. The last group, whose cells hold too few, visits all.
    Partition visits{{}, 2 * cells + 1};
    Buffer<int> visitor;
    visits.group.reserve(static_cast<std::size_t>(probes.size()));
    visitor.reserve(static_cast<std::size_t>(probes.size()));
    for (int q = 0; q < probes.rows(); ++q) {
        Index held = 0, count = 0;
        while (count < probes.cols() && held < budget) held += members[Key::index(probes(q, count++))].size();
        for (Index rank = 0; rank < (held > k ? count : 1); ++rank) {
            visits.group.push_back(held > k ? Key::index(probes(q, rank)) + (rank > 0 ? cells : 0)
                                            : visits.count - 1);
            visitor.push_back(q);
        }
    }
    const Buckets batches(visits);
    RowMatrix<double> lists = empty_lists(queries.rows(), k);
    std::vector<std::atomic<bool>> busy(static_cast<std::size_t>(queries.rows()));
    for (const bool is_first : {true, false}) {
        context.for_each(cells, 1, [&](int cell) {
            Buffer<int> rows;
            for (const int visit : batches[is_first ? cell : cells + cell]) rows.push_back(visitor[visit]);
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
    return probe(places, Buckets(homes_in(nearest_centers(upper, places, 1, context), upper.rows())), queries,
                 nearest_centers(upper, queries, budget / cell_size, context), budget,
                 std::min(k, places.rows()), context);
}

/// Small cells over some points, to which it keeps a reference.
template <class Scalar>
struct ProbeCells {
    ProbeCells(const RowMatrix<Scalar>& given, const Context& context)
        : points(given),
          cell_size(std::clamp<Index>(points.rows() / 512, 64, 192)),
          centers(rough_centers(points, iota(points.rows()), points.rows() / cell_size + 1, context,
                                near_centers<Scalar>)) {}

    /// Clusters need near points, not the nearest. With fewer than this, the cells begin to show as lumps.
    /// Small data gets more, for a few milliseconds.
    Index budget_for(Index k) const {
        return std::max(24 * std::max<Index>(k, 24), 300'000'000 / points.size());
    }

    RowMatrix<double> probes_of(const RowMatrix<Scalar>& queries, Index k, const Context& context) const {
        return near_centers(centers, queries, budget_for(k) / cell_size + 2, context);
    }

    /// Each point lives in the first cell that it probes.
    Buckets members_by(const RowMatrix<double>& probes) const {
        return Buckets(homes_in(probes, centers.rows()));
    }

    const RowMatrix<Scalar>& points;
    /// Smaller cells are chosen more precisely, but there are more centers to measure.
    Index cell_size;
    RowMatrix<Scalar> centers;
};

/// The keys of `k` near others for each point, nearest first.
template <class Scalar>
RowMatrix<double> search_roughly(const RowMatrix<Scalar>& points, Index k, const Context& context) {
    const ProbeCells cells(points, context);
    const RowMatrix<double> probes = cells.probes_of(points, k, context);
    return probe(points, cells.members_by(probes), points, probes, cells.budget_for(k), k, context);
}

/// The same search for other queries. One that equals a point has that point's first cell, and so finds it.
template <class Scalar>
class ProbeSearch {
public:
    ProbeSearch(const RowMatrix<Scalar>& points, const Context& context)
        : cells_(points, context),
          members_(cells_.members_by(near_centers(cells_.centers, points, 1, context))) {}

    RowMatrix<double> search_others(const RowMatrix<Scalar>& queries, Index k, const Context& context) const {
        return probe(cells_.points, members_, queries, cells_.probes_of(queries, k, context),
                     cells_.budget_for(k), k, context);
    }

private:
    ProbeCells<Scalar> cells_;
    Buckets members_;
};

/// Whether a search among such points is exact: it was asked for, or takes no longer than the later stages.
template <class Scalar>
bool searches_exactly(const RowMatrix<Scalar>& points, const Options& options) {
    const auto size = static_cast<double>(points.rows());
    return options.exact_neighbors || size <= 2048 || size * size * static_cast<double>(points.cols()) <= 1e9;
}

}  // namespace eigencluster::detail
