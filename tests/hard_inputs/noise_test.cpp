#include <cmath>

#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/fits.hpp"

namespace noise_test {

using namespace eigencluster;
using namespace support;

Options labelling_outliers() {
    Options options;
    options.label_outliers = true;
    return options;
}

double share_flagged(const Eigen::VectorXi& labels) { return (labels.array() < 0).cast<double>().mean(); }

TEST_CASE("The far background of three blobs is -1, and forms no cluster", "[hard_inputs][large]") {
    const auto [columns, share] = GENERATE(std::pair(2, 0.1), std::pair(2, 0.3), std::pair(8, 0.02));
    CAPTURE(columns);
    Random random(GENERATE(1, 2));
    const Eigen::MatrixXd centers = 12 * Eigen::MatrixXd::Identity(3, columns);
    const Groups groups = blobs(random, centers, {static_cast<int>(10'000 * (1 - share) / 3)});
    const Eigen::MatrixXd points =
        stacked(groups.points, random.uniform_matrix(10'000 - groups.size(), columns, -10, 22));
    const Result result = with(labelling_outliers()).fit(points);
    CHECK(result.count == 3);
    std::vector<int> distant, core;
    for (int i = 0; i < points.rows(); ++i) {
        const double beyond = distance_to_nearest(centers, points.row(i)) - std::sqrt(columns);
        if (beyond > 4 && i >= groups.size()) distant.push_back(i);
        if (beyond < 0.5 && i < groups.size()) core.push_back(i);
    }
    CHECK(share_flagged(picked(result.labels, distant)) >= 0.9);
    CHECK(share_flagged(picked(result.labels, core)) <= 0.03);
}

TEST_CASE("A far row beside a few nearly equal ones is -1", "[hard_inputs]") {
    const int size = GENERATE(4, 8, 16);
    Random random(GENERATE(1, 2, 3));
    const Result result =
        with(labelling_outliers())
            .fit(stacked(random.normal_matrix(size, 3, 0.002), Eigen::RowVector3d(9, 9, 9)));
    CHECK(result.labels[size] == -1);
    CHECK(result.labels.head(size).isZero());
}

TEST_CASE("One Gaussian or one even box has few outliers", "[hard_inputs]") {
    const int columns = GENERATE(2, 8, 30);
    CAPTURE(columns);
    Random random(1);
    CHECK(share_flagged(with(labelling_outliers()).fit(random.normal_matrix(3000, columns)).labels) <= 0.03);
    CHECK(share_flagged(with(labelling_outliers()).fit(random.uniform_matrix(3000, columns)).labels) <= 0.03);
}

TEST_CASE("With a least gap, a least size and outliers, the sizes count the labels", "[hard_inputs]") {
    Random random(GENERATE(1, 2, 3));
    // Boxes of scan lines that thin out with range, and stray returns.
    Eigen::MatrixXd points = random.uniform_matrix(40, 2, -10, 90);
    for (int box = 0; box < 9; ++box)
        points =
            stacked(points, moved(lattice(14 - box - box / 2, 2) * (0.1 + 0.05 * box), 10 * box, 3 * box));
    Options options = labelling_outliers();
    options.min_gap = 0.6;
    options.min_cluster_size = 30;
    const Result result = with(options).fit(points);
    CHECK(result.count == 6);
    for (int c = 0; c < result.count; ++c)
        CHECK(result.sizes[c] == static_cast<double>((result.labels.array() == c).count()));
    CHECK(result.sizes.minCoeff() >= 30);
}

TEST_CASE("An event thousands of kilometers from all others is -1", "[hard_inputs]") {
    Random random(GENERATE(1, 2, 3));
    // Dense swarms, a sparse belt across the globe, and one event on a far ridge.
    Eigen::MatrixXd events = stacked(moved(random.normal_matrix(600, 2, 0.05), 38, -122),
                                     moved(random.normal_matrix(300, 2, 2), 61, -150));
    for (int i = 0; i < 300; ++i) {
        const double longitude = random.uniform(20, 180);
        events = stacked(events, Eigen::RowVector2d(50 - longitude / 3 + random.normal(0, 5), longitude));
    }
    events = stacked(events, Eigen::RowVector2d(0, -15));
    Options options = labelling_outliers();
    options.metric = Metric::haversine;
    const Result result = with(options).fit(events);
    CHECK(result.labels[1200] == -1);
    CHECK(share_flagged(result.labels.segment(900, 300)) < 0.5);
}

}  // namespace noise_test
