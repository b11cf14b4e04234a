#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/networks.hpp"

namespace communities_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("Small communities beside large ones are not lost to the resolution limit", "[community]") {
    const Ties ring = ring_of_cliques(30, 5);
    CHECK(same_partition(asking({}).fit_affinity(ring.matrix()).labels, ring.labels));

    Random random(1);
    std::vector<int> sizes = even(60, 30);
    sizes.push_back(1500);
    const Ties ties = planted(random, sizes, 14, 3);
    const Result result = asking({}).fit_affinity(ties.matrix());
    CHECK(result.count >= 60);
    CHECK(ties.score(result.labels) > 0.98);
}

TEST_CASE("Weights alone can make communities, and random weights make none", "[community]") {
    const bool planted_in_weights = GENERATE(true, false);
    Random random(1);
    Ties ties{runs(600, 150)};
    for (const auto& entry : planted(random, {600}, 30, 0).entries) {
        const bool inside = ties.labels[entry.row()] == ties.labels[entry.col()];
        ties.link(entry.row(), entry.col(),
                  planted_in_weights ? (inside ? 6 : 1) : std::exp(random.normal(0, 1.5)));
    }
    const Result result = asking({}).fit_affinity(ties.matrix());
    CHECK(result.count == (planted_in_weights ? 4 : 1));
    if (planted_in_weights) CHECK(ties.score(result.labels) > 0.9);
}

TEST_CASE("A large network needs no solve, and still meets finer counts", "[community][large]") {
    Random random(1);
    const Ties ties = planted(random, even(40, 1000), 12, 3, 3);
    const Result result = asking({}).fit_affinity(ties.matrix());
    CHECK(large_clusters(result) == 40);
    CHECK(ties.score(result.labels) > 0.98);
    CHECK(result.embedding().size() == 0);
    for (const int count : {5, 90}) {
        const Result other = result.with_clusters(count);
        CHECK(other.count == count);
        check_sizes(other);
    }
}

TEST_CASE("graph_kind overrules what the graph looks like", "[community]") {
    const Eigen::MatrixXd path = (all_distances(lattice(200, 1)).array() == 1).cast<double>();
    Random random(1);
    const Eigen::MatrixXd strip =
        (all_distances(random.uniform_matrix(300, 1, 0, 20)).array() < 1).cast<double>();
    SpectralClusterer<> clusterer;
    CHECK(clusterer.fit_affinity(strip).count == 1);
    clusterer.options.graph_kind = GraphKind::network;
    CHECK(clusterer.fit_affinity(strip).count > 3);
    clusterer.options.count_rule = CountRule::eigengap;
    CHECK_REFUSED(clusterer.fit_affinity(path), "takes no other count_rule");

    Ties two;
    two.add_clique(20);
    two.add(1);
    CHECK(asking({}).fit_affinity(two.matrix()).count == 2);
    clusterer.options = {};
    clusterer.options.graph_kind = GraphKind::geometric;
    CHECK(clusterer.fit_affinity(two.matrix()).count == 1);
}

}  // namespace communities_test
