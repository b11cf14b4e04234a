#pragma once

#include <algorithm>

#include "../kernel/affinity.hpp"

namespace eigencluster::detail {

/// Balls of this many nodes show how a graph grows.
inline constexpr Index telling_ball = 20'000;

/// The shares of a graph's edges by how the neighborhoods of their ends overlap. Each node counts alike.
struct Overlaps {
    /// The ends have no neighbor in common.
    double open = 0;
    /// They have few in common. Near points in up to three dimensions share about a third or more.
    double weak = 0;
    /// As in a clique: one end's neighbors are all the other's, and no edge of it is heavier.
    double nested = 0;

    explicit Overlaps(const Links& links) {
        const Edges<float>& edges = links.edges;
        Buffer<int> next_to(edges.size(), -1);
        double nodes = 0;
        const Index mean_degree = 1 + edges.target.size() / edges.size();
        for (const int i : spaced(edges.size(), 16 + 20'000 / mean_degree)) {
            const Members neighbors = edges.neighbors(i);
            if (neighbors.size() == 0) continue;
            nodes += 1;
            for (const int j : neighbors) next_to[j] = i;
            const auto weights = links.weight.array().segment(edges.start[i], neighbors.size());
            const float heaviest = weights.maxCoeff();
            const Buffer<int> sample = spaced(neighbors.size(), 32);
            const double share = 1 / static_cast<double>(sample.size());
            for (const int e : sample) {
                const Members others = edges.neighbors(neighbors[e]);
                const auto [fewer, more] = std::minmax({neighbors.size(), others.size()});
                // A hub's list is too long to read, and the edge is weak whatever it holds.
                const Index common =
                    more > 64 * fewer
                        ? 0
                        : std::count_if(others.begin(), others.end(), [&](int j) { return next_to[j] == i; });
                open += common == 0 ? share : 0;
                weak += common == 0 || 4 * (common + 2) < more + 1 ? share : 0;
                nested += common + 1 == fewer && weights[e] == heaviest ? share : 0;
            }
        }
        for (double* sum : {&open, &weak, &nested}) *sum /= std::max(nodes, 1.0);
    }
};

/// Whether a graph was made from points: a kernel matrix, a neighbor graph or a lattice.
inline bool has_geometry(const Links& links) {
    const Edges<float>& edges = links.edges;
    Buffer<double> degrees;
    for (Index i = 0; i < edges.size(); ++i) {
        if (edges.degree(i) > 0) degrees.push_back(static_cast<double>(edges.degree(i)));
    }
    if (degrees.empty()) return false;
    const Overlaps overlaps(links);
    if (overlaps.nested > 0.5) return false;

    // People have ties to strangers, and points have none.
    if (overlaps.weak < 0.05) return true;

    // In many dimensions neighborhoods overlap less. But each point lists k others, so many have just k
    // edges.
    const double least = degrees.array().minCoeff();
    const bool has_floor = least >= 4 && 5 * (degrees.array() <= 1.1 * least).count() >= degrees.size();
    if (has_floor && overlaps.open < 0.15) return true;

    // A lattice has no triangles and no hubs, and unlike a random graph it grows slowly.
    const double most = degrees.array().maxCoeff();
    return overlaps.open > 0.95 && most <= 1.5 * quantile(std::move(degrees), 0.5) &&
           growth_dimension(links, telling_ball) < std::min(most / 2 + 1, 4.5);
}

}  // namespace eigencluster::detail
