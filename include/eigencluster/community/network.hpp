#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "../detail/tally.hpp"
#include "../kernel/links.hpp"
#include "../laplacian/problem.hpp"

namespace eigencluster::detail {

/// A graph whose mass is each node's volume, the sum of its row. A node may stand for a group, and its weight
/// to itself is then the weight inside.
using Network = Problem<float>;

/// Loops tie a node to no other, and are left out. Where weights vary by more than their mean, as counts of
/// contacts do, their square roots keep a few edges from deciding all.
inline Network network_of(const Graph<float>& graph, const Context& context) {
    Network network{{graph.edges, graph.weight, Buffer<float>(graph.size(), 0), {}},
                    Eigen::VectorXd(graph.size())};
    auto weights = network.graph.weight.array();
    if (weights.size() > 0 && weights.minCoeff() == weights.maxCoeff()) {
        weights = 1;
    } else if (weights.size() > 0) {
        weights /= weights.maxCoeff();
        const double mean = weights.cast<double>().mean();
        if (weights.cast<double>().square().mean() > 2 * mean * mean) weights = weights.sqrt();
    }
    context.for_each(graph.size(), Context::light,
                     [&](int i) { network.mass[i] = network.graph.row_sum(i); });
    return network;
}

/// How many equal edges would say as much as these: Kish's effective sample size.
inline double effective_edges(const Network& network) {
    const double sum = network.mass.sum();
    return sum > 0 ? sum * sum / network.graph.weight.array().cast<double>().square().sum() / 2 : 0;
}

/// Adds a node's weights to the groups at their far ends. Those lie all over memory, so it also starts to
/// fetch the ones of a node that comes `soon`.
template <class Sum>
void add_row(const Graph<float>& graph, Index i, Index soon, const Partition& groups, Tally<Sum>& toward) {
    const Edges<float>& edges = *graph.edges;
    for (const int j : edges.neighbors(soon)) EIGENCLUSTER_PREFETCH(&groups.group[j]);
    for (Index e = edges.start[i], end = edges.start[i + 1]; e < end; ++e)
        toward[groups.group[edges.target[e]]] += graph.weight[e];
}

/// The network of the groups.
inline Network contracted(const Network& network, const Partition& groups, const Context& context) {
    const Edges<float>& edges = *network.graph.edges;
    const Buckets members(groups);
    const Members all = members.all();
    Eigen::VectorXd volume = Eigen::VectorXd::Zero(groups.count);
    Buffer<double> size(groups.count, 0), inside(groups.count, 0);
    Buffer<Index> links(groups.count, 0);
    for (Index i = 0; i < network.size(); ++i) {
        volume[groups.group[i]] += network.mass[i];
        size[groups.group[i]] += edges.copies[i];
        inside[groups.group[i]] += network.graph.self[i];
        links[groups.group[i]] += edges.degree(i);
    }
    links.array() = links.array().min(groups.count);
    Buffer<float> copies(groups.count), self(groups.count);
    copies.array() = size.array().cast<float>();

    const auto make_filler = [&] {
        return [&, toward = Tally<double>()](int group, Buffer<Link>& row) mutable {
            toward.restart(links[group] + 1);
            for (const int& member : members[group]) {
                const Index place = &member - all.begin();
                add_row(network.graph, fetched_row(edges, network.graph.weight, all, place),
                        all[std::min(place + 2, all.size() - 1)], groups, toward);
            }
            self[group] = static_cast<float>(inside[group] + toward[group]);
            toward.for_each([&](int other, double sum) {
                if (other != group) row.push_back({other, static_cast<float>(sum)});
            });
        };
    };
    Links joined(std::move(copies), links.array().sum(), edges.target.size(), context, make_filler);
    return {std::move(joined).graph(std::move(self)), std::move(volume)};
}

/// The same nodes and volumes, with only the edges inside the groups.
inline Network within(const Network& network, const Partition& groups, const Context& context) {
    const Edges<float>& edges = *network.graph.edges;
    const auto fill = [&](int i, Buffer<Link>& row) {
        for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e) {
            if (groups.group[edges.target[e]] == groups.group[i])
                row.push_back({edges.target[e], network.graph.weight[e]});
        }
    };
    return {Links(edges.copies, edges.target.size(), edges.target.size(), context, [&] { return fill; })
                .graph(network.graph.self),
            network.mass};
}

/// Divides each group into its connected pieces.
inline Partition connected(const Edges<float>& edges, const Partition& groups) {
    // Two neighbors each join most of a group, as in Sutton's Afforest. Then only the rest read all theirs.
    UnionFind sets(edges.size());
    const auto join = [&](int i, Index most) {
        for (const int j : edges.neighbors(i)) {
            if (groups.group[j] != groups.group[i]) continue;
            sets.unite(i, j);
            if (--most == 0) return;
        }
    };
    for (int i = 0; i < edges.size(); ++i) join(i, 2);
    const Partition pieces = sets.partition();
    Buffer<int> size(pieces.count, 0), largest(groups.count, -1);
    for (int i = 0; i < edges.size(); ++i) {
        int& piece = largest[groups.group[i]];
        ++size[pieces.group[i]];
        if (piece < 0 || size[pieces.group[i]] > size[piece]) piece = pieces.group[i];
    }
    for (int i = 0; i < edges.size(); ++i) {
        if (pieces.group[i] != largest[groups.group[i]]) join(i, edges.size());
    }
    return sets.partition();
}

/// Whether a component is too small beside the largest to be searched for communities of like rank.
inline bool is_minor(double size, double largest) { return 20 * size < largest; }

}  // namespace eigencluster::detail
