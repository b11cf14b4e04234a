#include <array>
#include <cstdint>
#include <deque>
#include <limits>
#include <vector>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace input_test {

using namespace eigencluster;
using namespace support;

/// Whole numbers, which every type holds exactly. The blobs overlap, so a misread value shows.
Eigen::MatrixXd whole_points() {
    Random random(1);
    return rounded(100 * three_blobs(random, 60, 3, 5).points, 1);
}

TEST_CASE("Any Eigen expression or map is read as its values", "[input]") {
    const Eigen::MatrixXd points = whole_points(), transposed = points.transpose();
    const Eigen::MatrixXd padded = stacked(side_by_side(points, points), side_by_side(points, points));
    const Result expected = fit(points);
    CHECK(identical(fit(RowMatrix<double>(points)), expected));
    CHECK(identical(fit(transposed.transpose()), expected));
    CHECK(identical(fit(padded.bottomRightCorner(points.rows(), 3)), expected));
    CHECK(identical(fit(Eigen::Map<const Eigen::MatrixXd>(points.data(), points.rows(), 3)), expected));
    CHECK(identical(fit(points.array() + 0), expected));
    CHECK(identical(fit(points.cast<float>()), expected));
    CHECK(identical(fit(Eigen::MatrixXi(points.cast<int>())), expected));
    CHECK(identical(fit(transposed.row(1).transpose()), fit(Eigen::MatrixXd(points.col(1)))));
}

TEST_CASE("Ranges of rows and arrays of structs are read as their values", "[input]") {
    struct Echo {
        std::uint8_t ring;
        std::array<float, 3> place;
        float intensity;
    };
    const Eigen::MatrixXd points = whole_points();
    std::vector<std::array<double, 3>> arrays;
    std::vector<std::vector<int>> vectors;
    std::deque<Eigen::Vector3d> eigen_vectors;
    std::vector<Echo> cloud;
    for (const auto& row : points.rowwise()) {
        arrays.push_back({row[0], row[1], row[2]});
        vectors.push_back({int(row[0]), int(row[1]), int(row[2])});
        eigen_vectors.emplace_back(row[0], row[1], row[2]);
        cloud.push_back(
            {7, {float(row[0]), float(row[1]), float(row[2])}, std::numeric_limits<float>::quiet_NaN()});
    }
    const Result expected = fit(points);
    CHECK(identical(fit(arrays), expected));
    CHECK(identical(fit(vectors), expected));
    CHECK(identical(fit(eigen_vectors), expected));
    CHECK(identical(fit(rows(cloud[0].place.data(), cloud.size(), 3, sizeof(Echo))), expected));
    CHECK(identical(expected.predict(arrays), expected));
    CHECK(fit(std::vector<std::vector<int>>()).count == 0);
}

TEST_CASE("Malformed input is refused", "[input]") {
    const std::vector<std::vector<int>> ragged{{1, 2}, {3, 4}, {5}};
    CHECK_REFUSED(fit(ragged), "row 2 has 1 columns, but row 0 has 2");
    CHECK_REFUSED(fit(Eigen::MatrixXd(4, 0)), "no columns");
    const std::array<double, 8> numbers{};
    CHECK_REFUSED(rows<double>(nullptr, 2, 2, 16), "null");
    CHECK_REFUSED(rows(numbers.data(), 2, 2, 20), "stride of 20 bytes");
    CHECK_REFUSED(rows(numbers.data(), 2, 3, 16), "stride of 16 bytes");
}

TEST_CASE("Input past the limits is refused before it is copied", "[input]") {
    // These expressions hold no memory. A copy of any of them would take terabytes.
    const SpectralClusterer<> clusterer;
    const auto zeros = [](Index rows, Index columns) { return Eigen::MatrixXd::Zero(rows, columns); };
    CHECK_REFUSED(clusterer.fit(zeros(limits::points + 1, 10'000)), "200000001 points are past the limit");
    CHECK_REFUSED(clusterer.fit(zeros(1'000'000, limits::columns + 1)), "1000001 columns are past the limit");
    CHECK_REFUSED(clusterer.fit_affinity(zeros(1'000'000, 1'000'000)), "past the limit");
    CHECK_REFUSED(clusterer.fit_neighbors(zeros(1'000'000, 1'000'000), zeros(1'000'000, 1'000'000)),
                  "past the limit");
    CHECK_REFUSED(clusterer.fit_distances(zeros(1'000'000, 1'000'000)), "past the limit");
}

TEST_CASE("All pairs of a million points are refused", "[input][large]") {
    SpectralClusterer<> clusterer;
    clusterer.options.neighbors = all_pairs;
    CHECK_REFUSED(clusterer.fit(lattice(1000, 2)), "past the limit of 2000000000 edges");
}

TEST_CASE("The cosine metric sees directions alone", "[input]") {
    const int columns = GENERATE(3, 40);
    Random random(1);
    Groups groups = blobs(random, Eigen::MatrixXd::Identity(3, columns), {100}, 0.05);
    for (auto row : groups.points.rowwise()) row *= std::exp(random.uniform(-300, 300));
    SpectralClusterer<> clusterer;
    clusterer.options.metric = Metric::cosine;
    const Result result = clusterer.fit(groups.points);
    check_finds(result, groups);
    CHECK((result.predict(Eigen::MatrixXd(7 * groups.points)).labels == result.labels));
}

SpectralClusterer<> on_the_globe() {
    SpectralClusterer<> clusterer;
    clusterer.options.metric = Metric::haversine;
    return clusterer;
}

TEST_CASE("The haversine metric joins the date line and the pole", "[input]") {
    Random random(1);
    Groups groups = blobs(random, Eigen::MatrixXd{{-17, 180}, {48, 2}}, {200}, 0.5);
    for (double& longitude : groups.points.col(1)) longitude = std::remainder(longitude, 360);
    const Eigen::MatrixXd polar = random.normal_matrix(200, 2, 0.5);
    Eigen::MatrixXd cap(polar.rows(), 2);
    for (Index i = 0; i < cap.rows(); ++i) {
        cap(i, 0) = 90 - polar.row(i).norm();
        cap(i, 1) = std::atan2(polar(i, 1), polar(i, 0)) * 180 / pi;
    }
    groups.add(cap);
    check_finds(on_the_globe().fit(groups.points), groups);
}

TEST_CASE("The haversine metric measures a gap in meters", "[input]") {
    // At latitude 60, a hundredth of a degree of longitude is 556 meters.
    Random random(1);
    const Groups groups = blobs(random, Eigen::MatrixXd{{60, 10}, {60, 10.01}}, {100}, 1e-5);
    SpectralClusterer<> clusterer = on_the_globe();
    clusterer.options.min_gap = 545;
    check_finds(clusterer.fit(groups.points), groups);
    clusterer.options.min_gap = 560;
    CHECK(clusterer.fit(groups.points).count == 1);
}

TEST_CASE("The haversine metric refuses what is not a place", "[input]") {
    CHECK_REFUSED(on_the_globe().fit(lattice(2, 3)), "needs 2 columns");
    CHECK_REFUSED(on_the_globe().fit(Eigen::MatrixXd{{0, 0}, {91, 0}}), "row 1, column 0 is 91");
    CHECK_REFUSED(on_the_globe().fit(Eigen::MatrixXd{{0, -400}, {0, 0}}), "row 0, column 1 is -400");
}

TEST_CASE("A weight acts as that many copies", "[input]") {
    const int seed = GENERATE(1, 2), columns = GENERATE(2, 12);
    const double step = GENERATE(1e-6, 0.5);
    const SpectralClusterer<> clusterer = asking(GENERATE(std::optional<int>(), std::optional<int>(4)));
    CAPTURE(seed, columns, step);
    Random random(seed);
    const Eigen::MatrixXd points = rounded(three_blobs(random, 100, columns, 5).points, step);
    const Eigen::VectorXd weights = random.integer_matrix(points.rows(), 1, 0, 5);
    const std::vector<int> copies = repeats(weights);
    const Result weighted = clusterer.fit(points, weights), copied = clusterer.fit(picked(points, copies));
    REQUIRE(weighted.count == copied.count);
    CHECK((picked(weighted.labels, copies) == copied.labels));
    CHECK((picked(weighted.membership, copies) == copied.membership));
    CHECK((weighted.sizes == copied.sizes));
}

TEST_CASE("Rows without weight follow the nearest cluster and form none", "[input]") {
    Random random(1);
    const Groups groups = three_blobs(random, 100);
    const Eigen::MatrixXd points = stacked(groups.points, moved(random.normal_matrix(100, 2), 40));
    Eigen::VectorXd weights = Eigen::VectorXd::Ones(400);
    weights.tail(100).setZero();
    const Result result = asking({}).fit(points, weights);
    check_finds(result, groups);
    CHECK((result.labels.tail(100).array() == result.labels[100]).all());
}

TEST_CASE("The unit of the weights does not matter", "[input]") {
    Random random(1);
    const Groups groups = three_blobs(random, 100);
    const double unit = GENERATE(1e-9, 1.0, 1e9);
    CAPTURE(unit);
    const Eigen::VectorXd weights = random.uniform_matrix(groups.size(), 1, 0.5 * unit, 2 * unit);
    const Result result = asking({}).fit(groups.points, weights);
    check_finds(result, groups);
    CHECK_THAT(result.sizes.sum(), WithinRel(weights.sum(), 1e-12));
}

TEST_CASE("Bad weights are refused", "[input]") {
    const auto weigh = [](const Eigen::VectorXd& weights) { return asking({}).fit(lattice(3, 1), weights); };
    CHECK_REFUSED(weigh(Eigen::VectorXd::Ones(2)), "2 weights for 3 rows");
    CHECK_REFUSED(weigh(Eigen::VectorXd::Zero(3)), "all weights are zero");
    CHECK_REFUSED(weigh(Eigen::VectorXd::Constant(3, 1e308)), "sum of the weights is infinite");
    for (const double bad :
         {-1.0, std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity()}) {
        CHECK_REFUSED(weigh(Eigen::VectorXd{{1.0, bad, 1.0}}), "weight of row 1");
    }
}

}  // namespace input_test
