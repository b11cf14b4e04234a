// Graphs with known communities.
#pragma once

#include <Eigen/SparseCore>
#include <algorithm>
#include <eigencluster/community/network.hpp>
#include <vector>

#include "fits.hpp"

namespace support {

using Sparse = Eigen::SparseMatrix<double>;

/// A graph without loops, and the group of each node.
struct Ties {
    Eigen::VectorXi labels;
    std::vector<Eigen::Triplet<double>> entries{};

    int size() const { return static_cast<int>(labels.size()); }

    void link(int a, int b, double weight = 1) {
        if (a == b) return;
        entries.emplace_back(a, b, weight);
        entries.emplace_back(b, a, weight);
    }

    /// Appends a group of nodes, and gives the first.
    int add(int nodes) {
        const int first = size(), label = first == 0 ? 0 : labels.maxCoeff() + 1;
        labels.conservativeResize(first + nodes);
        labels.tail(nodes).setConstant(label);
        return first;
    }

    int add_clique(int nodes) {
        const int first = add(nodes);
        for (int i = first; i < size(); ++i) {
            for (int j = first; j < i; ++j) link(i, j);
        }
        return first;
    }

    /// A pair that was linked twice counts once.
    Sparse matrix() const {
        Sparse weights(size(), size());
        weights.setFromTriplets(entries.begin(), entries.end(),
                                [](double first, double /*later*/) { return first; });
        return weights;
    }

    /// The adjusted Rand index on the nodes with 3 edges or more. The others may well be in no community.
    double score(const Eigen::VectorXi& found) const {
        const Sparse weights = matrix();
        std::vector<int> judged;
        for (int i = 0; i < size(); ++i) {
            if (weights.col(i).nonZeros() >= 3) judged.push_back(i);
        }
        return adjusted_rand_index(picked(found, judged), picked(labels, judged));
    }
};

/// `inside` and `across` are mean degrees. With a `tail`, the degrees follow a Pareto law of that index.
inline Ties planted(Random& random, const std::vector<int>& sizes, double inside, double across,
                    double tail = 0) {
    Ties ties;
    for (const int size : sizes) ties.add(size);
    std::vector<double> reach(1, 0);
    for (int i = 0; i < ties.size(); ++i)
        reach.push_back(reach.back() + (tail > 0 ? std::pow(1 - random.uniform(), -1 / tail) : 1));
    const auto wire = [&](int first, int nodes, double degree) {
        const auto low = reach.begin() + first, high = low + nodes;
        const auto draw = [&] {
            return static_cast<int>(std::upper_bound(low, high, random.uniform(*low, *high)) - reach.begin() -
                                    1);
        };
        for (int edge = 0; edge < nodes * degree / 2; ++edge) {
            const int from = draw();
            ties.link(from, draw());
        }
    };
    int first = 0;
    for (const int size : sizes) wire(std::exchange(first, first + size), size, inside);
    wire(0, ties.size(), across);
    return ties;
}

inline std::vector<int> even(int count, int size) {
    return std::vector<int>(static_cast<std::size_t>(count), size);
}  // NOLINT(*-braced-init-list)

inline Ties ring_of_cliques(int count, int size) {
    Ties ties;
    for (int c = 0; c < count; ++c) ties.add_clique(size);
    for (int c = 0; c < count; ++c) ties.link(c * size, ((c + 1) * size + 1) % ties.size());
    return ties;
}

/// The clusters with at least a hundredth of the nodes.
inline Eigen::Index large_clusters(const eigencluster::Result& result) {
    return (100 * result.sizes.array() >= result.sizes.sum()).count();
}

template <class Matrix>
eigencluster::detail::Network network_from(const Matrix& weights) {
    return eigencluster::RandomWalk{}(eigencluster::affinity_graph(weights), eigencluster::Context());
}

template <class Matrix>
eigencluster::detail::Affinity affinity_from(const Matrix& weights) {
    return eigencluster::detail::with_sparse_view(weights, "", [](const auto& view) {
        return eigencluster::detail::affinity_of(view, eigencluster::Context());
    });
}

inline eigencluster::detail::Partition partition_from(const Eigen::VectorXi& labels) {
    eigencluster::detail::Partition groups{eigencluster::Buffer<int>(labels.size()), labels.maxCoeff() + 1};
    groups.group.array() = labels;
    return groups;
}

/// A symmetric matrix without loops, whose weights span orders of magnitude.
inline Eigen::MatrixXd random_weights(int seed, int size) {
    const Eigen::MatrixXd half = Random(seed).uniform_matrix(size, size).array().pow(6);
    Eigen::MatrixXd weights = half + half.transpose();
    weights.diagonal().setZero();
    return weights;
}

/// Newman's definition, pair by pair.
inline double modularity(const Eigen::MatrixXd& weights, const Eigen::VectorXi& labels) {
    const Eigen::VectorXd degree = weights.rowwise().sum();
    double sum = 0;
    for (Eigen::Index i = 0; i < labels.size(); ++i) {
        for (Eigen::Index j = 0; j < labels.size(); ++j)
            sum += labels[i] == labels[j] ? weights(i, j) - degree[i] * degree[j] / degree.sum() : 0;
    }
    return sum / degree.sum();
}

/// Node i has the label i / size.
inline Eigen::VectorXi runs(int nodes, int size) {
    return Eigen::VectorXi::LinSpaced(nodes, 0, nodes - 1) / size;
}

/// Cliques of 8 with unit weights, and a weight of `across` between any two nodes of different ones.
inline Eigen::MatrixXd cliques(Eigen::Index count, double across) {
    Eigen::MatrixXd weights = Eigen::MatrixXd::Constant(8 * count, 8 * count, across);
    for (Eigen::Index c = 0; c < count; ++c) weights.block(8 * c, 8 * c, 8, 8).setOnes();
    weights.diagonal().setZero();
    return weights;
}

}  // namespace support
