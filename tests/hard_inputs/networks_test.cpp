#include "support/networks.hpp"
#include "support/catch.hpp"

namespace networks_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A sparse graph with four communities has four, and its strays", "[hard_inputs]") {
    const auto [inside, across] = GENERATE(std::pair(8.0, 1.0), std::pair(5.0, 0.5));
    Random random(GENERATE(1, 2, 3));
    const Ties ties = planted(random, even(4, 250), inside, across);
    const Result result = asking({}).fit_affinity(ties.matrix());
    CHECK(large_clusters(result) == 4);
    CHECK(ties.score(result.labels) > 0.9);
    check_well_formed(result);
}

TEST_CASE("A given count goes to the communities, not to hubs or stray pairs", "[hard_inputs][large]") {
    Random random(1);
    Ties ties = planted(random, even(4, 5000), 8, 1, 1.5);
    for (int pair = 0; pair < 5; ++pair) ties.add_clique(2);
    const Result result = asking(4).fit_affinity(ties.matrix());
    CHECK(result.count == 4);
    CHECK(ties.score(result.labels) > 0.9);
}

TEST_CASE("Two cliques that are joined through one node are two clusters", "[hard_inputs]") {
    const int size = GENERATE(4, 5, 18);
    Ties ties;
    ties.add_clique(size);
    ties.add_clique(size);
    const int between = ties.add(1);
    ties.link(0, between);
    ties.link(size, between);
    const Result result = asking({}).fit_affinity(ties.matrix());
    CHECK(result.count == 2);
    CHECK(ties.score(result.labels) == 1);
}

TEST_CASE("A random graph is one cluster, with or without hubs", "[hard_inputs]") {
    const auto [degree, tail] = GENERATE(std::pair(10.0, 0.0), std::pair(20.0, 2.0));
    Random random(GENERATE(1, 2));
    const Result result = asking({}).fit_affinity(planted(random, {2000}, degree, 0, tail).matrix());
    CHECK(result.sizes[0] >= 1998);
    CHECK(result.candidates[0].score > 0.8);
}

TEST_CASE("Separate blocks of 1, 2 and 1 are three clusters", "[hard_inputs]") {
    const Eigen::Matrix4d blocks{{1, 0, 0, 0}, {0, 1, 1, 0}, {0, 1, 1, 0}, {0, 0, 0, 1}};
    CHECK(same_partition(asking({}).fit_affinity(blocks).labels, Eigen::Vector4i(0, 1, 1, 2)));
}

TEST_CASE("Twelve conferences of a league meet a small least size", "[hard_inputs]") {
    Random random(GENERATE(1, 2, 3));
    const Ties league = planted(random, {9, 8, 7, 10, 11, 12, 10, 5, 13, 8, 10, 12}, 16, 4);
    SpectralClusterer<> clusterer = asking(12);
    clusterer.options.min_cluster_size = 3;
    const Result result = clusterer.fit_affinity(league.matrix());
    CHECK(result.count == 12);
    CHECK(result.sizes.minCoeff() >= 3);
    CHECK(league.score(result.labels) > 0.9);
}

TEST_CASE("An isolated node is a cluster, joins the largest under a count, or is an outlier",
          "[hard_inputs]") {
    Random random(1);
    Ties ties = planted(random, {100, 60}, 12, 1);
    ties.add(1);
    ties.add(1);
    const Result result = asking({}).fit_affinity(ties.matrix());
    CHECK(same_partition(result.labels, ties.labels));
    CHECK(result.with_clusters(2).labels.tail(2).isZero());
    Options options;
    options.label_outliers = true;
    const Result flagged = with(options).fit_affinity(ties.matrix());
    CHECK(flagged.count == 2);
    CHECK(flagged.labels.tail(2).isConstant(-1));
    CHECK(asking({}).fit_affinity(Sparse(5, 5)).count == 5);
}

TEST_CASE("Loops and the direction of a network's edges change nothing", "[hard_inputs]") {
    Random random(1);
    const Eigen::MatrixXd weights = planted(random, even(3, 80), 6, 3).matrix();
    const Result result = asking({}).fit_affinity(weights);
    REQUIRE(large_clusters(result) == 3);
    Eigen::MatrixXd looped = weights;
    looped.diagonal() = 50 * random.uniform_matrix(240, 1);
    CHECK(same_partition(asking({}).fit_affinity(looped).labels, result.labels));
    CHECK(same_partition(
        asking({}).fit_affinity(Eigen::MatrixXd(weights.triangularView<Eigen::Lower>())).labels,
        result.labels));
}

TEST_CASE("A star is one cluster, and a count parts stars at their hubs", "[hard_inputs]") {
    const int size = GENERATE(5, 100, 6000);
    Ties ties;
    const auto add_star = [&] {
        const int hub = ties.add(size);
        for (int i = 1; i < size; ++i) ties.link(hub, hub + i);
    };
    add_star();
    CHECK(asking({}).fit_affinity(ties.matrix()).count == 1);
    add_star();
    CHECK(same_partition(asking({}).fit_affinity(ties.matrix()).labels, ties.labels));
    ties.link(0, size);
    CHECK(same_partition(asking(2).fit_affinity(ties.matrix()).labels, ties.labels));
}

TEST_CASE("The communities of a bipartite graph hold nodes of both sides", "[hard_inputs]") {
    const int count = GENERATE(1, 3);
    Random random(1);
    Ties ties{runs(200 * count, 200)};
    for (int user = 0; user < ties.size(); user += 2) {
        for (int edge = 0; edge < 10; ++edge) {
            const int group = edge < 9 ? user / 200 : random.integer(0, count - 1);
            ties.link(user, 200 * group + 2 * random.integer(0, 99) + 1);
        }
    }
    const Result result = asking({}).fit_affinity(ties.matrix());
    CHECK(result.count == count);
    CHECK(ties.score(result.labels) > 0.98);
}

}  // namespace networks_test
