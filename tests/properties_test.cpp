#include <string>

#include "support/catch.hpp"
#include "support/fits.hpp"
#include "support/policies.hpp"

namespace properties_test {

using namespace eigencluster;
using namespace support;

/// Random data without ties, and a clusterer with random policies and options.
struct Trial {
    Random random;
    Eigen::MatrixXd points;
    AnyClusterer clusterer;
    std::string description;

    explicit Trial(int seed, int largest_blob = 70)
        : random(seed), description("seed " + std::to_string(seed)) {
        const int columns = any_of<int>({1, 2, 2, 3, 6, 12, 40}), count = random.integer(1, 5);
        const auto spread = any_of<double>({2, 5, 20});
        Groups groups;
        for (int blob = 0; blob < count; ++blob) {
            const int size = random.integer(largest_blob / 6, largest_blob);
            const double sigma = random.uniform(0.3, 1.5);
            groups.add(blobs(random, random.normal_matrix(1, columns, spread), {size}, sigma).points);
        }
        points = groups.points;
        clusterer.kernel = policy_from(all_kernels());
        clusterer.laplacian = policy_from(all_laplacians());
        clusterer.unmixer = policy_from(all_unmixers());
        Options& options = clusterer.options;
        options.count_rule = policy_from(all_count_rules());
        if (random.integer(0, 1) == 0) options.clusters = random.integer(1, 6);
        if (random.integer(0, 3) == 0) options.neighbors = random.integer(5, 40);
        options.embed = random.integer(0, 3) > 0;
        options.refine = random.integer(0, 3) > 0;
        options.full_density = random.integer(0, 3) == 0;
        description += ", " + std::to_string(points.rows()) + " by " + std::to_string(columns) + ", " +
                       std::to_string(options.clusters.value_or(0)) + " asked";
    }

private:
    template <class Value>
    Value any_of(const std::vector<Value>& values) {
        return values[static_cast<std::size_t>(random.integer(0, static_cast<int>(values.size()) - 1))];
    }

    template <class Policy>
    Policy policy_from(const std::vector<Named<Policy>>& family) {
        const Named<Policy> chosen = any_of(family);
        description += ", " + chosen.name;
        return chosen.policy;
    }
};

TEST_CASE("Any fit is well formed, and predicts its own points as it labeled them", "[properties]") {
    Trial trial(GENERATE(range(0, 100)));
    INFO(trial.description);
    const Result result = trial.clusterer.fit(trial.points);
    check_well_formed(result);
    CHECK(identical(result.predict(trial.points), result));
    check_memberships(result.predict(trial.random.normal_matrix(20, trial.points.cols(), 30)), result.count);
    const Spectrum spectrum = result.spectrum(4);
    CHECK(spectrum.values.allFinite());
    CHECK(spectrum.vectors.allFinite());
    CHECK(result.embedding().allFinite());
}

TEST_CASE("A given count is met exactly, with or without ties and copies", "[properties]") {
    Trial trial(GENERATE(range(100, 200)));
    INFO(trial.description);
    if (trial.random.integer(0, 1) == 0) trial.points = rounded(trial.points, 0.5);
    const auto distinct = static_cast<int>(make_points(trial.points, Context()).size());
    const int count = trial.random.integer(1, trial.random.integer(1, distinct));
    CAPTURE(count, distinct);
    trial.clusterer.options.clusters = count;
    const Result result = trial.clusterer.fit(trial.points);
    CHECK(result.count == count);
    check_well_formed(result);
}

/// Makes the data tiny, tied, repeated or stretched by a stray, and turns on rarer options.
void make_awkward(Trial& trial) {
    Random& random = trial.random;
    Eigen::MatrixXd& points = trial.points;
    Options& options = trial.clusterer.options;
    const auto sometimes = [&] { return random.integer(0, 3) == 0; };
    if (sometimes()) points = points.topRows(random.integer(1, 10)).eval();
    if (sometimes()) points = rounded(points, random.uniform(0.5, 8));
    if (sometimes()) points = stacked(points, points.topRows(1).replicate(random.integer(1, 300), 1));
    if (sometimes()) points(0, 0) = std::pow(10.0, random.uniform(3, 300));
    if (sometimes()) points *= std::pow(10.0, random.uniform(-200, 0));
    options.clusters.reset();
    if (sometimes()) options.neighbors = random.integer(1, 3);
    if (sometimes()) options.density_neighbors = random.integer(1, 64);
    if (sometimes()) options.dimension = random.uniform(0.2, 60);
    if (sometimes()) options.min_gap = random.uniform(0, 2);
    if (sometimes()) options.min_cluster_size = random.integer(2, 100);
    if (sometimes()) options.max_clusters = random.integer(1, 4);
    if (sometimes()) options.landmarks = random.integer(1, 50);
    if (sometimes()) trial.clusterer.kernel = VariableBandwidth<>{std::pow(10.0, random.uniform(-3, 3))};
}

TEST_CASE("Awkward data and rare options still give a well formed fit", "[properties]") {
    Trial trial(GENERATE(range(500, 800)));
    INFO(trial.description);
    make_awkward(trial);
    const Options& options = trial.clusterer.options;
    const Result result = trial.clusterer.fit(trial.points);
    check_well_formed(result);
    CHECK(result.count <= options.max_clusters.value_or(result.count));
    CHECK((result.count == 1 || result.sizes.minCoeff() >= options.min_cluster_size));
    check_memberships(result.predict(trial.points), result.count);
}

TEST_CASE("Any partition survives shuffling", "[properties]") {
    Trial trial(GENERATE(range(200, 260)));
    INFO(trial.description);
    if (trial.random.integer(0, 1) == 0) trial.points = rounded(trial.points, 0.125);
    const std::vector<int> order = trial.random.permutation(trial.points.rows());
    CHECK(same_partition(trial.clusterer.fit(picked(trial.points, order)).labels,
                         picked(trial.clusterer.fit(trial.points).labels, order)));
}

TEST_CASE("Any partition survives translation and scaling", "[properties]") {
    Trial trial(GENERATE(range(300, 380)));
    INFO(trial.description);
    const Eigen::VectorXi labels = trial.clusterer.fit(trial.points).labels;
    const Eigen::MatrixXd translated =
        trial.points.rowwise() + trial.random.normal_matrix(1, trial.points.cols(), 1000).row(0);
    const Eigen::MatrixXd scaled = trial.points * std::exp(trial.random.uniform(-20, 20));
    CHECK(same_partition(trial.clusterer.fit(translated).labels, labels));
    CHECK(same_partition(trial.clusterer.fit(scaled).labels, labels));
}

TEST_CASE("Any output is the same on any number of threads", "[properties][threads]") {
    Trial trial(GENERATE(range(400, 408)), 500);
    INFO(trial.description);
    trial.clusterer.options.threads = 1;
    const Result alone = trial.clusterer.fit(trial.points);
    trial.clusterer.options.threads = trial.random.integer(2, 8);
    CHECK(identical(trial.clusterer.fit(trial.points), alone));
}

}  // namespace properties_test
