#include <eigencluster/model/rivals.hpp>

#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/networks.hpp"

namespace rivals_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("The rank graph weighs each end's rank of the other", "[rivals]") {
    Options options;
    options.neighbors = 6;
    const Context context(options);
    const Points points = make_points(Random(1).normal_matrix(60, 12), context);
    const Eigen::MatrixXd distances = all_distances(points.as_double());
    Eigen::MatrixXd arcs = Eigen::MatrixXd::Zero(60, 60);
    for (Index i = 0; i < 60; ++i) {
        const std::vector<int> order = nearest(distances.col(i), 7);
        for (std::size_t rank = 0; rank < 6; ++rank) arcs(i, order[rank + 1]) = std::exp(-double(rank) / 2);
    }
    const Graph<float> graph = detail::rank_graph(find_neighbors(points, context), context).graph;
    CHECK((on_edges(*graph.edges, graph.weight) - arcs - arcs.transpose()).cwiseAbs().maxCoeff() < 1e-6);
}

/// Three Gaussians 3 sigma apart, with no valley between them. The best rule scores 0.68.
Groups overlapping(int seed, int columns, int each) {
    Random random(seed);
    return blobs(random, 2.12 * Eigen::MatrixXd::Identity(3, columns), {each});
}

TEST_CASE("A given count goes to overlapping groups, and not to a few strays", "[hard_inputs][large]") {
    const int seed = GENERATE(1, 2, 3), columns = GENERATE(6, 16);
    CAPTURE(seed, columns);
    const Groups groups = overlapping(seed, columns, 2000);
    check_finds(fit(groups.points, 3), groups, 0.55);
}

TEST_CASE("A rival's clusters keep every promise of a result", "[rivals]") {
    const Groups groups = overlapping(1, 16, 300);
    const Result result = fit(groups.points, 3);
    check_finds(result, groups, 0.5);
    check_well_formed(result);
    CHECK(result.membership.minCoeff() < 0.9F);
    CHECK(identical(fit(groups.points).with_clusters(3), result));
    CHECK(identical(result.predict(groups.points), result));

    SpectralClusterer<> clusterer = asking(3);
    clusterer.options.min_cluster_size = 60;
    clusterer.options.refine = false;
    const Result plain = clusterer.fit(groups.points);
    CHECK(plain.sizes.minCoeff() >= 60);
    CHECK(plain.membership.minCoeff() == 1);
}

TEST_CASE("A count's clusters do not depend on the counts that were asked before", "[rivals][large]") {
    const Groups groups = overlapping(1, 16, 7000);
    const Result first = fit(groups.points, 2);
    CHECK(identical(first.with_clusters(3), fit(groups.points, 3)));
    CHECK(identical(first.with_clusters(2), first));
}

TEST_CASE("A rival does not trade a small cluster for the halves of a large one", "[rivals]") {
    Random random(GENERATE(1, 2, 3, 4));
    Groups groups;
    groups.add(random.normal_matrix(1200, 16));
    groups.add(moved(random.normal_matrix(40, 16), 4.5));
    check_finds(fit(groups.points, 2), groups, 0.8);
}

TEST_CASE("The quality of separate cliques and of one group has a closed form", "[rivals]") {
    const auto quality = [](double across, int size) {
        return detail::Quality(
            detail::contracted(network_from(cliques(4, across)), partition_from(runs(32, size)), Context()));
    };
    const detail::Quality apart = quality(0, 8), whole = quality(0, 32);
    CHECK_THAT(apart.likelihood, WithinAbs(std::log(4.0), 1e-12));
    CHECK_THAT(apart.association, WithinAbs(4 / 1.01, 1e-12));
    CHECK_THAT(whole.likelihood, WithinAbs(0, 1e-12));
    // Half of each node's weight stays in its clique, where a quarter would by chance.
    const detail::Quality mixed = quality(7.0 / 24, 8);
    CHECK_THAT(mixed.likelihood, WithinAbs(std::log(0.5 / 0.25) / 2 + std::log(0.5 / 0.75) / 2, 1e-6));
}

}  // namespace rivals_test
