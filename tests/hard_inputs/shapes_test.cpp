#include "support/catch.hpp"
#include "support/fits.hpp"

namespace shapes_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("Nested blobs give the blobs or the nests, whichever is asked", "[hard_inputs]") {
    Random random(GENERATE(1, 2, 3));
    const Eigen::MatrixXd places = scattered(random, 5, 2, 2000, 8000);
    Groups fine, nests;
    for (Index nest = 0; nest < 5; ++nest) {
        const Eigen::MatrixXd centers =
            moved(scattered(random, 6, 2, 20, 80), places(nest, 0), places(nest, 1));
        const Index before = fine.size();
        for (Index c = 0; c < 6; ++c)
            fine.add(blobs(random, centers.row(c), {random.integer(20, 200)}).points);
        nests.add(fine.points.bottomRows(fine.size() - before));
    }
    const Result chosen = fit(fine.points);
    check_finds(chosen, chosen.count == 5 ? nests : fine);
    check_finds(fit(fine.points, 30), fine);
    check_finds(fit(fine.points, 5), nests);
}

TEST_CASE("Two long parallel lines are one cluster each", "[hard_inputs]") {
    const int length = GENERATE(200, 2000);
    const double angle = GENERATE(0.0, 0.7);
    CAPTURE(length, angle);
    const Eigen::MatrixXd steps = lattice(length, 1);
    const Eigen::MatrixXd line = side_by_side(steps * std::cos(angle), steps * std::sin(angle));
    Groups lines;
    lines.add(line);
    lines.add(moved(line, -10 * std::sin(angle), 10 * std::cos(angle)));
    check_found(lines);
    const Eigen::VectorXd values = eigenmap(lines.points, 4).values;
    CHECK(values[3] < 0.01);
}

TEST_CASE("Patches of a lattice are one cluster each although distances tie", "[hard_inputs]") {
    const auto [side, columns, count] =
        GENERATE(table<int, int, int>({{10, 2, 2}, {10, 2, 6}, {25, 2, 3}, {10, 3, 3}}));
    CAPTURE(side, columns, count);
    check_found(in_a_row(lattice(side, columns), count, side + 3));
}

TEST_CASE("One far stray takes no cluster from two overlapping blobs", "[hard_inputs]") {
    const int seed = GENERATE(1, 2), columns = GENERATE(2, 16);
    const double distant = GENERATE(1e6, 3.4e38);
    CAPTURE(seed, columns, distant);
    Random random(seed);
    const Groups two = blobs(random, corners(4, columns).topRows(2), {300});
    const Eigen::MatrixXd points = stacked(two.points, Eigen::MatrixXd::Constant(1, columns, distant));
    // The nearest true center scores 0.91.
    check_finds(fit(points, 2), two, 0.8);
    check_finds(fit(Eigen::MatrixXf(points.cast<float>()), 2), two, 0.8);
}

TEST_CASE("One Gaussian is one cluster", "[hard_inputs]") {
    const int seed = GENERATE(1, 2, 3), columns = GENERATE(1, 2, 100), size = GENERATE(200, 1000);
    CAPTURE(seed, columns, size);
    CHECK(fit(Random(seed).normal_matrix(size, columns)).count == 1);
}

TEST_CASE("One ring or one square is one cluster", "[hard_inputs]") {
    const int seed = GENERATE(1, 2, 3), size = GENERATE(300, 3000);
    CAPTURE(seed, size);
    Random random(seed);
    CHECK(fit(arc(random, size, 0, 2 * pi, 0.05)).count == 1);
    CHECK(fit(arc(random, size, 0, 2 * pi, 0)).count == 1);
    CHECK(fit(random.uniform_matrix(size, 2)).count == 1);
}

TEST_CASE("Two thin moons are two clusters", "[hard_inputs]") {
    const int seed = GENERATE(1, 2, 3), each = GENERATE(200, 1000);
    CAPTURE(seed, each);
    Random random(seed);
    check_found(moons(random, each));
}

TEST_CASE("Groups of very unequal size are all found", "[hard_inputs]") {
    const int seed = GENERATE(1, 2, 3), columns = GENERATE(2, 16);
    CAPTURE(seed, columns);
    Random random(seed);
    check_found(blobs(random, scattered(random, 4, columns, 14, columns == 2 ? 40 : 12), {300, 100, 30, 12}));
}

TEST_CASE("A group of 30 is found beside one of 30,000", "[hard_inputs][large]") {
    Random random(GENERATE(1, 2));
    check_found(blobs(random, scattered(random, 4, 2, 14, 40), {30'000, 10'000, 3000, 30}));
}

TEST_CASE("Scattered strays add no cluster and score highest as outliers", "[hard_inputs]") {
    const int seed = GENERATE(1, 2, 3);
    CAPTURE(seed);
    Random random(seed);
    const Groups groups = three_blobs(random, 500, 2, 12);
    constexpr int strays = 30;
    Eigen::MatrixXd points = groups.points;
    while (points.rows() < groups.size() + strays) {
        const Eigen::MatrixXd place = random.uniform_matrix(1, 2, -15, 27);
        if (distance_to_nearest(corners(12), place) > 5) points = stacked(points, place);
    }
    const Result result = fit(points);
    check_finds(result, groups);
    CHECK(result.outlier_score.tail(strays).minCoeff() > result.outlier_score.head(groups.size()).maxCoeff());
}

TEST_CASE("Three distant modes on a line are three clusters", "[hard_inputs]") {
    const int seed = GENERATE(1, 2, 3), each = GENERATE(100, 1000, 5000);
    CAPTURE(seed, each);
    Random random(seed);
    check_found(blobs(random, 20 * lattice(3, 1), {each}));
}

void check_many_groups(const Groups& groups) {
    const Result result = fit(groups.points);
    CHECK(std::abs(result.count - groups.count) <= 0.02 * groups.count);
    CHECK(adjusted_rand_index(result.labels, groups.labels) >= 0.98);
}

TEST_CASE("A thousand small groups are counted", "[hard_inputs][large]") {
    const int seed = GENERATE(1, 2), columns = GENERATE(2, 16);
    CAPTURE(seed, columns);
    Random random(seed);
    std::vector<int> sizes(1000);
    for (int& size : sizes) size = random.integer(5, 20);
    check_many_groups(blobs(random, scattered(random, 1000, columns, 20, columns == 2 ? 1200 : 40), sizes));
}

TEST_CASE("Three thousand groups of ten are counted", "[hard_inputs][large]") {
    Random random(GENERATE(1, 2));
    check_many_groups(blobs(random, 20 * lattice(55, 2).topRows(3000), {10}));
}

void check_overlapping_gaussians(int seed, int size) {
    CAPTURE(seed, size);
    Random random(seed);
    const Groups groups = three_blobs(random, size / 3, 2, 4);
    const Eigen::MatrixXd centers = corners(4);
    Eigen::VectorXi nearest_center(groups.size());
    for (Index i = 0; i < groups.size(); ++i) {
        (centers.rowwise() - groups.points.row(i)).rowwise().squaredNorm().minCoeff(&nearest_center[i]);
    }
    check_finds(fit(groups.points), groups, adjusted_rand_index(nearest_center, groups.labels) - 0.03);
}

TEST_CASE("Overlapping Gaussians are parted almost as by their true centers", "[hard_inputs]") {
    const int seed = GENERATE(1, 2, 3);
    for (const int size : {1000, 3000, 10'000}) check_overlapping_gaussians(seed, size);
}

TEST_CASE("Overlapping Gaussians stay three clusters as the data grows", "[hard_inputs][large]") {
    const int seed = GENERATE(1, 2);
    for (const int size : {30'000, 100'000}) check_overlapping_gaussians(seed, size);
}

}  // namespace shapes_test
