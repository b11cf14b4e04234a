#pragma once

#include <algorithm>
#include <cmath>
#include <memory>

#include "affinity.hpp"

namespace eigencluster::detail {

/// The d for which the nodes within r steps number r^d, as seen from a few starts. Faint edges
/// are no steps, or a Gaussian kernel on all pairs would reach everything at once.
inline double growth_dimension(const Edges<float>& edges, const Buffer<float>& weight) {
    Buffer<double> seen_from;
    for (const int source : spaced(edges.size(), 5)) {
        Buffer<int> depth(edges.size(), -1), queue(1, source);
        depth[source] = 0;
        for (Index next = 0; next < queue.size(); ++next) {
            for (Index e = edges.start[queue[next]]; e < edges.start[queue[next] + 1]; ++e) {
                if (depth[edges.target[e]] >= 0 || weight[e] < 0.05F * weight[edges.start[queue[next]]])
                    continue;
                depth[edges.target[e]] = depth[queue[next]] + 1;
                queue.push_back(edges.target[e]);
            }
        }
        // Half of the nodes, since the last few may hang on a long thread.
        const int radius = depth[queue[queue.size() / 2]];
        seen_from.push_back(std::log(static_cast<double>(queue.size())) /
                            std::log(std::max(1.5, double(radius))));
    }
    return std::max(1.0, quantile(std::move(seen_from), 0.5));
}

EIGENCLUSTER_DEFINITION Graph<float> graph_of(const Affinity& given) {
    double largest = 0;
    for (Index i = 0; i < given.rows(); ++i) {
        for (Affinity::InnerIterator entry(given, i); entry; ++entry) {
            require(is_finite(entry.value()) && entry.value() >= 0, "the affinity in row ", i, ", column ",
                    entry.col(), " is ", entry.value(), ", but must be finite and not negative");
            largest = std::max(largest, entry.value());
        }
    }
    // Weights keep their scale unless a float could not hold their sums.
    const double divisor = largest > 1e12 || (largest < 1e-12 && largest > 0) ? largest : 1;
    const Affinity half = given / divisor / 2, mean = half + Affinity(half.transpose());
    const Index size = mean.rows();
    Edges<float> edges{Buffer<Index>(1, 0), {}, {}, Buffer<float>(size, 1)};
    Graph<float> graph{nullptr, {}, Buffer<float>(size, 0), Buffer<float>(size, 1)};
    Buffer<std::pair<double, int>> row;
    for (Index i = 0; i < size; ++i) {
        row.clear();
        for (Affinity::InnerIterator entry(mean, i); entry; ++entry) {
            if (entry.col() == i) graph.self[i] = static_cast<float>(entry.value());
            if (entry.col() != i && entry.value() > 0)
                row.emplace_back(-entry.value(), static_cast<int>(entry.col()));
        }
        std::sort(row.begin(), row.end());  // Nearest first, as in `Neighbors`.
        for (const auto& [negated, j] : row) {
            const double share = std::max(-negated * divisor / largest, 1e-24);
            edges.target.push_back(j);
            graph.weight.push_back(static_cast<float>(share * largest / divisor));
            edges.length.push_back(
                static_cast<float>(std::sqrt(1 - std::log(share))));  // As if from a Gaussian.
        }
        edges.start.push_back(edges.target.size());
    }
    graph.dimension = growth_dimension(edges, graph.weight);
    graph.edges = std::make_shared<const Edges<float>>(std::move(edges));
    return graph;
}

EIGENCLUSTER_DEFINITION Geometry geometry_of(const Graph<float>& graph, double dimension, bool embedded) {
    Buffer<float> log_radius(graph.size());
    for (Index i = 0; i < graph.size(); ++i)
        log_radius[i] =
            static_cast<float>(-std::log(std::max(graph.row_sum(i) - graph.self[i], 1e-37)) / dimension);
    return {nullptr, {graph.edges}, std::move(log_radius), dimension, false, embedded};
}

}  // namespace eigencluster::detail
