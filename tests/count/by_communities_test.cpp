#include "support/catch.hpp"
#include "support/networks.hpp"

namespace by_communities_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A network's tree holds its communities, their nests, and then its minor components",
          "[community]") {
    const int size = GENERATE(60, 500);
    Random random(1);
    Ties ties = planted(random, even(4, size), 16, 0.5);
    for (int edge = 0; edge < 2 * size; ++edge) {
        const int nest = 2 * size * (edge % 2), from = nest + random.integer(0, size - 1);
        ties.link(from, nest + size + random.integer(0, size - 1));
    }
    const int major = ties.add_clique(5);
    const Result result = asking({}).fit_affinity(ties.matrix());
    CHECK(ties.score(result.labels) > 0.99);
    CHECK(result.candidates[0].count == 5);
    CHECK(offers(result, 4));
    CHECK(adjusted_rand_index(result.with_clusters(4).labels.head(major), ties.labels.head(major)) > 0.99);
    CHECK(adjusted_rand_index(result.with_clusters(2).labels.head(major), runs(major, 2 * size)) > 0.99);

    const Tree tree = result.tree();
    const Index merges = tree.linkage.rows();
    REQUIRE(merges == tree.leaf.maxCoeff());
    CHECK(
        (tree.linkage.col(2).tail(merges - 1).array() > tree.linkage.col(2).head(merges - 1).array()).all());
    CHECK(tree.rows[merges - 1] == ties.size());
    CHECK(tree.probability.tail(4).minCoeff() > 0.99);
    CHECK(tree.probability.head(merges - 4).maxCoeff() < 0.5);
}

TEST_CASE("A network's spectrum is that of the Laplacian policy", "[community]") {
    // A complete graph of n nodes has 0, and then n.
    SpectralClusterer<VariableBandwidth<>, Unnormalized> clusterer;
    clusterer.options.graph_kind = GraphKind::network;
    const Result result = clusterer.fit_affinity(cliques(2, 1));
    CHECK(result.eigenvalues(3).isApprox(Eigen::Vector3d(0, 16, 16), 1e-6));
    CHECK(result.spectrum(2).vectors.rows() == 16);
}

}  // namespace by_communities_test
