#include <functional>
#include <limits>

#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/fits.hpp"
#include "support/policies.hpp"

namespace options_test {

using namespace eigencluster;
using namespace support;

template <class Field, class Value>
Options setting(Field Options::* field, Value value, Options options = {}) {
    options.*field = value;
    return options;
}

TEST_CASE("A bad option is refused by name, whatever the data", "[options]") {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    const Options two_to_four = setting(&Options::min_clusters, 2, setting(&Options::max_clusters, 4));
    const Eigen::MatrixXd points = lattice(GENERATE(0, 4), 2);
    for (const Named<Options>& bad : std::vector<Named<Options>>{
             {"clusters must", setting(&Options::clusters, 0)},
             {"min_clusters must", setting(&Options::min_clusters, 0)},
             {"max_clusters must", setting(&Options::max_clusters, -1)},
             {"min_clusters is 5, but max_clusters is 4", setting(&Options::min_clusters, 5, two_to_four)},
             {"clusters is 1, but min_clusters is 2", setting(&Options::clusters, 1, two_to_four)},
             {"clusters is 5, but max_clusters is 4", setting(&Options::clusters, 5, two_to_four)},
             {"min_cluster_size must", setting(&Options::min_cluster_size, -1.0)},
             {"min_gap must", setting(&Options::min_gap, nan)},
             {"outlier_threshold must", setting(&Options::outlier_threshold, 1.5)},
             {"outlier_threshold must", setting(&Options::outlier_threshold, nan)},
             {"neighbors must", setting(&Options::neighbors, 0)},
             {"density_neighbors must", setting(&Options::density_neighbors, 0)},
             {"dimension must", setting(&Options::dimension, nan)},
             {"landmarks must", setting(&Options::landmarks, 0)},
             {"threads must", setting(&Options::threads, -1)},
             {"threads must", setting(&Options::threads, limits::threads + 1)}}) {
        CHECK_REFUSED(with(bad.policy).fit(points), bad.name);
    }
}

/// Two pairs of blobs.
Groups pairs(Random& random) {
    return blobs(random, Eigen::MatrixXd{{0, 0}, {14, 0}, {0, 80}, {14, 80}}, {150});
}

TEST_CASE("Bounds on the count pick the scale that fits them", "[options]") {
    Random random(GENERATE(1, 2));
    const Groups groups = pairs(random);
    CHECK(same_partition(with(setting(&Options::max_clusters, 2)).fit(groups.points).labels,
                         groups.labels / 2));
    check_finds(with(setting(&Options::min_clusters, 3)).fit(groups.points), groups);
    CHECK(with(setting(&Options::min_clusters, 6)).fit(groups.points).count >= 6);
    CHECK_REFUSED(with(setting(&Options::min_clusters, 601)).fit(groups.points), "only 600");
}

TEST_CASE("The candidates offer both scales, the chosen one first", "[options]") {
    Random random(GENERATE(1, 2));
    const Result result = fit(pairs(random).points);
    CHECK(offers(result, 2));
    CHECK(offers(result, 4));
    CHECK(result.candidates.at(0).count == result.count);
    for (std::size_t i = 1; i < result.candidates.size(); ++i) {
        CHECK(result.candidates[i].score <= result.candidates[i - 1].score);
        CHECK(result.candidates[i].count != result.candidates[i - 1].count);
    }
}

/// Three blobs of 200, and then a separate one of 25.
Groups with_small_group(int columns) {
    Random random(1);
    Groups groups = three_blobs(random, 200, columns);
    groups.add(moved(random.normal_matrix(25, columns), 40));
    return groups;
}

TEST_CASE("A group under the least size joins its nearest cluster", "[options]") {
    const int columns = GENERATE(2, 16);
    const std::optional<int> count = GENERATE(std::optional<int>(), std::optional<int>(3));
    CAPTURE(columns, count.has_value());
    Groups groups = with_small_group(columns);
    check_finds(with(setting(&Options::min_cluster_size, 25.0)).fit(groups.points), groups);
    groups.labels.tail(25).setConstant(1);
    groups.count = 3;
    check_finds(with(setting(&Options::min_cluster_size, 26.0, asking(count).options)).fit(groups.points),
                groups);
}

TEST_CASE("The least size counts weight", "[options]") {
    const Groups groups = with_small_group(2);
    const Eigen::VectorXd weights = Eigen::VectorXd::Constant(groups.size(), 10);
    CHECK(with(setting(&Options::min_cluster_size, 240.0)).fit(groups.points, weights).count == 4);
    CHECK(with(setting(&Options::min_cluster_size, 260.0)).fit(groups.points, weights).count == 3);
}

TEST_CASE("A given count respects the least size, or is refused", "[options]") {
    const Groups groups = with_small_group(2);
    const Options least = setting(&Options::min_cluster_size, 40.0);
    const Result result = with(setting(&Options::clusters, GENERATE(4, 5), least)).fit(groups.points);
    CHECK(result.sizes.minCoeff() >= 40);
    CHECK_REFUSED(with(setting(&Options::clusters, 16, least)).fit(groups.points), "min_cluster_size of 40");
}

TEST_CASE("A group under the least size is labeled as outliers on request", "[options]") {
    const int columns = GENERATE(2, 16);
    CAPTURE(columns);
    const Groups groups = with_small_group(columns);
    Options options = setting(&Options::min_cluster_size, 40.0);
    options.label_outliers = true;
    options.outlier_threshold = 1;
    const Result result = with(options).fit(groups.points);
    CHECK(result.count == 3);
    CHECK(result.labels.tail(25).maxCoeff() == -1);
    CHECK(same_partition(result.labels, groups.labels));
    CHECK((result.predict(moved(groups.points, 1e-3)).labels == result.labels));
}

TEST_CASE("The least gap ties exactly the points that chains of shorter steps join", "[options]") {
    const int seed = GENERATE(1, 2), columns = GENERATE(2, 5, 12);
    CAPTURE(seed, columns);
    Random random(seed);
    // The clumps are larger than a neighbor list, so the steps between them are not edges.
    const Eigen::MatrixXd centers = random.uniform_matrix(14, columns),
                          points = blobs(random, centers, {30}, 1e-3).points;
    const Eigen::MatrixXd distances = all_distances(points);
    Options options;
    options.min_gap = 1.1 * distance_to_nearest(centers.bottomRows(13), centers.topRows(1));
    const Eigen::VectorXi ties = chained(distances, options.min_gap);
    const int count = ties.maxCoeff() + 1;
    options.clusters = count;
    CHECK(same_partition(with(options).fit(points).labels, ties));
    CHECK(same_partition(with(options).fit_distances(distances).labels, ties));
    options.clusters = count + 1;
    CHECK_REFUSED(with(options).fit(points), "leaves only " + std::to_string(count) + " groups");
}

TEST_CASE("No count rule or unmixer splits points within the least gap", "[options]") {
    const auto rule = GENERATE(from_range(all_count_rules()));
    const auto unmixer = GENERATE(from_range(all_unmixers()));
    CAPTURE(rule.name, unmixer.name);
    const Eigen::MatrixXd points = Random(1).uniform_matrix(250, 2);
    AnyClusterer clusterer{{}, {}, unmixer.policy, asking(5).options};
    clusterer.options.count_rule = rule.policy;
    clusterer.options.min_gap = 0.05;
    const Result result = clusterer.fit(points);
    CHECK(result.count == 5);
    const Eigen::VectorXi ties = chained(all_distances(points), 0.05);
    CHECK(same_partition(5 * ties + result.labels, ties));
}

TEST_CASE("Landmarks label every row", "[options]") {
    Random random(1);
    const Groups groups = three_blobs(random, 1000, GENERATE(2, 12));
    const Result result = with(setting(&Options::landmarks, 300)).fit(groups.points);
    check_finds(result, groups);
    check_well_formed(result);
    CHECK_REFUSED(result.with_clusters(301), "only 300 landmarks");
}

TEST_CASE("Data of a high dimension is embedded unless that is turned off", "[options]") {
    Random random(1);
    const Groups groups = three_blobs(random, 100, 20);
    CHECK(fit(groups.points).embedding().rows() == groups.size());
    for (const Options& options : {setting(&Options::embed, false), setting(&Options::dimension, 3.0)}) {
        const Result result = with(setting(&Options::clusters, 3, options)).fit(groups.points);
        CHECK(result.embedding().size() == 0);
        check_finds(result, groups);
    }
    CHECK(with(setting(&Options::dimension, 3.0)).fit(groups.points).dimension == 3);
}

TEST_CASE("Coarsening does not change clear clusters", "[options]") {
    Random random(1);
    const Groups groups = moons(random, 4000);
    check_finds(with(setting(&Options::coarsen, GENERATE(false, true))).fit(groups.points), groups, 0.999);
}

TEST_CASE("The largest bounds and counts overflow nothing under any count rule", "[options]") {
    constexpr int largest = std::numeric_limits<int>::max();
    const Eigen::MatrixXd points = Random(1).uniform_matrix(60, 2);
    for (const auto& rule : all_count_rules()) {
        CAPTURE(rule.name);
        Options options;
        options.count_rule = rule.policy;
        options.max_clusters = largest;
        CHECK_REFUSED(with(options).fit(points).with_clusters(largest), "2147483647 clusters were asked");
        options.max_clusters.reset();
        options.min_clusters = largest;
        CHECK_REFUSED(with(options).fit(points), "2147483647 clusters were asked");
    }
}

}  // namespace options_test
