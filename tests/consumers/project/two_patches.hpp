#pragma once

#include <eigencluster/eigencluster.hpp>

/// Whether the default clusterer tells two far-apart patches of a lattice from each other.
template <class Scalar>
bool separates_two_patches() {
    constexpr int side = 10;
    constexpr int size = side * side;
    Eigen::Matrix<Scalar, Eigen::Dynamic, 2> points(2 * size, 2);
    for (int i = 0; i < size; ++i) {
        const int row = i / side;
        const int column = i % side;
        points.row(i) << static_cast<Scalar>(row), static_cast<Scalar>(column);
    }
    points.bottomRows(size) = points.topRows(size).array() + static_cast<Scalar>(5 * side);

    const auto result = eigencluster::SpectralClusterer<>{}.fit(points);
    const int first = result.labels(0);
    return result.count == 2 && (result.labels.head(size).array() == first).all() &&
           (result.labels.tail(size).array() == 1 - first).all();
}

/// Defined in a second translation unit, so that linking finds any definition that is not inline.
bool separates_in_single_precision();
