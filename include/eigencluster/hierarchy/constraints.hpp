#pragma once

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "../density/geometry.hpp"
#include "../neighbors/source.hpp"

namespace eigencluster::detail {

/// The user's limits on clusters, in the graph's own units.
struct Constraints {
    /// `Options::min_cluster_size`, in copies.
    double least_size = 0;
    /// Components under this do not count in the persistence diagram.
    double least_component = 0;
    /// `Options::min_gap` as a stored length, and the groups that it ties. Empty: none.
    double min_gap = 0;
    Partition ties{};
    /// The groups that `Options::max_gap` keeps apart. Empty: none.
    Partition regions{};
    /// Per point, its known label from 0, or -1. Empty: none.
    Buffer<int> known{};

    /// Groups with fewer copies are strays, which no evidence makes a cluster, unless the user's size is
    /// less.
    double fewest(double usual) const { return least_size > 0 ? std::min(least_size, usual) : usual; }
};

/// The paper leaves out components of at most k points.
inline double least_component(double least_size, const Options& options) {
    return least_size > 0 ? least_size : options.density_neighbors.value_or(8) + 1.0;
}

/// The known labels of the points, numbered in their order, from those of the rows.
inline Buffer<int> known_of_points(const Eigen::VectorXi& known, const RowMap& rows, const Partition& ties) {
    if (known.size() == 0 || known.maxCoeff() < 0) return {};
    Buffer<int> first(rows.weight.size(), -1), first_tied(ties.count, -1);
    for (int row = 0; row < known.size(); ++row) {
        const int point = rows.point[row];
        if (known[row] < 0 || point < 0) continue;
        const auto agree = [&](int& other, const char* why) {
            if (other < 0) other = row;
            require(known[other] == known[row], "row ", other, " and row ", row,
                    " have different known labels, but ", why);
        };
        agree(first[point], "are the same point");
        if (ties.count > 0) agree(first_tied[ties.group[point]], "min_gap ties them");
    }
    std::unordered_map<int, int> numbers;
    for (int& row : first)
        row = row < 0 ? -1 : numbers.try_emplace(known[row], static_cast<int>(numbers.size())).first->second;
    return first;
}

inline Constraints constraints_of(const Geometry& geometry, const RowMap& rows, GapGroups gaps,
                                  const Eigen::VectorXi& known, const Options& options) {
    // A landmark's copies are its own, and not its followers'.
    const double share =
        rows.has_landmarks ? geometry.points->weight.array().sum() / rows.weight.array().sum() : 1;
    const double least_size = share * options.min_cluster_size / geometry.neighbors.weight_unit;
    Buffer<int> labels = known_of_points(known, rows, gaps.ties);
    return {least_size,
            least_component(least_size, options),
            stored_length(options.min_gap, geometry.neighbors, geometry.points.get()),
            std::move(gaps.ties),
            std::move(gaps.regions),
            std::move(labels)};
}

}  // namespace eigencluster::detail
