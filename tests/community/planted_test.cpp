#include <cmath>
#include <eigencluster/community/planted.hpp>

#include "support/catch.hpp"
#include "support/networks.hpp"

namespace planted_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A planted partition of cliques has a closed form", "[community]") {
    // Half of each node's weight stays in its clique, where a quarter would by chance.
    const Eigen::MatrixXd weights = cliques(4, 7.0 / 24);
    const detail::Planted model(
        detail::contracted(network_from(weights), partition_from(runs(32, 8)), Context()), 1000);
    CHECK_THAT(model.modularity(), WithinAbs(modularity(weights, runs(32, 8)), 1e-6));
    CHECK_THAT(model.background(), WithinAbs(2.0 / 3, 1e-6));
    CHECK_THAT(model.resolution(), WithinAbs((2 - 2.0 / 3) / std::log(3.0), 1e-6));
    CHECK_THAT(model.evidence(), WithinAbs(500 * std::log(2 * 2.0 / 3) - 32 * std::log(4.0), 1e-3));
}

}  // namespace planted_test
