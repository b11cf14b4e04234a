#pragma once

#include <algorithm>
#include <cmath>

#include "labelling.hpp"

namespace eigencluster::detail {

/// Scores a point by how much farther its neighbors are than is usual in its cluster.
class OutlierScale {
public:
    OutlierScale() = default;
    OutlierScale(const Geometry& geometry, const Labelling& labelling) : usual_(labelling.count, 0) {
        Buffer<double> counts(labelling.count, 0);
        double squares = 0;
        for (int point = 0; point < geometry.log_radius.size(); ++point) {
            const int cluster = labelling.memberships.label(point);
            const double value = geometry.log_radius[point];
            usual_[cluster] += value;
            counts[cluster] += 1;
            squares += value * value;
        }
        usual_.array() /= counts.array();
        const double variance =
            (squares - (counts.array() * usual_.array().square()).sum()) / counts.array().sum();
        // A unit is two deviations, or a density that is e^2 times lower if that is more.
        unit_ = std::max(2 * std::sqrt(std::max(variance, 0.0)), 2 / geometry.dimension);
    }

    /// 0 up to the cluster's usual radius, 0.8 at 1.6 units above it, and then slowly toward 1.
    float operator()(double log_radius, int cluster) const {
        const double excess = std::max(0.0, log_radius - usual_[cluster]) / (0.8 * unit_);
        return static_cast<float>(excess * excess / (1 + excess * excess));
    }

private:
    Buffer<double> usual_;
    double unit_ = 1;
};

}  // namespace eigencluster::detail
