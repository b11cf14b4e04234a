#include <cmath>
#include <eigencluster/model/modularity.hpp>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace modularity_test {

using namespace eigencluster;
using namespace support;

Problem<float> problem_of(const Eigen::MatrixXd& weights) {
    return RandomWalk{}(affinity_graph(weights), Context());
}

detail::Partition partition_of(const Eigen::VectorXi& labels) {
    detail::Partition groups{Buffer<int>(labels.size()), labels.maxCoeff() + 1};
    groups.group.array() = labels;
    return groups;
}

/// Newman's definition, pair by pair.
double modularity(const Eigen::MatrixXd& weights, const Eigen::VectorXi& labels) {
    const Eigen::VectorXd degree = weights.rowwise().sum();
    double sum = 0;
    for (Index i = 0; i < labels.size(); ++i) {
        for (Index j = 0; j < labels.size(); ++j)
            sum += labels[i] == labels[j] ? weights(i, j) - degree[i] * degree[j] / degree.sum() : 0;
    }
    return sum / degree.sum();
}

/// Node i has the label i / size.
Eigen::VectorXi runs(int nodes, int size) { return Eigen::VectorXi::LinSpaced(nodes, 0, nodes - 1) / size; }

/// Cliques of 8 with unit weights, and a weight of `across` between any two nodes of different ones.
Eigen::MatrixXd cliques(Index count, double across) {
    Eigen::MatrixXd weights = Eigen::MatrixXd::Constant(8 * count, 8 * count, across);
    for (Index c = 0; c < count; ++c) weights.block(8 * c, 8 * c, 8, 8).setOnes();
    weights.diagonal().setZero();
    return weights;
}

TEST_CASE("Moves raise the modularity until no single one does, and keep the least size", "[modularity]") {
    const int seed = GENERATE(range(0, 5)), least = GENERATE(1, 9);
    CAPTURE(seed, least);
    const Eigen::MatrixXd half = Random(seed).uniform_matrix(30, 30).array().pow(6);
    Eigen::MatrixXd weights = half + half.transpose();
    weights.diagonal().setZero();
    const Eigen::VectorXi start = runs(30, 10);
    const Eigen::VectorXi labels =
        detail::moved_by_modularity(problem_of(weights), partition_of(start), least, Context()).group.array();
    const double reached = modularity(weights, labels);
    CHECK(reached > modularity(weights, start));
    for (int group = 0; group < 3; ++group) {
        const Index size = (labels.array() == group).count();
        CHECK(size >= least);
        for (Index i = 0; i < 30; ++i) {
            Eigen::VectorXi other = labels;
            other[i] = group;
            if ((labels.array() == labels[i]).count() > least)
                CHECK(modularity(weights, other) < reached + 1e-7);
        }
    }
}

TEST_CASE("Merging joins the pieces of each clique, and then the smallest of separate groups",
          "[modularity]") {
    const auto merged = [](const Eigen::MatrixXd& weights, const Eigen::VectorXi& pieces, int count) {
        return Eigen::VectorXi(
            detail::merged_by_modularity(affinity_graph(weights), partition_of(pieces), count).group.array());
    };
    CHECK(same_partition(merged(cliques(4, 0.1), runs(32, 2), 4), runs(32, 8)));
    const Eigen::VectorXi uneven = (runs(32, 8).array() - 1).max(0);
    CHECK(same_partition(merged(cliques(4, 0), uneven, 2), runs(32, 16)));
}

TEST_CASE("The quality of separate cliques and of one group has a closed form", "[modularity]") {
    const Graph<float> graph = affinity_graph(cliques(4, 0));
    const detail::Quality apart(graph, partition_of(runs(32, 8))), whole(graph, partition_of(runs(32, 32)));
    CHECK_THAT(apart.likelihood, WithinAbs(std::log(4.0), 1e-12));
    CHECK_THAT(apart.association, WithinAbs(4 / 1.01, 1e-12));
    CHECK_THAT(whole.likelihood, WithinAbs(0, 1e-12));
    // Half of each node's weight stays in its clique, where a quarter would by chance.
    const detail::Quality mixed(affinity_graph(cliques(4, 7.0 / 24)), partition_of(runs(32, 8)));
    CHECK_THAT(mixed.likelihood, WithinAbs(std::log(0.5 / 0.25) / 2 + std::log(0.5 / 0.75) / 2, 1e-6));
}

}  // namespace modularity_test
