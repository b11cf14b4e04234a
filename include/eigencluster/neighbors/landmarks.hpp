#pragma once

#include <algorithm>
#include <utility>

#include "ties.hpp"

namespace eigencluster::detail {

/// Which of all the distinct points are fitted, and how the others follow them without breaking a gap.
class Landmarks {
public:
    /// `gaps` are of all the points, which must outlive this.
    Landmarks(const Points& all, GapGroups gaps, const Eigen::VectorXi& known, const Options& options)
        : all_(all), gaps_(std::move(gaps)), chosen_(all.size(), 0) {
        for (const int point : spaced(all.size(), options.landmarks.value_or(1))) chosen_[point] = 1;
        // A point can have a cluster that its nearest landmark lacks only by being one.
        for (Index row = 0; row < known.size(); ++row) {
            if (known[row] >= 0 && all.of_row[row] >= 0) chosen_[all.of_row[row]] = 1;
        }
        const Buckets members(gaps_.regions);
        for (int region = 0; region < gaps_.regions.count; ++region) {
            const Members points = members[region];
            if (std::none_of(points.begin(), points.end(), [&](int i) { return chosen_[i] != 0; }))
                chosen_[points[0]] = 1;
        }
    }

    /// Each landmark's weight on its first row, and none on the other rows.
    Eigen::VectorXd row_weights() const {
        Buffer<char> left = chosen_;
        Eigen::VectorXd weights = Eigen::VectorXd::Zero(all_.of_row.size());
        for (Index row = 0; row < weights.size(); ++row) {
            const int point = all_.of_row[row];
            if (point >= 0 && std::exchange(left[point], 0) != 0) weights[row] = all_.weight[point];
        }
        return weights;
    }

    /// Learns the numbers of the `count` landmarks from the one that each row is, or -1. Gives their groups.
    GapGroups numbered(const Buffer<int>& landmark_of_row, Index count) {
        points_.resize(count);
        for (Index row = 0; row < landmark_of_row.size(); ++row) {
            if (landmark_of_row[row] >= 0) points_[landmark_of_row[row]] = all_.of_row[row];
        }
        const auto among = [&](const Partition& parts) {
            return parts.count == 0 ? parts : by_key(count, [&](int i) { return parts.group[points_[i]]; });
        };
        return {among(gaps_.ties), among(gaps_.regions)};
    }

    /// Leads each row to a landmark of its own region, and tied rows to tied landmarks or to one. Then sums
    /// the landmarks' `weight`.
    void keep_to_gaps(Buffer<int>& landmark_of_row, Buffer<double>& weight) const {
        Buffer<int> follows(all_.size());
        for (Index row = 0; row < landmark_of_row.size(); ++row) {
            if (all_.of_row[row] >= 0) follows[all_.of_row[row]] = landmark_of_row[row];
        }
        for (const Partition* parts : {&gaps_.regions, &gaps_.ties}) {
            if (parts->count == 0) continue;
            Buffer<int> leader(parts->count, -1);
            for (int landmark = 0; landmark < points_.size(); ++landmark)
                leader[parts->group[points_[landmark]]] = landmark;
            for (Index i = 0; i < follows.size(); ++i) {
                int& own = leader[parts->group[i]];
                if (own < 0) own = follows[i];
                if (parts->group[points_[follows[i]]] != parts->group[i]) follows[i] = own;
            }
        }
        for (Index i = 0; i < follows.size(); ++i) weight[follows[i]] += all_.weight[i];
        for (Index row = 0; row < landmark_of_row.size(); ++row) {
            if (all_.of_row[row] >= 0) landmark_of_row[row] = follows[all_.of_row[row]];
        }
    }

private:
    const Points& all_;
    GapGroups gaps_;
    Buffer<char> chosen_;
    /// Which of all the points each landmark is.
    Buffer<int> points_;
};

}  // namespace eigencluster::detail
