#pragma once

#include <variant>

#include "../input/points.hpp"
#include "bridges.hpp"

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
        std::visit([&](const auto& x) { bridge_among(x, iota(x.rows()), sets, gap, context); },
                   points->coordinates);
    }
    return sets.partition();
}

}  // namespace eigencluster::detail
