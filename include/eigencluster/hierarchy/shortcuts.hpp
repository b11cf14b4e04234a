#pragma once

#include <algorithm>
#include <cmath>

#include "groups.hpp"

namespace eigencluster::detail {

/// Separate clusters are adjacent only by the bridges of a spanning tree. One stray between two far clusters
/// can take the place of the bridge between two close ones. So among a few clusters in few columns, each pair
/// with no border gets one with no edges, as wide as the gap between samples of the two.
inline Buffer<Border> shortcuts(Groups& groups, const Setting& setting) {
    constexpr Index most_clusters = 32;
    constexpr double most_points = 32;
    const Buffer<int> names = groups.names();
    const Points* const points = setting.geometry.points.get();
    if (points == nullptr || double(points->columns()) > highest_direct_dimension ||
        names.size() > most_clusters)
        return {};
    Buffer<RowMatrix<double>> samples;
    for (const int name : names)
        samples.push_back(setting.coordinates_of(setting.tame_sample(groups.side(name), most_points)));

    Buffer<Border> borders;
    for (Index a = 0; a < names.size(); ++a) {
        const Buffer<Groups::Contact>& known = groups.contacts(names[a]);
        for (Index b = 0; b < a; ++b) {
            if (std::any_of(known.begin(), known.end(), [&](const auto& c) { return c.other == names[b]; }))
                continue;
            double squared = unbounded<double>;
            for (const auto row : samples[a].rowwise())
                squared = std::min(squared, (samples[b].rowwise() - row).rowwise().squaredNorm().minCoeff());
            Border border{{}, names[a], names[b]};
            border.shortest = static_cast<float>(std::max(std::sqrt(squared), least_length));
            borders.push_back(border);
            borders.push_back(border.reversed());
        }
    }
    return borders;
}

}  // namespace eigencluster::detail
