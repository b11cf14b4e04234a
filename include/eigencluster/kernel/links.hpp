#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "graph.hpp"

namespace eigencluster::detail {

/// One direction of an edge.
struct Link {
    int target;
    float weight;
};

/// Gives rows[place], for a loop that reads those rows in turn, and starts to fetch the later ones. Scattered
/// rows are otherwise a wait for memory each.
inline int fetched_row(const Edges<float>& edges, const Buffer<float>& weight, Members rows, Index place) {
    const Index last = rows.size() - 1;
    EIGENCLUSTER_PREFETCH(&edges.start[rows[std::min(place + 16, last)]]);
    const int soon = rows[std::min(place + 6, last)];
    for (const Index e : {edges.start[soon], edges.start[soon + 1]}) {
        EIGENCLUSTER_PREFETCH(edges.target.data() + e);
        EIGENCLUSTER_PREFETCH(weight.data() + e);
    }
    return rows[place];
}

/// The weighted rows of a graph, without lengths.
struct Links {
    Edges<float> edges;
    Buffer<float> weight;

    /// Makes a row for each of the `copies`, of at most `most` links in all, by reading about `read`. For
    /// each block of rows, make_filler() gives a function fill(row, list) that appends that row's links.
    template <class MakeFiller>
    Links(Buffer<float> copies, Index most, Index read, const Context& context, const MakeFiller& make_filler)
        : edges{Buffer<Index>(copies.size() + 1), {}, {}, std::move(copies)} {
        const Index size = edges.size();
        edges.start[0] = 0;
        edges.target.reserve(static_cast<std::size_t>(most));
        weight.reserve(static_cast<std::size_t>(most));
        // A few blocks at a time, so that the graph is never in memory twice.
        const Index grain = std::clamp<Index>(size / (1 + read / 16'384), 1, Context::light);
        Buffer<Buffer<Link>> lists(32);
        for (Index first = 0; first < size; first += lists.size() * grain) {
            const Index rows = std::min(size - first, lists.size() * grain);
            context.for_blocks(rows, grain, [&](Index begin, Index end) {
                Buffer<Link> list = std::move(lists[begin / grain]);
                list.clear();
                auto fill = make_filler();
                for (Index i = first + begin; i < first + end; ++i) {
                    const Index before = list.size();
                    fill(static_cast<int>(i), list);
                    edges.start[i + 1] = list.size() - before;
                }
                lists[begin / grain] = std::move(list);
            });
            for (Index i = first; i < first + rows; ++i) edges.start[i + 1] += edges.start[i];
            edges.target.resize(edges.start[first + rows]);
            weight.resize(edges.target.size());
            context.for_blocks(rows, grain, [&](Index begin, Index /*end*/) {
                Index e = edges.start[first + begin];
                for (const Link& link : lists[begin / grain]) {
                    edges.target[e] = link.target;
                    weight[e++] = link.weight;
                }
            });
        }
    }

    Graph<float> graph(Buffer<float> self) && {
        const Index size = edges.size();
        return {std::make_shared<const Edges<float>>(std::move(edges)), std::move(weight), std::move(self),
                Buffer<float>(size, 1)};
    }
};

}  // namespace eigencluster::detail
