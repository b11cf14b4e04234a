#pragma once

#include <algorithm>
#include <variant>

#include "../input/points.hpp"
#include "bridges.hpp"
#include "cell_search.hpp"

namespace eigencluster::detail {

/// The groups that chains of steps under a stored length of `gap` join. Exact if the points are given.
inline Partition tie_within_gap(const Edges<float>& edges, const Points* points, double gap,
                                const Context& context) {
    UnionFind sets = components(edges.size(), context, [&](int i, const auto& join) {
        for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e) {
            if (edges.length[e] < static_cast<float>(gap)) join(edges.target[e]);
        }
    });
    if (points != nullptr && !points->tree.nodes.empty()) {
        bridge(std::get<0>(points->coordinates), points->tree, sets, gap, context);
    } else if (points != nullptr) {
        std::visit([&](const auto& x) { CellSearch(x, context).unite_within(gap, sets, context); },
                   points->coordinates);
    }
    return sets.partition();
}

/// The groups of the points that `min_gap` and `max_gap` make. Each is empty without its option.
struct GapGroups {
    /// Never split.
    Partition ties{};
    /// Never joined.
    Partition regions{};
};

/// A length in the metric's units, as a stored one. Without points, the user measured the lengths.
inline double stored_length(double length, const Neighbors<float>& neighbors, const Points* points) {
    return (points != nullptr ? chord(length, points->frame.metric) : length) / neighbors.unit;
}

inline GapGroups gap_groups(const Neighbors<float>& neighbors, const Points* points, const Context& context) {
    const Options& options = context.options;
    const auto within = [&](double gap) {
        return tie_within_gap(*neighbors.edges, points, std::min(gap, 1e38), context);
    };
    GapGroups groups;
    if (options.min_gap > 0) groups.ties = within(stored_length(options.min_gap, neighbors, points));
    // A step of just that length still joins, though it is stored as a float.
    if (options.max_gap)
        groups.regions = within((1 + 3e-7) * stored_length(*options.max_gap, neighbors, points));
    return groups;
}

}  // namespace eigencluster::detail
