#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "../kernel/affinity.hpp"

namespace eigencluster::detail {

/// Each node's place in an order that the user's numbers do not change: by degree, and then by a hash of its
/// surroundings, as in Weisfeiler and Leman's test. Only nodes that look alike keep their given order.
inline Buffer<int> places_of_nodes(const Affinity& affinity, const Context& context) {
    constexpr int rounds = 2;
    const Edges<float>& edges = affinity.links.edges;
    const Buffer<float>& weight = affinity.links.weight;
    const float heaviest = weight.empty() ? 1 : weight.array().maxCoeff();
    const auto hashed = [](std::int64_t key) {
        return static_cast<std::uint32_t>((noise(key) + 1) * 0x1p31);
    };
    Buffer<std::uint32_t> color(edges.size()), next(edges.size());
    context.for_each(edges.size(), Context::light, [&](int i) {
        std::int64_t sum = edges.degree(i);  // Of whole numbers, so that the order of the terms is no matter.
        for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e)
            sum += static_cast<std::int64_t>(weight[e] / heaviest * 4099 + 0.25F);
        color[i] = hashed(sum);
    });
    for (int round = 0; round < rounds; ++round) {
        context.for_each(edges.size(), Context::light, [&](int i) {
            std::int64_t sum = 3 * std::int64_t{color[i]};
            for (const int j : edges.neighbors(i)) sum += color[j];
            next[i] = hashed(sum);
        });
        color.swap(next);
    }
    const Buffer<int> order = sorted_by(
        edges.size(), [&](int i) { return static_cast<double>(edges.degree(i)) + color[i] * 0x1p-32; });
    Buffer<int> place(order.size());
    for (int i = 0; i < order.size(); ++i) place[order[i]] = i;
    return place;
}

/// The same graph, with node i as place[i].
inline Affinity renumbered(const Affinity& given, const Buffer<int>& place, const Context& context) {
    const Edges<float>& edges = given.links.edges;
    Buffer<int> old(place.size());
    Buffer<float> self(place.size());
    for (int i = 0; i < place.size(); ++i) {
        old[place[i]] = i;
        self[place[i]] = given.self[i];
    }
    const auto fill = [&](int i, Buffer<Link>& row) {
        const int from = fetched_row(edges, given.links.weight, all_of(old), i);
        for (Index e = edges.start[from]; e < edges.start[from + 1]; ++e)
            row.push_back({place[edges.target[e]], given.links.weight[e]});
    };
    return {{edges.copies, edges.target.size(), edges.target.size(), context, [&] { return fill; }},
            std::move(self),
            given.largest};
}

}  // namespace eigencluster::detail
