#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tuple>

#include "../input/sparse_view.hpp"
#include "neighbors.hpp"
#include "similarities.hpp"

namespace eigencluster::detail {

/// Neighbors that the user measured, and the point of each row.
struct GivenNeighbors {
    Neighbors<float> neighbors;
    Buffer<int> of_row;
    Buffer<double> weight;
};

template <class Scalar>
void check_distance(const Scalar& distance, Index row, Index column) {
    require(is_finite(distance) && distance >= 0, "the distance in row ", row, ", column ", column, " is ",
            distance, ", but must be finite and not negative");
}

/// Merges the rows at distance zero, and keeps the nearest of the rest. `visit(row, take)` calls
/// take(other row, distance) for each distance that is known from that row.
class NeighborCollector {
public:
    template <class Visit>
    NeighborCollector(Index rows, const Visit& visit) {
        UnionFind equal(rows);
        Buffer<double> nearest;
        for (int row = 0; row < rows; ++row) {
            double least = Key::none;
            visit(row, [&](int other, double distance) {
                if (distance == 0) equal.unite(row, other);
                if (distance > 0) least = std::min(least, distance);
            });
            if (least < Key::none) nearest.push_back(least);
        }
        points = equal.partition();
        if (!nearest.empty()) unit_ = std::ldexp(1.0, std::ilogb(quantile(std::move(nearest), 0.5)));
    }

    double key(double distance, int point) const {
        return Key::of(std::pow(std::min(distance / unit_, 1e30), 2), point);
    }

    template <class Visit>
    GivenNeighbors collect(Index k, const Visit& visit, const Buffer<Arc>& extra,
                           const Context& context) const {
        const Buckets rows(points);
        auto keys = large_matrix<RowMatrix<double>>(points.count, k);
        GivenNeighbors given{{}, points.group, Buffer<double>(points.count)};
        context.for_each(points.count, 64, [&](int i) {
            Buffer<double> found;
            for (const int row : rows[i]) {
                visit(row, [&](int other, double distance) {
                    if (points.group[other] != i) found.push_back(key(distance, points.group[other]));
                });
            }
            std::sort(found.begin(), found.end());
            keys.row(i).setConstant(Key::none);
            Index slot = 0;
            for (Index next = 0; next < found.size() && slot < k; ++next) {
                if (!lists(keys, i, Key::index(found[next]))) keys(i, slot++) = found[next];
            }
            given.weight[i] = static_cast<double>(rows[i].size());
        });
        agree(keys, context);
        given.neighbors.listed = k;
        given.neighbors.unit = unit_;
        given.neighbors.columns = unbounded<double>;
        attach(given.neighbors, symmetrize<float>(std::move(keys), false, extra, context), given.weight,
               false, context.options);
        return given;
    }

    Partition points;

private:
    /// Where the two ends of an edge give different lengths, both take the shorter.
    static void agree(RowMatrix<double>& keys, const Context& context) {
        using Change = std::pair<double*, double>;
        const Buffer<Change> shorter =
            context.collect<Change>(keys.rows(), [&](int i, Buffer<Change>& changes) {
                prefetch_lists(keys, i + 1);
                for (double& mine : keys.row(i)) {
                    if (mine == Key::none) break;
                    const int j = Key::index(mine);
                    double least = mine;
                    for (const double theirs : keys.row(j))
                        least = std::min(least, Key::index(theirs) == i ? Key::of(theirs, j) : Key::none);
                    if (least < mine) changes.emplace_back(&mine, least);
                }
            });
        for (const auto& [key, value] : shorter) *key = value;
    }

    double unit_ = 1;
};

/// Repeated points have nothing but zeros between them, give or take some rounding. If zeros tie together
/// most of the pairs that do have a distance, they stand for something else.
template <class Scalar>
void check_zeros(const View<Scalar>& matrix, const Partition& points) {
    if (points.count == matrix.rows()) return;
    std::int64_t known = 0, tied = 0;
    Index row = 0, column = 0;
    for (Index i = 0; i < matrix.rows(); ++i) {
        for (Index j = 0; j < matrix.rows(); ++j) {
            if (i == j || matrix(i, j) == 0) continue;
            ++known;
            if (points.group[i] == points.group[j] && tied++ == 0) std::tie(row, column) = std::pair(i, j);
        }
    }
    require(2 * tied <= known,
            "the zeros of this distance matrix cannot be repeated points: they would join the two that are ",
            matrix(row, column), " apart in row ", row, ", column ", column,
            ". If a zero means that a distance is not known, give a sparse matrix without those entries");
}

/// From a square matrix. A pair's distance is the mean of its two entries; the diagonal is not used.
template <class Scalar>
GivenNeighbors from_distances(const View<Scalar>& matrix, const Context& context) {
    const Index size = matrix.rows();
    require(matrix.cols() == size, "a distance matrix must be square, but this is ", size, " by ",
            matrix.cols());
    check_edges(size, size);
    for (Index i = 0; i < size; ++i) {
        for (Index j = 0; j < size; ++j) {
            if (i != j) check_distance(matrix(i, j), i, j);
        }
    }
    const auto visit = [&](int i, const auto& take) {
        for (int j = 0; j < size; ++j) {
            if (j != i) take(j, matrix(i, j) / 2.0 + matrix(j, i) / 2.0);
        }
    };
    const NeighborCollector collector(size, visit);
    check_zeros(matrix, collector.points);
    refuse_similarities(size, visit, [&](int i) { return double{matrix(i, i)}; });

    // Prim's spanning tree supplies the bridges.
    const Partition& points = collector.points;
    const Buckets rows(points);
    Buffer<Arc> tree;
    Buffer<double> link(points.count, Key::none);
    constexpr double inside = -1;
    for (int last = 0; tree.size() + 1 < points.count;) {
        link[last] = inside;
        for (const int row : rows[last]) {
            visit(row, [&](int other, double distance) {
                double& best = link[points.group[other]];
                best = std::min(best, collector.key(distance, last));
            });
        }
        for (int i = 0; i < points.count; ++i) {
            if (link[i] != inside && (link[last] == inside || link[i] < link[last])) last = i;
        }
        tree.push_back({last, link[last]});
    }
    return collector.collect(neighbor_count(points.count, false, context.options), visit, tree, context);
}

/// Where no row gives more than `longest` distances.
template <class Visit>
GivenNeighbors from_some_distances(Index size, Index longest, const Visit& visit, const Context& context) {
    const NeighborCollector collector(size, visit);
    const Index k = std::min(longest, neighbor_count(collector.points.count, true, context.options));
    return collector.collect(k, visit, {}, context);
}

/// From lists with a row per point, in any order. A point itself and an index of -1 are passed over.
inline GivenNeighbors from_lists(const RowMatrix<std::int64_t>& indices, const RowMatrix<double>& distances,
                                 const Context& context) {
    const Index size = indices.rows(), width = indices.cols();
    require(distances.rows() == size && distances.cols() == width, "the neighbor indices are ", size, " by ",
            width, ", but their distances are ", distances.rows(), " by ", distances.cols());
    Index longest = 0;
    for (Index i = 0; i < size; ++i) {
        Index others = 0;
        for (Index c = 0; c < width; ++c) {
            const std::int64_t j = indices(i, c);
            require(j >= -1 && j < size, "the neighbor in row ", i, ", column ", c, " is ", j,
                    ", but there are ", size, " points");
            if (j == -1 || j == i) continue;
            check_distance(distances(i, c), i, c);
            ++others;
        }
        longest = std::max(longest, others);
    }
    const auto visit = [&](int i, const auto& take) {
        for (Index c = 0; c < width; ++c) {
            if (indices(i, c) != -1 && indices(i, c) != i)
                take(static_cast<int>(indices(i, c)), distances(i, c));
        }
    };
    refuse_similarities(size, visit, [&](int i) {
        const auto row = indices.row(i);
        const Index own = std::find(row.begin(), row.end(), i) - row.begin();
        return own < width ? distances(i, own) : 0;
    });
    return from_some_distances(size, longest, visit, context);
}

/// From a sparse matrix, as from lists. A missing entry is no edge, and a stored zero is a repeated point.
inline GivenNeighbors from_distances(const SparseView& matrix, const Context& context) {
    Buffer<Index> listed(matrix.size(), 0);
    Buffer<double> diagonal(matrix.size(), 0);
    matrix.for_entries([&](Index row, Index column, double distance) {
        if (row == column) {
            diagonal[row] = distance;
            return;
        }
        check_distance(distance, row, column);
        ++listed[row];
    });
    const BothWays entries(matrix);
    refuse_similarities(matrix.size(), entries, [&](int i) { return diagonal[i]; });
    return from_some_distances(matrix.size(), listed.array().maxCoeff(), entries, context);
}

}  // namespace eigencluster::detail
