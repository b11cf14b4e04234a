#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "../detail/sort_keys.hpp"
#include "../detail/tally.hpp"
#include "affinity.hpp"

namespace eigencluster::detail {

EIGENCLUSTER_DEFINITION double growth_dimension(const Links& links, Index ball) {
    // Faint edges are no steps, or a Gaussian kernel on all pairs would reach everything at once.
    constexpr float faint = 0.05F;
    const Edges<float>& edges = links.edges;
    Buffer<double> seen_from;
    for (const int source : spaced(edges.size(), 5)) {
        Buffer<int> depth(edges.size(), -1), queue(1, source);
        depth[source] = 0;
        for (Index next = 0; next < queue.size() && queue.size() < ball; ++next) {
            const Members neighbors = edges.neighbors(queue[next]);
            const auto weights = links.weight.array().segment(edges.start[queue[next]], neighbors.size());
            const float least = neighbors.size() > 0 ? faint * weights.maxCoeff() : 0;
            for (Index e = 0; e < neighbors.size(); ++e) {
                if (depth[neighbors[e]] >= 0 || weights[e] < least) continue;
                depth[neighbors[e]] = depth[queue[next]] + 1;
                queue.push_back(neighbors[e]);
            }
        }
        // Half of the nodes, since the last few may hang on a long thread.
        const int radius = depth[queue[queue.size() / 2]];
        seen_from.push_back(std::log(static_cast<double>(queue.size())) /
                            std::log(std::max(1.5, double(radius))));
    }
    return std::max(1.0, quantile(std::move(seen_from), 0.5));
}

EIGENCLUSTER_DEFINITION Affinity affinity_of(const SparseView& given, const Context& context) {
    double largest = 0;
    Buffer<double> diagonal(given.size(), 0);
    given.for_entries([&](Index row, Index column, double value) {
        if (row == column && past_infinity(value) == 0)
            return;  // One over a distance has that, and no loops.
        if (!is_finite(value) || value < 0)
            refuse("the affinity in row ", row, ", column ", column, " is ", value,
                   ", but must be finite and not negative");
        largest = std::max(largest, value);
        if (row == column) diagonal[row] += value;
    });
    // Weights keep their scale unless a float could not hold their sums.
    const double divisor = largest > 1e12 || (largest < 1e-12 && largest > 0) ? largest : 1;
    largest /= divisor;
    Buffer<float> self(given.size());
    for (Index i = 0; i < self.size(); ++i) self[i] = static_cast<float>(diagonal[i] / divisor);

    const BothWays entries(given);
    const auto make_filler = [&] {
        return [&, sums = Tally<double>()](int i, Buffer<Link>& row) mutable {
            sums.restart(entries.count(i));
            entries(i, [&](int j, double value) {
                if (value > 0) sums[j] += value / divisor / 2;
            });
            sums.for_each([&](int j, double sum) {
                row.push_back({j, static_cast<float>(std::max(sum, 1e-24 * largest))});
            });
        };
    };
    const Index most =
        std::min(2 * std::int64_t{given.stored.nonZeros()}, std::int64_t{given.size()} * given.size());
    return {{Buffer<float>(given.size(), 1), most, most, context, make_filler},
            std::move(self),
            static_cast<float>(largest)};
}

/// Heaviest first, as the nearest are in `Neighbors`, and then by target.
inline void sort_row(int* target, float* weight, Index size, Buffer<double>& keys) {
    constexpr int last = Key::index_bits;
    keys.resize(size);
    for (Index e = 0; e < size; ++e) keys[e] = Key::of(weight[e], last - target[e]);
    sort_keys(keys);
    for (Index e = 0; e < size; ++e) {
        target[e] = last - Key::index(keys[size - 1 - e]);
        weight[e] = static_cast<float>(Key::squared(keys[size - 1 - e]));
    }
}

EIGENCLUSTER_DEFINITION Graph<float> graph_of(Affinity affinity, const Context& context, Index ball) {
    Edges<float>& edges = affinity.links.edges;
    Buffer<float>& weight = affinity.links.weight;
    edges.length.resize(weight.size());
    context.for_blocks(edges.size(), Context::light / 4, [&](Index begin, Index end) {
        Buffer<double> keys;
        float last = 0, length = 0;
        for (Index i = begin; i < end; ++i) {
            sort_row(edges.target.data() + edges.start[i], weight.data() + edges.start[i], edges.degree(i),
                     keys);
            for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e) {
                if (std::exchange(last, weight[e]) != weight[e])  // As if from a Gaussian.
                    length = static_cast<float>(
                        std::sqrt(1 - std::min(0.0, std::log(double{last} / affinity.largest))));
                edges.length[e] = length;
            }
        }
    });
    const double dimension = growth_dimension(affinity.links, ball);
    Graph<float> graph = std::move(affinity.links).graph(std::move(affinity.self));
    graph.dimension = dimension;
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
