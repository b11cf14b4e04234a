#include "report/links.hpp"

#include <algorithm>
#include <cmath>

#include <eigencluster/neighbors/find_neighbors.hpp>

namespace eigencluster::report {

void Closest::offer(int one, int other, double closeness) {
    if (one == other) return;
    for (const auto& [node, end] : {std::pair(one, other), {other, one}})
        insert(node, end, static_cast<float>(closeness));
}

void Closest::insert(int node, int other, float closeness) {
    List& list = lists_[node];
    const auto beats = [&](std::size_t slot) {
        const auto lot = [&](int end) { return detail::noise(detail::pair_key(node, end)); };
        return closeness != list.closeness[slot] ? closeness > list.closeness[slot]
                                                 : lot(other) > lot(list.other[slot]);
    };
    if (list.size == most && !beats(most - 1)) return;
    const detail::Members listed = (*this)[node];
    if (std::ranges::contains(listed, other)) return;
    list.size = std::min(list.size + 1, most);
    auto slot = static_cast<std::size_t>(list.size - 1);
    for (; slot > 0 && beats(slot - 1); --slot) {
        list.other[slot] = list.other[slot - 1];
        list.closeness[slot] = list.closeness[slot - 1];
    }
    list.other[slot] = other;
    list.closeness[slot] = closeness;
}

Closest links_among(const RowMatrix<float>& points, const Options& options) {
    Options own;
    own.threads = options.threads;
    own.neighbors = Closest::most;
    const Context context(own);
    const Points distinct = make_points(points, context);
    const Neighbors<float> neighbors = find_neighbors<float>(distinct, context);
    const Edges<float>& edges = *neighbors.edges;
    const detail::Buckets copies({distinct.of_row, static_cast<int>(distinct.size())});
    Closest links(points.rows());
    for (int row = 0; row < points.rows(); ++row) {
        const int point = distinct.of_row[row];
        const auto any_copy = [&](int of) { return copies[of][(row + 1) % copies[of].size()]; };
        links.offer(row, any_copy(point), 0);
        // A few copies would else be tied to each other alone, and many to everything.
        const Index reach = std::min(neighbors.listed, Closest::most + 1 - copies[point].size());
        for (Index e = edges.start[point]; e < edges.start[point] + reach; ++e)
            links.offer(row, any_copy(edges.target[e]), -edges.length[e]);
    }
    return links;
}

Closest links_among(const Rows& rows, const Subject& graph, const Eigen::VectorXi& labels) {
    Closest all(labels.size());
    graph.links([&](int row, int other, double value) {
        if (!detail::is_finite(value) || (value == 0 && !graph.links_are_distances)) return;
        // The logarithm fits a float at any scale.
        all.offer(row, other, (graph.links_are_distances ? -1 : 1) * std::log(std::max(value, 1e-300)));
    });

    Buffer<int> drawn_as(all.size(), -1), queue = rows;
    for (int place = 0; place < rows.size(); ++place) drawn_as[rows[place]] = place;
    for (Index next = 0; next < queue.size(); ++next) {
        const int node = queue[next];
        for (const int other : all[node]) {
            if (drawn_as[other] >= 0 || labels[other] != labels[node]) continue;
            drawn_as[other] = drawn_as[node];
            queue.push_back(other);
        }
    }
    Closest links(rows.size());
    for (const int node : queue) {
        double rank = 0;
        for (const int other : all[node]) {
            if (drawn_as[other] >= 0) links.offer(drawn_as[node], drawn_as[other], rank--);
        }
    }
    return links;
}

}  // namespace eigencluster::report
