#pragma once

#include <algorithm>

#include "../context.hpp"
#include "panels.hpp"

// Divides points with many columns among the cells of k-means centers.

namespace eigencluster::detail {

inline RowMatrix<double> empty_lists(Index count, Index k) {
    auto lists = large_matrix<RowMatrix<double>>(count, k);
    lists.setConstant(Key::none);
    return lists;
}

/// The keys of the `k` centers nearest to each query, or of all if they are fewer.
template <class Scalar>
RowMatrix<double> nearest_centers(const RowMatrix<Scalar>& centers, const RowMatrix<Scalar>& queries, Index k,
                                  const Context& context) {
    const Panels<Scalar> panels(centers, all_of(iota(centers.rows())));
    const Buffer<int> rows = iota(queries.rows());
    RowMatrix<double> lists = empty_lists(queries.rows(), std::min(k, centers.rows()));
    context.for_blocks(queries.rows(), 256, [&](Index begin, Index end) {
        panels.offer(queries, {rows.data() + begin, rows.data() + end}, false, lists);
    });
    return lists;
}

/// Each query goes with the first on its list.
inline Partition homes_in(const RowMatrix<double>& lists, Index centers) {
    Partition homes{Buffer<int>(lists.rows()), static_cast<int>(centers)};
    for (Index i = 0; i < lists.rows(); ++i) homes.group[i] = Key::index(lists(i, 0));
    return homes;
}

/// Two steps of k-means on a sample of the points in that order. More would not make cells much better. It
/// starts with `count` centers, and adds more where cells are crowded. `nearest` is called as
/// `nearest_centers` is.
template <class Scalar>
RowMatrix<Scalar> rough_centers(const RowMatrix<Scalar>& points, const Buffer<int>& order, Index count,
                                const Context& context,
                                decltype(&nearest_centers<Scalar>) nearest = nearest_centers<Scalar>) {
    constexpr Index samples_each = 12, crowded = 4 * samples_each;
    Buffer<int> chosen = spaced(order.size(), samples_each * count);
    for (int& place : chosen) place = order[place];
    const RowMatrix<Scalar> sample = rows_of(points, chosen);
    RowMatrix<Scalar> centers = rows_of(sample, spaced(sample.rows(), count));
    for (int step = 0; count > 1 && step < 2; ++step) {
        const Buckets members(homes_in(nearest(centers, sample, 1, context), centers.rows()));
        // In many dimensions the mean of more points is nearer to all, and its cell would swallow the others.
        // So a center is the mean of a few, and a crowded cell deals its members out to several.
        Buffer<Buffer<int>> hands;
        for (int cell = 0; cell < members.count(); ++cell) {
            const Members own = members[cell];
            const Index shares =
                own.size() < crowded ? std::min<Index>(own.size(), 1) : own.size() / samples_each;
            for (Index share = 0; share < shares; ++share) {
                Buffer<int>& hand = hands.emplace_back();
                for (const int m : spaced(own.size() / shares, samples_each))
                    hand.push_back(own[m * shares + share]);
            }
        }
        centers.setZero(hands.size(), points.cols());
        context.for_each(hands.size(), 64, [&](int cell) {
            for (const int m : hands[cell]) centers.row(cell) += sample.row(m);
            centers.row(cell) /= static_cast<Scalar>(hands[cell].size());
        });
    }
    return centers;
}

}  // namespace eigencluster::detail
