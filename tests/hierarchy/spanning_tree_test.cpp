#include <eigencluster/hierarchy/spanning_tree.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace spanning_tree_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("The spanning tree's short edges join what all short edges join", "[hierarchy]") {
    const Staged staged(Random(GENERATE(1, 2)).normal_matrix(150, 2));
    const Graph<float>& graph = staged.problem.graph;
    const Eigen::VectorXd scale = graph.bandwidth.array().cast<double>().rsqrt();
    Eigen::MatrixXd onsets =
        scale.asDiagonal() * on_edges(*graph.edges, graph.edges->length) * scale.asDiagonal();
    onsets = (onsets.array() > 0).select(onsets * graph.epsilon / graph.reach, 1e30);
    const Buffer<detail::Onset> tree = detail::spanning_tree(graph, {}, staged.context);
    REQUIRE(tree.size() == 149);
    for (const int kept : {20, 80, 140, 148})
        CHECK(chained(onsets, (tree[kept - 1].epsilon + tree[kept].epsilon) / 2).maxCoeff() + 1 ==
              150 - kept);
}

}  // namespace spanning_tree_test
