#include "support/catch.hpp"
#include "support/networks.hpp"

namespace community_labels_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A network meets any count, with any least size that its answer meets anyway", "[community]") {
    const int seed = GENERATE(range(0, 12));
    CAPTURE(seed);
    Random random(seed);
    Ties ties = planted(random, {5, 9, 12, 20, 30}, 2 + seed, 2);
    if (seed % 2 == 1) ties.add_clique(3);
    const Sparse weights = ties.matrix();
    SpectralClusterer<> clusterer;
    clusterer.options.graph_kind = GraphKind::network;
    const Result chosen = clusterer.fit_affinity(weights);
    check_well_formed(chosen);
    CHECK(identical(chosen.with_clusters(chosen.count), chosen));
    for (const int count : {1, 2, 5, 9, 30, ties.size()}) {
        CAPTURE(count);
        const Result free = chosen.with_clusters(count);
        CHECK(free.count == count);
        check_well_formed(free);
        clusterer.options.clusters = count;
        clusterer.options.min_cluster_size = free.sizes.minCoeff();
        const Result held = clusterer.fit_affinity(weights);
        CHECK(held.count == count);
        CHECK(held.sizes.minCoeff() >= free.sizes.minCoeff());
    }
}

TEST_CASE("Bounds on a network's count and sizes hold", "[community]") {
    Random random(1);
    const Ties ties = planted(random, {200, 200, 200, 20}, 10, 1);
    const auto fit_with = [&](const auto& edit) {
        Options options;
        edit(options);
        return with(options).fit_affinity(ties.matrix());
    };
    CHECK(fit_with([](Options& /*options*/) {}).count == 4);
    CHECK(fit_with([](Options& options) { options.max_clusters = 2; }).count == 2);
    CHECK(fit_with([](Options& options) { options.min_clusters = 6; }).count == 6);
    const Result large = fit_with([](Options& options) { options.min_cluster_size = 50; });
    CHECK(large.count == 3);
    CHECK(large.sizes.minCoeff() >= 50);
    CHECK_REFUSED(large.with_clusters(13), "min_cluster_size of 50");
}

TEST_CASE("A node belongs to each cluster by its weight to it", "[community]") {
    Ties ties;
    ties.add_clique(7);
    ties.add_clique(8);
    ties.link(0, 7);
    ties.link(0, 8);
    Options options;
    const Eigen::VectorXf membership = with(options).fit_affinity(ties.matrix()).membership;
    CHECK_THAT(membership[0], WithinAbs(6.0 / 8, 1e-3));
    CHECK(membership[1] == 1);
    options.refine = false;
    CHECK(with(options).fit_affinity(ties.matrix()).membership.isOnes(0));
}

}  // namespace community_labels_test
