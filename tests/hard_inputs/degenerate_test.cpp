#include <limits>
#include <string>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace degenerate_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("No points give an empty result", "[hard_inputs]") {
    const Eigen::MatrixXd none(0, GENERATE(0, 3)), square(0, 0);
    const SpectralClusterer<> clusterer;
    for (const Result& result :
         {clusterer.fit(none), clusterer.fit_affinity(square), clusterer.fit_distances(square),
          clusterer.fit_neighbors(Eigen::MatrixXi(0, 0), square)}) {
        CHECK(result.count == 0);
        CHECK(result.labels.size() == 0);
        CHECK(result.memberships().rows() == 0);
        CHECK(result.eigenvalues(3).size() == 0);
        CHECK(result.diagram().ranges().empty());
        CHECK_REFUSED(result.with_clusters(2), "no points");
        CHECK_REFUSED(result.predict(none), "no points");
    }
}

TEST_CASE("A handful of points gives every count up to their number", "[hard_inputs]") {
    const int size = GENERATE(range(1, 13)), columns = GENERATE(1, 2, 20);
    CAPTURE(size, columns);
    const Eigen::MatrixXd points = Random(size).normal_matrix(size, columns);
    check_well_formed(fit(points));
    for (int count = 1; count <= size; ++count) {
        const Result result = fit(points, count);
        CHECK(result.count == count);
        check_well_formed(result);
    }
}

TEST_CASE("Two distant triples are the two clusters asked for", "[hard_inputs]") {
    const int seed = GENERATE(1, 2, 3), columns = GENERATE(2, 20);
    Random random(seed);
    const Groups triples = blobs(random, corners(100, columns).topRows(2), {3});
    check_finds(fit(triples.points, 2), triples);
}

TEST_CASE("More clusters than distinct points are refused with both numbers", "[hard_inputs]") {
    const Eigen::MatrixXd five = Random(1).normal_matrix(5, 2);
    CHECK_REFUSED(fit(five, 6), "6 clusters were asked, but there are only 5");
    CHECK_REFUSED(fit(stacked(five, five), 7), "7 clusters were asked, but there are only 5");
    CHECK_REFUSED(fit(five).with_clusters(8), "8 clusters were asked, but there are only 5");
}

void check_exact_count(const Eigen::MatrixXd& points, int count) {
    CAPTURE(count);
    const Result result = fit(points, count);
    CHECK(result.count == count);
    check_sizes(result);
}

TEST_CASE("Any count up to the number of points is met", "[hard_inputs]") {
    Random random(1);
    const Eigen::MatrixXd points = three_blobs(random, 100, GENERATE(2, 12)).points;
    for (const int count : {1, 2, 17, 100, 299, 300}) check_exact_count(points, count);
}

TEST_CASE("Thousands of clusters are met on coarsened data", "[hard_inputs][large]") {
    const Eigen::MatrixXd points = Random(1).uniform_matrix(60'000, 2);
    check_exact_count(points, 5000);
    const Result recut = fit(points).with_clusters(5000);
    CHECK(recut.count == 5000);
    check_sizes(recut);
}

TEST_CASE("Constant columns change nothing", "[hard_inputs]") {
    const int columns = GENERATE(1, 2, 12), added = GENERATE(1, 20);
    const double value = GENERATE(0.0, 1e30);
    CAPTURE(columns, added, value);
    Random random(1);
    const Eigen::MatrixXd points = three_blobs(random, 80, 12, 5).points.leftCols(columns);
    const Eigen::MatrixXd constant = Eigen::MatrixXd::Constant(points.rows(), added, value);
    CHECK(identical(fit(side_by_side(constant, points)), fit(points)));
}

TEST_CASE("Equal points are one cluster", "[hard_inputs]") {
    const int size = GENERATE(2, 1000), columns = GENERATE(1, 3, 30);
    const double value = GENERATE(0.0, -7.5);
    const Result result = fit(Eigen::MatrixXd(Eigen::MatrixXd::Constant(size, columns, value)));
    CHECK(result.count == 1);
    check_well_formed(result);
}

TEST_CASE("Half of the rows at one far place are a third cluster", "[hard_inputs]") {
    const int seed = GENERATE(1, 2, 3), columns = GENERATE(2, 16);
    CAPTURE(seed, columns);
    Random random(seed);
    Groups groups = blobs(random, corners(14, columns).topRows(2), {500});
    groups.add(Eigen::MatrixXd::Constant(1000, columns, 100));
    check_found(groups);
}

TEST_CASE("Ten places with many copies each are ten clusters", "[hard_inputs]") {
    const int seed = GENERATE(1, 2, 3), columns = GENERATE(2, 16);
    CAPTURE(seed, columns);
    Random random(seed);
    check_found(blobs(random, random.uniform_matrix(10, columns, 0, 100), {1000}, 0));
}

TEST_CASE("A million rows with few distinct values are clustered", "[hard_inputs][large]") {
    Eigen::MatrixXd points = Random(1).integer_matrix(1'000'000, 2, 0, 3);
    points.topRows(400'000).array() += 50;
    const Result result = fit(points, 2);
    CHECK(result.labels.head(400'000).minCoeff() == 1);
    CHECK(result.labels.tail(600'000).maxCoeff() == 0);
}

TEST_CASE("Coordinates that double from row to row are clustered", "[hard_inputs]") {
    const int size = GENERATE(60, 1000), columns = GENERATE(1, 2, 12);
    CAPTURE(size, columns);
    Eigen::MatrixXd points(size, columns);
    for (int i = 0; i < size; ++i) points.row(i).setConstant(std::ldexp(1.0, i));
    const Result result = fit(points);
    check_well_formed(result);
    CHECK((result.predict(points).labels == result.labels));
    check_exact_count(points, 3);
}

TEST_CASE("A value that is not finite is refused with its row and column", "[hard_inputs]") {
    using Limits = std::numeric_limits<double>;
    const double bad = GENERATE(Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity());
    Eigen::MatrixXd points = Random(1).normal_matrix(50, GENERATE(3, 20));
    const Result clean = fit(points);
    points(17, 2) = points(40, 0) = bad;
    const std::string message =
        std::string("row 17, column 2 is ") + (detail::is_nan(bad) ? "NaN" : "infinite");
    CHECK_REFUSED(fit(points), message);
    CHECK_REFUSED(fit(Eigen::MatrixXf(points.cast<float>())), message);
    CHECK_REFUSED(clean.predict(points), message);
}

TEST_CASE("A zero vector is refused under the cosine metric", "[hard_inputs]") {
    Eigen::MatrixXd points = Random(1).normal_matrix(50, GENERATE(3, 20));
    points.row(31).setZero();
    SpectralClusterer<> clusterer;
    clusterer.options.metric = Metric::cosine;
    CHECK_REFUSED(clusterer.fit(points), "row 31 is a zero vector");
}

TEMPLATE_TEST_CASE("A large offset changes no label", "[hard_inputs]", float, double) {
    using Matrix = Eigen::Matrix<TestType, Eigen::Dynamic, Eigen::Dynamic>;
    const int seed = GENERATE(1, 2), columns = GENERATE(2, 16);
    CAPTURE(seed, columns);
    Random random(seed);
    const TestType offset = std::is_same_v<TestType, float> ? 1e4F : 5e6F;
    const Matrix distant = three_blobs(random, 150, columns, 5).points.cast<TestType>().array() + offset;
    const Matrix centered = distant.array() - offset;
    CHECK((fit(distant).labels == fit(centered).labels));
    CHECK((fit(distant, 3).labels == fit(centered, 3).labels));
}

TEMPLATE_TEST_CASE("A huge or tiny unit changes no label", "[hard_inputs]", float, double) {
    using Matrix = Eigen::Matrix<TestType, Eigen::Dynamic, Eigen::Dynamic>;
    const int exponent = GENERATE(-40, 40), columns = GENERATE(2, 16);
    CAPTURE(exponent, columns);
    Random random(1);
    const Matrix points = three_blobs(random, 150, columns, 5).points.cast<TestType>();
    const Matrix scaled = points * std::ldexp(TestType{1}, exponent);
    CHECK((fit(scaled).labels == fit(points).labels));
    CHECK((fit(scaled, 5).labels == fit(points, 5).labels));
}

TEST_CASE("Thousands of columns overflow nothing", "[hard_inputs]") {
    const int columns = GENERATE(512, 4096);
    CAPTURE(columns);
    Random random(1);
    const Groups groups = blobs(random, random.normal_matrix(3, columns), {30});
    const Result result = fit(groups.points);
    check_finds(result, groups);
    check_well_formed(result);
    check_well_formed(berry_sauer().fit(groups.points));
    Options options;
    options.dimension = columns;
    CHECK(estimate_density(groups.points, options).allFinite());
    options.embed = false;
    check_well_formed(with(options).fit(groups.points));
}

TEST_CASE("Shuffling the rows keeps the partition, even where distances tie", "[hard_inputs]") {
    Random random(GENERATE(1, 2));
    const std::optional<int> count = GENERATE(std::optional<int>(), std::optional<int>(4));
    for (const Eigen::MatrixXd& points : {lattice(20, 2), lattice(2, 9), random.integer_matrix(600, 3, 0, 6),
                                          three_blobs(random, 200, 2, 4).points}) {
        CAPTURE(points.rows(), points.cols());
        const std::vector<int> order = random.permutation(points.rows());
        CHECK(same_partition(fit(picked(points, order), count).labels,
                             picked(fit(points, count).labels, order)));
    }
}

TEST_CASE("An even line, path or lattice meets a count, in even parts", "[hard_inputs]") {
    const int size = GENERATE(2000, 20'000);
    CAPTURE(size);
    Eigen::SparseMatrix<double> path(size, size);
    path.reserve(Eigen::VectorXi::Ones(size));
    for (int i = 1; i < size; ++i) path.insert(i - 1, i) = 1;
    for (const Result& result : {fit(lattice(size, 1), 2), asking(2).fit_affinity(path)}) {
        REQUIRE(result.count == 2);
        CHECK(result.sizes[1] > 0.4 * size);
        CHECK((result.labels.head(size - 1).array() != result.labels.tail(size - 1).array()).count() == 1);
    }
    const Result patches = fit(lattice(size == 2000 ? 45 : 100, 2), 100);
    CHECK(patches.count == 100);
    CHECK(patches.sizes[0] <= 3 * patches.sizes.mean());
}

}  // namespace degenerate_test
