#include <eigencluster/spectrum/block_iteration.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace block_iteration_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("The block iteration finds a random walk's least eigenpairs, repeated ones too", "[spectrum]") {
    Random random(GENERATE(1, 2));
    const Staged staged(three_blobs(random, 60, 8, 40).points);
    Graph<float> graph = staged.problem.graph;
    graph.self.array() = 0;
    const Problem<float> walk = reweigh(graph, {}, staged.context);
    const detail::Eigenpairs pairs = detail::BlockIteration(walk.graph, staged.context).least(8);
    const Eigen::VectorXd exact = dense_spectrum(walk, 8).values;
    CHECK(exact[2] < 1e-4);
    CHECK((pairs.values - exact).cwiseAbs().maxCoeff() < 0.02 * exact[7]);
    const Eigen::MatrixXd weighed = walk.mass.asDiagonal() * pairs.vectors;
    CHECK(pairs.vectors.transpose().lazyProduct(weighed).isIdentity(1e-3));
}

}  // namespace block_iteration_test
