#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>  // nanoflann 1.4 needs it first.
#include <nanoflann.hpp>

#include "../detail/buffer.hpp"
#include "../detail/key.hpp"

namespace eigencluster::detail {

// nanoflann fixes the names in these two.
// NOLINTBEGIN(readability-identifier-naming)
struct KdSource {
    const RowMatrix<double>& points;
    std::size_t kdtree_get_point_count() const { return static_cast<std::size_t>(points.rows()); }
    double kdtree_get_pt(std::size_t i, std::size_t c) const { return points(Index(i), Index(c)); }
    template <class Box>
    bool kdtree_get_bbox(Box& /*box*/) const {
        return false;
    }
};

template <class Visit>
struct KdResults {
    using DistanceType = double;
    using IndexType = std::size_t;
    const double& bound;
    const Visit& visit;
    bool addPoint(double squared, IndexType point) {
        visit(static_cast<int>(point), squared);
        return true;
    }
    double worstDist() const { return bound; }
    bool full() const { return true; }
    void sort() {}
};
// NOLINTEND(readability-identifier-naming)

/// Searches around single places that need not be points of the data. The only user of nanoflann.
class KdIndex {
public:
    /// Keeps a reference to the points, which must be distinct.
    explicit KdIndex(const RowMatrix<double>& points)
        : source_{points}, tree_(static_cast<int>(points.cols()), source_) {}

    /// Calls visit(point, squared distance) for the points within a squared distance of `bound`.
    /// `visit` may lower the bound.
    template <class Visit>
    void around(const double* place, const double& bound, const Visit& visit) const {
        KdResults<Visit> results{bound, visit};
        tree_.findNeighbors(results, place, {});
    }

    /// Fills `keys` with the `k` nearest points. Keys break ties, which nanoflann's versions order
    /// differently.
    void nearest(const double* place, double* keys, Index k) const {
        std::fill_n(keys, k, Key::none);
        double bound = Key::none;
        around(place, bound, [&](int point, double squared) {
            insert_key(keys, k, Key::of(squared, point));
            bound = keys[k - 1] * (1 + 1e-6) + 1e-300;
        });
    }

private:
    KdSource source_;
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, KdSource>, KdSource> tree_;
};

}  // namespace eigencluster::detail
