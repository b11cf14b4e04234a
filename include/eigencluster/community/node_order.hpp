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
    // By degree and the hash's first bits, and then within those side by side.
    constexpr Index most_degree = 255;
    Partition bins{Buffer<int>(edges.size()), (most_degree + 1) * 16};
    for (Index i = 0; i < edges.size(); ++i)
        bins.group[i] = static_cast<int>(std::min(edges.degree(i), most_degree) * 16 + (color[i] >> 28U));
    const Buckets binned(bins);
    Buffer<int> place(edges.size());
    context.for_each(bins.count, edges.size() < 8192 ? bins.count : 16, [&](int bin) {
        const Members nodes = binned[bin];
        auto next_place = static_cast<int>(nodes.begin() - binned.all().begin());
        for (const int n : sorted_by(nodes.size(), [&](int m) { return color[nodes[m]]; }))
            place[nodes[n]] = next_place++;
    });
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
