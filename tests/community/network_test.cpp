#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/networks.hpp"

namespace network_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("Contraction sums the weights within and between groups", "[community]") {
    const Eigen::MatrixXd weights = random_weights(GENERATE(1, 2), 30);
    const Eigen::VectorXi labels = Random(3).integer_matrix(30, 1, 0, 3).cast<int>();
    Eigen::MatrixXd member = Eigen::MatrixXd::Zero(30, 4);
    for (Index i = 0; i < 30; ++i) member(i, labels[i]) = 1;
    const Eigen::MatrixXd expected = member.transpose().lazyProduct(weights).eval().lazyProduct(member);

    const detail::Network coarse =
        detail::contracted(network_from(weights), partition_from(labels), Context());
    Eigen::MatrixXd found = on_edges(*coarse.graph.edges, coarse.graph.weight);
    found.diagonal() = coarse.graph.self.array().cast<double>();
    CHECK(found.isApprox(expected, 1e-6));
    CHECK(coarse.mass.isApprox(expected.rowwise().sum(), 1e-6));
    CHECK((coarse.graph.edges->copies.array().cast<double>() == member.colwise().sum().transpose().array())
              .all());
}

TEST_CASE("Groups are divided into exactly their connected pieces", "[community]") {
    Random random(GENERATE(range(0, 6)));
    const Ties ties = planted(random, {300}, 5, 0);
    const Eigen::VectorXi labels = random.integer_matrix(300, 1, 0, 2).cast<int>();
    detail::UnionFind expected(300);
    for (const auto& entry : ties.entries) {
        if (labels[entry.row()] == labels[entry.col()]) expected.unite(entry.row(), entry.col());
    }
    CHECK((detail::connected(*network_from(ties.matrix()).graph.edges, partition_from(labels)).group ==
           expected.partition().group));
}

TEST_CASE("A network has no loops, and the roots of heavy-tailed weights", "[community]") {
    const double heaviest = GENERATE(2.0, 100.0);
    Eigen::MatrixXd weights = Eigen::MatrixXd::Ones(6, 6);
    weights(0, 1) = weights(1, 0) = heaviest;
    const detail::Network network = detail::network_of(affinity_graph(weights), Context());
    const double light = heaviest == 2 ? 0.5 : 0.1;
    CHECK_THAT(network.mass[0], WithinAbs(1 + 4 * light, 1e-6));
    CHECK_THAT(network.mass[5], WithinAbs(5 * light, 1e-6));
    CHECK_THAT(detail::effective_edges(network),
               WithinAbs(std::pow(1 + 14 * light, 2) / (1 + 14 * light * light), 1e-5));
}

}  // namespace network_test
