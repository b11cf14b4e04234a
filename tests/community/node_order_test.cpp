#include "support/catch.hpp"
#include "support/networks.hpp"

namespace node_order_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A network's clusters do not depend on the numbers of its nodes", "[community]") {
    const std::optional<int> count = GENERATE(std::optional<int>(), std::optional(7));
    Random random(GENERATE(1, 2));
    // Faint enough that many nodes could go either way.
    const Ties ties = planted(random, even(4, 100), 7, 6);
    const std::vector<int> order = random.permutation(ties.size());
    const Eigen::MatrixXd weights = ties.matrix(), rows = picked(weights, order).transpose();
    const Eigen::VectorXi labels = asking(count).fit_affinity(weights).labels;
    CHECK(ties.score(labels) < 0.95);
    CHECK(same_partition(asking(count).fit_affinity(picked(rows, order)).labels, picked(labels, order)));
}

}  // namespace node_order_test
