#include <functional>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace count_test {

using namespace eigencluster;
using namespace support;

/// The judge deals in probabilities, so a case has to come out right on four of five seeds. Clusters of under
/// a hundredth do not count if they hold only the rows past `truth.labels`.
void check_mostly(const std::function<Groups(Random&)>& make, double least = 0.95,
                  Metric metric = Metric::euclidean) {
    Options options;
    options.metric = metric;
    int right = 0;
    for (int seed = 1; seed <= 5; ++seed) {
        Random random(seed);
        const Groups truth = make(random);
        const Result result = with(options).fit(truth.points);
        const Eigen::VectorXi labels = result.labels.head(truth.size());
        int count = 0;
        for (int c = 0; c < result.count; ++c)
            count += 100 * result.sizes[c] >= result.sizes.sum() || (labels.array() == c).any() ? 1 : 0;
        const double index = adjusted_rand_index(labels, truth.labels);
        UNSCOPED_INFO("seed " << seed << ": " << count << " clusters, index " << index);
        right += count == truth.count && index >= least ? 1 : 0;
    }
    CHECK(right >= 4);
}

Groups one(const Eigen::MatrixXd& points) {
    Groups groups;
    groups.add(points);
    return groups;
}

Groups topics(Random& random, int count, int each) {
    const Eigen::MatrixXd centers = random.normal_matrix(count, 128);
    return blobs(random, centers, {each}, 0.7);
}

TEST_CASE("Gaussians on a grid are found, with a valley on every side", "[hard_inputs]") {
    check_mostly([](Random& random) { return blobs(random, 4.5 * lattice(3, 2), {150}); }, 0.8);
    check_mostly([](Random& random) { return blobs(random, 5 * lattice(2, 2), {650, 110, 110, 110}); }, 0.85);
}

TEST_CASE("A thin channel parts a disk from the ring around it", "[hard_inputs]") {
    check_mostly([](Random& random) {
        const Eigen::MatrixXd points = random.uniform_matrix(6000, 2, -1, 1);
        const Eigen::ArrayXd radius = points.rowwise().norm();
        const Groups all{points, (radius > 0.55).cast<int>(), 2};
        return picked(all, repeats((radius < 1 && (radius - 0.55).abs() > 0.019).cast<double>()));
    });
}

TEST_CASE("One long Gaussian in thirty columns is one cluster", "[hard_inputs][large]") {
    check_mostly([](Random& random) {
        const Eigen::VectorXd common = random.normal_matrix(2000, 1, 0.9);
        return one(random.normal_matrix(2000, 30, 0.45).colwise() + common);
    });
    check_mostly([](Random& random) {
        Eigen::MatrixXd points = random.normal_matrix(5000, 30);
        points.col(0) *= 20;
        return one(points);
    });
}

TEST_CASE("Ten columns of small noise do not break two moons", "[hard_inputs]") {
    check_mostly(
        [](Random& random) {
            Groups groups = moons(random, 1000, 0.08);
            groups.points = side_by_side(groups.points, random.normal_matrix(2000, 10, 0.05));
            return groups;
        },
        0.9);
}

TEST_CASE("Topics of a few vectors each are found", "[hard_inputs]") {
    const auto size = GENERATE(table<int, int>({{2, 10}, {4, 12}, {8, 10}, {8, 5}}));
    CAPTURE(std::get<0>(size), std::get<1>(size));
    check_mostly([&](Random& random) { return topics(random, std::get<0>(size), std::get<1>(size)); }, 0.95,
                 Metric::cosine);
}

TEST_CASE("Topics are found although their rows repeat", "[hard_inputs]") {
    Eigen::VectorXd one_pile = Eigen::VectorXd::Ones(34);
    one_pile[0] = 5000;
    const Eigen::VectorXd falling = (100 / Eigen::ArrayXd::LinSpaced(40, 1, 40)).ceil().replicate(8, 1);
    check_mostly([&](Random& random) { return picked(topics(random, 2, 17), repeats(one_pile)); }, 0.95,
                 Metric::cosine);
    check_mostly([&](Random& random) { return picked(topics(random, 8, 40), repeats(falling)); }, 0.95,
                 Metric::cosine);
}

TEST_CASE("A long single column has its modes and no more", "[hard_inputs][large]") {
    check_mostly([](Random& random) { return blobs(random, 4 * lattice(2, 1), {150'000}); }, 0.85);
    check_mostly([](Random& random) { return one(random.uniform_matrix(100'000, 1)); });
}

TEST_CASE("Whole numbers do not slice one Gaussian", "[hard_inputs][large]") {
    check_mostly([](Random& random) {
        Eigen::MatrixXd points = random.normal_matrix(20'000, 2, 5);
        points.col(0) = rounded(points.col(0), 1);
        return one(points);
    });
    check_mostly([](Random& random) {
        Eigen::MatrixXd ratings = random.normal_matrix(10'000, 5);
        for (auto column : ratings.colwise()) column *= random.uniform(0.7, 1.3);
        return one(standardized(rounded(ratings, 1).cwiseMax(-2).cwiseMin(2)));
    });
}

TEST_CASE("One-hot rows give their kinds", "[hard_inputs]") {
    check_mostly([](Random& random) {
        const Groups kinds = blobs(random, Eigen::MatrixXd::Identity(30, 30), {1}, 0);
        std::vector<int> rows(5000);
        for (int& row : rows) row = random.integer(0, 29);
        return picked(kinds, rows);
    });
}

TEST_CASE("Two far triples are two clusters, and so are the copies of two rows", "[hard_inputs]") {
    check_mostly([](Random& random) { return blobs(random, corners(200).topRows(2), {3}); });
    check_mostly([](Random& random) { return blobs(random, Eigen::MatrixXd::Identity(2, 2), {3, 2}, 0); });
}

TEST_CASE("Three blobs stand out of four times as much background", "[hard_inputs][large]") {
    check_mostly(
        [](Random& random) {
            const Eigen::MatrixXd centers = 12 * Eigen::MatrixXd::Identity(3, 2);
            const Groups all = blobs(random, centers, {666});
            Eigen::VectorXd in_core(all.size());
            for (Index i = 0; i < all.size(); ++i)
                in_core[i] = distance_to_nearest(centers, all.points.row(i)) < 1.9 ? 1 : 0;
            Groups cores = picked(all, repeats(in_core));
            cores.points = stacked(stacked(cores.points, picked(all.points, repeats(1 - in_core.array()))),
                                   random.uniform_matrix(8000, 2, -10, 22));
            return cores;
        },
        0.9);
}

}  // namespace count_test
