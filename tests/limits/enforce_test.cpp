#include <string>

#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/networks.hpp"

namespace enforce_test {

using namespace eigencluster;
using namespace support;

/// Random blobs and strays, and limits that some partition of them is known to keep.
struct Trial {
    Random random;
    Eigen::MatrixXd points, distances;
    Eigen::VectorXi known;
    Options options;
    /// With ties or landmarks, a way to keep the sizes may exist and not be found.
    bool has_lumps = false;

    explicit Trial(int seed) : random(seed) {
        const int columns = sometimes() ? 12 : random.integer(1, 3);
        points = random.normal_matrix(random.integer(1, 6), columns, 12);
        for (int blob = random.integer(1, 5); blob > 0; --blob) {
            const int size = random.integer(8, 60);
            points = stacked(points, blobs(random, random.normal_matrix(1, columns, 5), {size}).points);
        }
        distances = all_distances(points);
        const double spacing = (distances + 1e9 * Eigen::MatrixXd::Identity(points.rows(), points.rows()))
                                   .colwise()
                                   .minCoeff()
                                   .mean();
        if (sometimes()) options.min_gap = spacing * random.uniform(0.1, 0.8);
        if (sometimes()) options.max_gap = spacing * random.uniform(1, 12);
        if (random.integer(0, 5) == 0) options.landmarks = random.integer(30, 80);
        has_lumps = options.min_gap > 0 || options.landmarks;
        options.label_outliers = sometimes();
        options.refine = random.integer(0, 3) > 0;

        // The witness cuts each region into runs of its ties.
        const Eigen::VectorXi ties = chained(distances, options.min_gap),
                              regions = chained(distances, options.max_gap.value_or(1e9));
        const int parts = random.integer(1, 5);
        const detail::Partition witness = detail::by_key(points.rows(), [&](int i) {
            return detail::pair_key(regions[i], ties[i] * parts / (ties.maxCoeff() + 1));
        });
        Eigen::VectorXd sizes = Eigen::VectorXd::Zero(witness.count);
        for (const int group : witness.group) ++sizes[group];
        if (sometimes()) options.min_cluster_size = sizes.minCoeff();
        if (sometimes()) options.max_cluster_size = sizes.maxCoeff();
        if (sometimes()) options.clusters = witness.count;
        if (!options.clusters && sometimes()) options.max_clusters = witness.count;
        if (sometimes())
            known = witness.group.array().unaryExpr(
                [&](int group) { return random.integer(0, 15) == 0 ? 7 * group : -1; });
    }

    bool sometimes() { return random.integer(0, 4) < 2; }

    void check(const Result& result) const {
        const Eigen::VectorXi& labels = result.labels;
        Eigen::VectorXd sizes = Eigen::VectorXd::Zero(result.count);
        for (const int label : labels) {
            REQUIRE((label < result.count && label >= (options.label_outliers ? -1 : 0)));
            if (label >= 0) ++sizes[label];
        }
        CHECK((sizes == result.sizes));
        CHECK((sizes.array() >= std::max(1.0, options.min_cluster_size)).all());
        CHECK((sizes.array() <= options.max_cluster_size.value_or(1e9)).all());
        for (int c = 0; c < result.count; ++c)
            CHECK(labels[result.exemplars.at(static_cast<std::size_t>(c))] == c);

        const Eigen::VectorXi regions = chained(distances, options.max_gap.value_or(1e9));
        int split_ties = 0, joined_regions = 0, broken_labels = 0;
        for (Index i = 0; i < labels.size(); ++i) {
            for (Index j = 0; j <= i; ++j) {
                const bool together = labels[i] == labels[j] && labels[i] >= 0;
                split_ties += distances(i, j) < options.min_gap && labels[i] != labels[j] ? 1 : 0;
                joined_regions += together && regions[i] != regions[j] ? 1 : 0;
                if (known.size() > 0 && known[i] >= 0 && known[j] >= 0)
                    broken_labels += together != (known[i] == known[j]) ? 1 : 0;
            }
        }
        CHECK(split_ties == 0);
        CHECK(joined_regions == 0);
        CHECK(broken_labels == 0);
    }
};

TEST_CASE("All limits hold in any combination, and at other counts", "[properties]") {
    int refused = 0;
    constexpr int trials = 300;
    for (int seed = 0; seed < trials; ++seed) {
        CAPTURE(seed);
        Trial trial(seed);
        Result result;
        const std::string message =
            refusal([&] { result = with(trial.options).fit(trial.points, {}, trial.known); });
        CAPTURE(message);
        if (result.labels.size() == 0) {
            CHECK((trial.has_lumps || trial.options.label_outliers));
            ++refused;
            continue;
        }
        trial.check(result);
        CHECK(result.count == trial.options.clusters.value_or(result.count));
        CHECK(result.count <= trial.options.max_clusters.value_or(result.count));
        for (const int count : {result.count - 1, result.count + 2}) {
            Result other;
            refusal([&] { other = result.with_clusters(count); });
            if (other.labels.size() == 0) continue;
            CHECK(other.count == count);
            trial.check(other);
        }
    }
    CHECK(refused < trials / 20);
}

TEST_CASE("Known labels join far groups and part near ones, and the rest follow", "[limits]") {
    Random random(1);
    // The first two overlap into one cluster.
    const Groups groups = blobs(random, Eigen::MatrixXd{{0, 0}, {2.5, 0}, {30, 0}, {0, 30}, {30, 30}}, {200});
    Eigen::VectorXi known = Eigen::VectorXi::Constant(1000, -1);
    const Eigen::VectorXi truth = (groups.labels.array() == 3).select(2, groups.labels);
    for (Index row = 0; row < 800; row += 10) known[row] = truth[row];
    const Result result = asking({}).fit(groups.points, {}, known);
    CHECK(result.count == 4);
    CHECK(adjusted_rand_index(result.labels, truth) > 0.8);
    CHECK(same_partition(result.labels.tail(600), truth.tail(600)));
    check_well_formed(result);
}

TEST_CASE("A network takes known labels and a greatest size", "[limits]") {
    Random random(1);
    const Ties ties = planted(random, even(4, 100), 10, 1);
    Eigen::VectorXi known = Eigen::VectorXi::Constant(400, -1);
    known[0] = known[150] = 5;
    CHECK(asking({}).fit_affinity(ties.matrix(), known).sizes[0] == 200);
    Options options;
    options.max_cluster_size = 60;
    CHECK(with(options).fit_affinity(ties.matrix()).sizes[0] <= 60);
}

}  // namespace enforce_test
