#pragma once

#include <algorithm>
#include <cmath>
#include <variant>
#include <vector>

#include "labelling.hpp"

namespace eigencluster::detail {

/// A typical one of a cluster's points: among its denser half, the nearest to their mean. Without
/// coordinates, it is the densest of those that belong to it most surely.
inline int exemplar_of(const Model& model, const Labelling& labelling, Members members,
                       const Buffer<float>& score) {
    const Geometry& geometry = model.geometry;
    if (!geometry.points) {
        const auto merit = [&](int i) {
            return std::log(double{labelling.memberships[i][0].amount}) -
                   geometry.dimension * geometry.log_radius[i];
        };
        return *std::max_element(members.begin(), members.end(),
                                 [&](int a, int b) { return merit(a) < merit(b); });
    }
    const Buffer<int> sample = spaced(members.size(), 512);
    Buffer<int> denser = sorted_by(sample.size(), [&](int s) { return score[members[sample[s]]]; });
    denser.resize((denser.size() + 1) / 2);
    for (int& point : denser) point = members[sample[point]];
    const RowMatrix<double> places = std::visit(
        [&](const auto& x) -> RowMatrix<double> { return rows_of(x, denser).template cast<double>(); },
        geometry.points->coordinates);
    Eigen::RowVectorXd mean = Eigen::RowVectorXd::Zero(places.cols());
    double weight = 0;
    for (Index d = 0; d < denser.size(); ++d) {
        weight += model.rows.weight[denser[d]];
        mean += model.rows.weight[denser[d]] / weight * (places.row(d) - mean);
    }
    return denser[sorted_by(denser.size(), [&](int d) { return (places.row(d) - mean).squaredNorm(); })[0]];
}

/// The first row of each of some points that is the point itself, and no follower.
inline std::vector<Index> rows_at(const RowMap& rows, const Buffer<int>& points) {
    if (points.empty()) return {};
    Buffer<int> first(rows.weight.size(), 0);
    auto follower = rows.followers.rbegin();
    for (auto row = static_cast<int>(rows.point.size()) - 1; row >= 0; --row) {
        if (follower != rows.followers.rend() && *follower == row) {
            ++follower;
        } else if (rows.point[row] >= 0) {
            first[rows.point[row]] = row;
        }
    }
    std::vector<Index> found;
    for (const int point : points) found.push_back(first[point]);
    return found;
}

}  // namespace eigencluster::detail
