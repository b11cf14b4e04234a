#include <Eigen/SparseCore>
#include <limits>

#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/fits.hpp"

namespace affinity_test {

using namespace eigencluster;
using namespace support;

/// Row i has a 1 for each of the ten points nearest to point i.
Eigen::MatrixXd directed_neighbors(const Eigen::MatrixXd& points) {
    const Eigen::MatrixXd distances = all_distances(points);
    Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(points.rows(), points.rows());
    for (Index i = 0; i < points.rows(); ++i) {
        for (const int j : nearest(distances.col(i), 11)) matrix(i, j) = i == j ? 0 : 1;
    }
    return matrix;
}

TEST_CASE("A dense or sparse affinity matrix is clustered, in any unit", "[affinity]") {
    Random random(1);
    const Groups groups = three_blobs(random, 80, 2, 10);
    const double unit = GENERATE(1e-200, 1.0, 1e200);
    CAPTURE(unit);
    const Eigen::MatrixXd dense = unit * (-all_distances(groups.points).array().square() / 2).exp();
    const Eigen::SparseMatrix<double> sparse = dense.sparseView(0, 0);
    const Result result = asking({}).fit_affinity(dense);
    check_finds(result, groups);
    check_well_formed(result);
    CHECK(identical(asking({}).fit_affinity(sparse), result));
}

TEST_CASE("The partition of a graph does not depend on the numbers of its nodes", "[affinity]") {
    const int columns = GENERATE(2, 20);
    CAPTURE(columns);
    Random random(1);
    const Groups groups = three_blobs(random, 80, columns, 8);
    const std::vector<int> order = random.permutation(groups.size());
    const auto labels_of = [&](const Eigen::MatrixXd& points) {
        const Eigen::MatrixXd affinity = (-all_distances(points).array().square() / columns).exp();
        return asking({}).fit_affinity(affinity).labels;
    };
    CHECK(same_partition(labels_of(groups.points), groups.labels));
    CHECK(same_partition(labels_of(picked(groups.points, order)), picked(groups.labels, order)));
}

TEST_CASE("An asymmetric affinity matrix counts as the mean of it and its transpose",
          "[affinity][hard_inputs]") {
    Random random(GENERATE(1, 2, 3));
    const Groups groups = moons(random, 200);
    const Eigen::MatrixXd directed = directed_neighbors(groups.points),
                          mean = (directed + directed.transpose()) / 2;
    REQUIRE((directed != mean));
    const Graph<float> graph = affinity_graph(directed);
    CHECK((on_edges(*graph.edges, graph.weight) == mean));
    const Result result = asking(2).fit_affinity(directed);
    check_finds(result, groups);
    CHECK(identical(asking(2).fit_affinity(mean), result));
}

TEST_CASE("The communities of a random graph are found", "[affinity]") {
    const int seed = GENERATE(1, 2, 3), count = GENERATE(1, 4);
    CAPTURE(seed, count);
    const Groups truth = in_a_row(lattice(80, 1), count, 0);
    Eigen::MatrixXd links = Random(seed).uniform_matrix(truth.size(), truth.size());
    for (Index i = 0; i < truth.size(); ++i) {
        for (Index j = 0; j < truth.size(); ++j) {
            links(i, j) = links(i, j) < (truth.labels[i] == truth.labels[j] ? 0.15 : 0.005) ? 1 : 0;
        }
    }
    check_finds(asking({}).fit_affinity(links), truth);
}

TEST_CASE("A graph with few or no edges still meets any count", "[affinity]") {
    const int size = GENERATE(1, 5, 60), joined = GENERATE(0, 2);
    CAPTURE(size, joined);
    Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(size, size);
    matrix.topLeftCorner(size * joined / 3, size * joined / 3).setOnes();
    check_well_formed(asking({}).fit_affinity(matrix));
    for (const int count : {1, (size + 1) / 2, size}) {
        const Result result = asking(count).fit_affinity(matrix);
        CHECK(result.count == count);
        check_well_formed(result);
    }
}

TEST_CASE("A negative or non-finite affinity is refused with its row and column", "[affinity][hard_inputs]") {
    using Limits = std::numeric_limits<double>;
    const double bad = GENERATE(-1e-9, Limits::quiet_NaN(), Limits::infinity());
    Eigen::MatrixXd dense = Eigen::MatrixXd::Ones(6, 6);
    Eigen::SparseMatrix<double> sparse = dense.sparseView();
    dense(4, 2) = sparse.coeffRef(4, 2) = bad;
    CHECK_REFUSED(asking({}).fit_affinity(dense), "row 4, column 2");
    CHECK_REFUSED(asking({}).fit_affinity(sparse), "row 4, column 2");
}

TEST_CASE("A graph refuses what needs coordinates or distances", "[affinity]") {
    const Eigen::MatrixXd square = Eigen::MatrixXd::Ones(6, 6);
    SpectralClusterer<> clusterer;
    CHECK_REFUSED(clusterer.fit_affinity(lattice(2, 3)), "must be square, but this is 8 by 3");
    CHECK_REFUSED(clusterer.fit_affinity(square).predict(square), "predict needs a fit to points");
    clusterer.options.min_gap = 1;
    CHECK_REFUSED(clusterer.fit_affinity(square), "min_gap needs distances");
}

}  // namespace affinity_test
