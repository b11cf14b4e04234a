#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/fits.hpp"

namespace landmarks_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("With landmarks, no pair under the least gap is split", "[hard_inputs]") {
    Random random(GENERATE(1, 2, 3));
    const Eigen::MatrixXd points = random.uniform_matrix(600, 2);
    Options options;
    options.min_gap = 0.025;
    options.landmarks = 100;
    options.clusters = 6;
    const Result result = with(options).fit(points);
    const Eigen::VectorXi ties = chained(all_distances(points), options.min_gap);
    CHECK(detail::by_key(600, [&](int i) { return detail::pair_key(ties[i], result.labels[i]); }).count ==
          ties.maxCoeff() + 1);
    check_sizes(result);
}

TEST_CASE("With landmarks, the least size counts all rows", "[options]") {
    Random random(1);
    const Groups groups = three_blobs(random, 1000);
    Options options;
    options.landmarks = 300;
    options.min_cluster_size = 500;
    check_finds(with(options).fit(groups.points), groups);
}

}  // namespace landmarks_test
