#include <algorithm>
#include <limits>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace two_scales_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("Jittered repeats of each point are not clusters", "[hard_inputs]") {
    const int seed = GENERATE(1, 2), each = GENERATE(60, 300);
    CAPTURE(seed, each);
    Random random(seed);
    const Groups distinct = three_blobs(random, each, 2, 12);
    Groups groups = picked(distinct, repeats(Eigen::VectorXd::Constant(distinct.size(), 20)));
    groups.points += random.normal_matrix(groups.size(), 2, 1e-6);
    check_found(groups);
}

/// Voice embeddings of unit length, in turns of ten rows that are correlated at 0.8.
Groups conversation(Random& random, int speakers, int rows) {
    constexpr int columns = 192;
    const Eigen::MatrixXd voices = random.normal_matrix(speakers, columns);
    const Eigen::MatrixXd turns = random.normal_matrix(rows / 10, columns, std::sqrt(0.8));
    Groups groups{random.normal_matrix(rows, columns, std::sqrt(0.2)), Eigen::VectorXi(rows), speakers};
    for (int i = 0; i < rows; ++i) {
        groups.labels[i] = i / 10 % speakers;
        groups.points.row(i) += voices.row(groups.labels[i]) + turns.row(i / 10);
        groups.points.row(i).normalize();
    }
    return groups;
}

TEST_CASE("Speakers are found, and not their turns", "[hard_inputs]") {
    const int seed = GENERATE(1, 2);
    const auto [speakers, rows] = GENERATE(table<int, int>({{2, 100}, {3, 300}, {4, 200}, {4, 500}}));
    CAPTURE(seed, speakers, rows);
    Random random(seed);
    check_found(conversation(random, speakers, rows));
}

TEST_CASE("One speaker is one cluster under a least cluster size", "[hard_inputs]") {
    const int seed = GENERATE(1, 2), rows = GENERATE(100, 300);
    CAPTURE(seed, rows);
    Random random(seed);
    SpectralClusterer<> clusterer;
    clusterer.options.min_cluster_size = 30;
    CHECK(clusterer.fit(conversation(random, 1, rows).points).count == 1);
}

/// How far a ray from the origin runs before it meets a box. Zero if it misses.
double range_to_box(const Eigen::Array3d& ray, const Eigen::Array3d& center, const Eigen::Array3d& half) {
    const Eigen::Array3d one = (center - half) / ray, other = (center + half) / ray;
    const double enters = one.min(other).maxCoeff(), leaves = one.max(other).minCoeff();
    return enters > 0 && enters < leaves ? enters : 0;
}

/// Sixteen beams in steps of 0.1 degrees, and 14 boxes at 7 to 40 meters that do not hide one another.
Groups lidar_scan(Random& random) {
    constexpr double degree = pi / 180;
    Groups scan;
    for (const int rank : random.permutation(14)) {
        const double distance = 7 + 33.0 * rank / 13, bearing = 2 * pi * scan.count / 14 + 0.05;
        const Eigen::Array3d center{distance * std::cos(bearing), distance * std::sin(bearing), 0};
        const Eigen::Array3d half{random.uniform(0.4, 1.2), random.uniform(0.4, 1), random.uniform(0.8, 1.2)};
        Eigen::MatrixXd hits(Index{16} * 300, 3);
        Index count = 0;
        for (int beam = -15; beam <= 15; beam += 2) {
            for (int step = -150; step < 150; ++step) {
                const double up = beam * degree, around = bearing + 0.1 * step * degree;
                const Eigen::Array3d ray{std::cos(up) * std::cos(around), std::cos(up) * std::sin(around),
                                         std::sin(up)};
                const double range = range_to_box(ray, center, half);
                if (range > 0) hits.row(count++) = ray * random.normal(range, 0.01);
            }
        }
        scan.add(hits.topRows(count));
    }
    return scan;
}

TEST_CASE("A LiDAR scan gives its boxes, by their count or by a least gap", "[hard_inputs]") {
    const int seed = GENERATE(1, 2, 3);
    CAPTURE(seed);
    Random random(seed);
    const Groups scan = lidar_scan(random);
    check_finds(fit(scan.points, 14), scan);
    SpectralClusterer<> clusterer;
    clusterer.options.min_gap = 1.2;
    check_finds(clusterer.fit(scan.points), scan);
}

TEST_CASE("A shaded image gives its regions, and not stripes of equal color", "[hard_inputs][large]") {
    const int side = GENERATE(80, 120), noise = GENERATE(0, 2);
    CAPTURE(side, noise);
    const Eigen::MatrixXd palette{{200, 60, 60}, {60, 180, 70}, {60, 70, 200}, {210, 200, 80}};
    const Eigen::MatrixXd pixels = lattice(side, 2);
    Eigen::MatrixXd colors = Random(1).normal_matrix(pixels.rows(), 3, noise);
    Eigen::VectorXi regions(pixels.rows());
    for (Index i = 0; i < pixels.rows(); ++i) {
        const double x = pixels(i, 0) / side, y = pixels(i, 1) / side;
        regions[i] = (x > 0.42 ? 1 : 0) + (y > 0.58 ? 2 : 0);
        colors.row(i) += (0.7 + 0.3 * x) * palette.row(regions[i]);
    }
    check_found({side_by_side(0.2 * pixels, rounded(colors, 1)), regions, 4});
}

TEST_CASE("An unrelated column of five levels does not hide three blobs", "[hard_inputs]") {
    const int seed = GENERATE(1, 2, 3, 4, 5);
    CAPTURE(seed);
    Random random(seed);
    Groups groups = three_blobs(random, 500, 2, 9.6);
    const Eigen::MatrixXd levels = random.integer_matrix(groups.size(), 1, 0, 4);
    groups.points = standardized(side_by_side(groups.points, levels));
    const Groups slices{groups.points, 5 * groups.labels + levels.col(0).cast<int>(), 15};

    const Result chosen = fit(groups.points);
    check_finds(chosen, chosen.count == 15 ? slices : groups, 0.99);
    CHECK(offers(chosen, 3));
    CHECK(offers(chosen, 15));
    check_finds(fit(groups.points, 3), groups, 0.99);
}

}  // namespace two_scales_test
