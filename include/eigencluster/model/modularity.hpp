#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "../laplacian/problem.hpp"

// Communities of a graph without loops, whose mass is its row sums. A group's volume is its mass.

namespace eigencluster::detail {

/// The weight between each two groups, as a share of all.
inline Eigen::MatrixXd weights_between(const Graph<float>& graph, const Partition& groups) {
    const Edges<float>& edges = *graph.edges;
    Eigen::MatrixXd between = Eigen::MatrixXd::Zero(groups.count, groups.count);
    for (Index i = 0; i < graph.size(); ++i) {
        for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e)
            between(groups.group[edges.target[e]], groups.group[i]) += graph.weight[e];
    }
    return between / between.sum();
}

/// Moves single nodes to a neighbor's group while that raises Newman's modularity. No group is emptied, or
/// left with under `least_size` copies.
inline Partition moved_by_modularity(const Problem<float>& problem, Partition groups, double least_size,
                                     const Context& context) {
    // The last moves are few and gain little. This bounds them.
    constexpr int most_sweeps = 20;
    const Edges<float>& edges = *problem.graph.edges;
    const double total = problem.mass.sum();
    Buffer<double> volume(groups.count, 0), size(groups.count, 0), toward(groups.count, 0);
    Buffer<int> nodes(groups.count, 0);
    const auto book = [&](Index i, int sign) {
        volume[groups.group[i]] += sign * problem.mass[i];
        size[groups.group[i]] += sign * double{edges.copies[i]};
        nodes[groups.group[i]] += sign;
    };
    for (Index i = 0; i < problem.size(); ++i) book(i, 1);

    Buffer<char> unsettled(problem.size(), 1);
    for (int sweep = 0; sweep < most_sweeps; ++sweep) {
        context.poll();
        for (Index i = 0; i < problem.size(); ++i) {
            const int own = groups.group[i];
            if (std::exchange(unsettled[i], 0) == 0 || nodes[own] == 1 ||
                size[own] - edges.copies[i] < least_size)
                continue;
            const Members neighbors{edges.target.data() + edges.start[i],
                                    edges.target.data() + edges.start[i + 1]};
            for (Index e = 0; e < neighbors.size(); ++e)
                toward[groups.group[neighbors[e]]] += problem.graph.weight[edges.start[i] + e];
            book(i, -1);
            const auto gain = [&](int group) {
                return toward[group] - problem.mass[i] * volume[group] / total;
            };
            int best = own;
            for (const int j : neighbors) {
                if (groups.group[j] != best && gain(groups.group[j]) > gain(best)) best = groups.group[j];
            }
            groups.group[i] = best;
            book(i, 1);
            for (const int j : neighbors) {
                toward[groups.group[j]] = 0;
                if (best != own) unsettled[j] = 1;
            }
        }
    }
    return groups;
}

/// Joins the two groups with the largest weight / (volume x volume) until `count` remain.
inline Partition merged_by_modularity(const Graph<float>& graph, Partition groups, int count) {
    Eigen::MatrixXd between = weights_between(graph, groups);
    Eigen::VectorXd volume = between.rowwise().sum();
    UnionFind sets(groups.count);
    for (Buffer<int> left = iota(groups.count); left.size() > count;) {
        // Of pairs with no weight between them, the smallest joins first.
        std::pair<double, double> strongest{-1, 0};
        std::pair<int, int> pair;
        for (const int a : left) {
            for (Index next = 0; left[next] < a; ++next) {
                const double product = volume[a] * volume[left[next]] + 1e-300;
                const std::pair bond{between(left[next], a) / product, -product};
                if (bond <= strongest) continue;
                strongest = bond;
                pair = {left[next], a};
            }
        }
        const auto [kept, gone] = pair;
        sets.join_roots(kept, gone);
        between.col(kept) += between.col(gone);
        between.row(kept) += between.row(gone);
        volume[kept] += volume[gone];
        left.erase(std::find(left.begin(), left.end(), gone));
    }
    return lifted(sets.partition(), std::move(groups.group));
}

/// Two measures of a partition. Higher is better in both.
struct Quality {
    /// The log-likelihood ratio, per unit of weight, of a planted partition with a rate inside each group and
    /// one rate between them, against random wiring. It leans toward even sizes.
    double likelihood = 0;
    /// Shi and Malik's normalized association: the sum of each group's share of its weight that stays inside.
    /// A small cluster counts as much as a large one, but a few strays do not.
    double association = 0;

    Quality(const Graph<float>& graph, const Partition& groups) {
        const auto surprise = [](double seen, double expected) {
            return seen > 0 && expected > 0 ? seen * std::log(seen / expected) : 0;
        };
        const Eigen::MatrixXd between = weights_between(graph, groups);
        const Eigen::VectorXd volume = between.rowwise().sum();
        const double strays = 0.01 / groups.count;  // A hundredth of the mean volume.
        likelihood = surprise(1 - between.trace(), 1 - volume.squaredNorm());
        for (int c = 0; c < groups.count; ++c) {
            likelihood += surprise(between(c, c), volume[c] * volume[c]);
            association += between(c, c) / (volume[c] + strays);
        }
    }
};

}  // namespace eigencluster::detail
