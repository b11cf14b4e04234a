#include <Eigen/Eigenvalues>
#include <eigencluster/community/bethe_hessian.hpp>

#include "support/catch.hpp"
#include "support/networks.hpp"

namespace bethe_hessian_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("The count is that of the dense Bethe Hessian's negative eigenvalues", "[community]") {
    const int count = GENERATE(1, 2, 5), size = GENERATE(17, 40), seed = GENERATE(range(0, 4));
    CAPTURE(count, size, seed);
    Random random(seed);
    const Sparse sparse = planted(random, even(count, size), 9, 1).matrix();
    const Eigen::MatrixXd adjacency = sparse;
    const Eigen::ArrayXd degree = adjacency.rowwise().sum();
    const double r = std::sqrt(degree.square().sum() / degree.sum() - 1);
    Eigen::MatrixXd hessian = -r * adjacency;
    hessian.diagonal() = r * r - 1 + degree;
    const Index negative = (detail::solve_densely(hessian, hessian.rows()).values.array() < 0).count();
    CHECK(negative == count);

    const detail::Network network = network_from(sparse);
    CHECK(detail::BetheHessian(network, {Buffer<int>(network.size(), 0), 1}, Context()).count == negative);
}

TEST_CASE("Minor components take no eigenvector", "[community]") {
    Random random(1);
    Ties ties = planted(random, even(3, 200), 8, 1);
    const int clique = ties.add_clique(12);
    const detail::Network network = network_from(ties.matrix());
    const detail::BetheHessian hessian(
        network, detail::connected(*network.graph.edges, {Buffer<int>(network.size(), 0), 1}), Context());
    CHECK(hessian.count == 3);
    CHECK(hessian.leading.vectors.bottomRows(12).isZero(0));
    const Eigen::VectorXi labels = detail::unmixed(hessian.leading, 3, {}, Context()).group.array();
    CHECK(adjusted_rand_index(labels.head(clique), ties.labels.head(clique)) > 0.9);
}

}  // namespace bethe_hessian_test
