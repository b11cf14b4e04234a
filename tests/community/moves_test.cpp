#include <eigencluster/community/moves.hpp>

#include "support/catch.hpp"
#include "support/networks.hpp"

namespace moves_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("Moves raise the modularity until no single one does, and keep the least size", "[community]") {
    const int seed = GENERATE(range(0, 5)), least = GENERATE(1, 9);
    CAPTURE(seed, least);
    const Eigen::MatrixXd weights = random_weights(seed, 30);
    const Eigen::VectorXi start = runs(30, 10);
    const Eigen::VectorXi labels =
        detail::moved(network_from(weights), partition_from(start), {1, least}, Context()).group.array();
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

TEST_CASE("Rounds of moves and contraction find planted groups, alike on any threads", "[community]") {
    Random random(1);
    const Ties ties = planted(random, even(10, 1000), 10, 2);
    const detail::Network network = network_from(ties.matrix());
    const auto on = [&](int threads) {
        Options options;
        options.threads = threads;
        const Context context(options);
        return detail::moved(network, detail::Rounds(network, 1, context).groups(1, context), {}, context)
            .group;
    };
    const Buffer<int> groups = on(1);
    CHECK(ties.score(groups.array()) > 0.98);
    CHECK((on(3) == groups));
}

}  // namespace moves_test
