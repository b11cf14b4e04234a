#pragma once

#include <algorithm>
#include <cmath>

#include "../policy.hpp"
#include "../spectrum/block_iteration.hpp"
#include "network.hpp"

// The Bethe Hessian of Saade, Krzakala and Zdeborova (2014) is H = (r^2 - 1) I + D - r A, where r^2 is the
// mean excess degree. It has a negative eigenvalue for each community that can be told from chance. Those
// are as many as the eigenvalues of (D + r^2 - 1)^-1 A over 1 / r, so one solve gives both the count and
// regularized eigenvectors, which hubs and whiskers do not take for themselves. With weights, D sums their
// squares, and 1 is a typical square.

namespace eigencluster::detail {

/// The leading eigenvectors of a network's major components.
struct Regularized {
    /// A row per node, of zeros in a minor component.
    RowMatrix<float> vectors{};
    Eigen::VectorXd values{};
};

struct BetheHessian {
    /// The last vectors of a block converge too slowly to be counted.
    static constexpr int most = BlockIteration::width - 4;

    Regularized leading;
    /// The negative eigenvalues, from 1 up to `most`.
    int count = 1;

    BetheHessian(const Network& network, const Partition& components, const Context& context) {
        const Graph<float> graph = major_edges(network, components);
        const Edges<float>& edges = *graph.edges;
        Eigen::ArrayXd squares(graph.size()), sums(graph.size());
        for (Index i = 0; i < graph.size(); ++i) {
            const auto row = graph.weight.array().segment(edges.start[i], edges.degree(i)).cast<double>();
            squares[i] = row.square().sum();
            sums[i] = row.sum();
        }
        if (squares.sum() == 0) return;
        const double one = graph.weight.array().cast<double>().square().square().sum() / squares.sum();
        const double r_squared = std::max(one, squares.square().sum() / squares.sum() - one);
        const Eigen::ArrayXd diagonal = (squares + (r_squared - one)).max(1e-3 * one);

        // Scaled so that no eigenvalue lies beyond 1 or -1.
        const double scale = (sums / diagonal).maxCoeff(), threshold = 1 - 1 / (std::sqrt(r_squared) * scale);
        Buffer<float> degree(graph.size());
        degree.array() = (scale * diagonal).cast<float>();
        const Eigenpairs pairs = BlockIteration(graph, degree, context).under(threshold, most);
        count = std::max(1, static_cast<int>((pairs.values.array() < threshold).count()));

        // Vectors with no weight on any edge say nothing.
        const Index kept = (pairs.values.array() < 0.999).count();
        const Eigen::ArrayXd lift = (sums > 0).select((scale * diagonal).sqrt(), 0);
        leading = {(pairs.vectors.leftCols(kept).array().colwise() * lift).cast<float>(),
                   pairs.values.head(kept)};
        count = std::min(count, std::max(1, static_cast<int>(kept)));
    }

private:
    /// The theory holds where no one edge outweighs the rest of a node's, so weights stop at twice their
    /// mean.
    static Graph<float> major_edges(const Network& network, const Partition& components) {
        Graph<float> graph = network.graph;
        if (graph.weight.empty()) return graph;
        const auto cap = static_cast<float>(2 * mean_of(graph.weight));
        graph.weight.array() = graph.weight.array().min(cap) / cap;
        Buffer<double> size(components.count, 0);
        for (const int component : components.group) size[component] += 1;
        const double largest = size.array().maxCoeff();
        for (Index i = 0; i < graph.size(); ++i) {
            if (is_minor(size[components.group[i]], largest))
                graph.weight.array().segment(graph.edges->start[i], graph.edges->degree(i)) = 0;
        }
        return graph;
    }
};

/// `count` groups from as many vectors. The nodes of minor components go to the largest.
inline Partition unmixed(const Regularized& leading, int count, const AnyUnmixer& unmixer,
                         const Context& context) {
    Partition groups{Buffer<int>(leading.vectors.rows()), count};
    Buffer<int> nodes;
    for (int i = 0; i < leading.vectors.rows(); ++i) {
        if ((leading.vectors.row(i).array() != 0).any()) nodes.push_back(i);
    }
    const Spectrum spectrum{leading.values.head(count),
                            rows_of(leading.vectors, nodes).leftCols(count).cast<double>(),
                            Eigen::VectorXd::Ones(nodes.size())};
    const Eigen::VectorXi labels = unmixer(spectrum, count, context).labels;
    Eigen::VectorXi sizes = Eigen::VectorXi::Zero(count);
    for (const int label : labels) ++sizes[label];
    int largest = 0;
    sizes.maxCoeff(&largest);
    groups.group.array() = largest;
    for (Index n = 0; n < nodes.size(); ++n) groups.group[nodes[n]] = labels[n];
    return groups;
}

}  // namespace eigencluster::detail
