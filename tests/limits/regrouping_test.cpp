#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/fits.hpp"

namespace regrouping_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A cluster over the greatest size divides at its weakest border", "[limits]") {
    Random random(GENERATE(1, 2, 3));
    const Groups groups = blobs(random, Eigen::MatrixXd{{0, 0}, {7, 0}, {100, 0}}, {300, 200, 100});
    Options options;
    options.max_clusters = 2;
    REQUIRE(with(options).fit(groups.points).sizes[0] == 500);
    options.max_clusters = 3;
    options.count_rule = CountRule::persistence;
    REQUIRE(with(options).fit(groups.points).count == 2);
    options.max_cluster_size = 400;
    check_finds(with(options).fit(groups.points), groups, 0.97);
}

TEST_CASE("The greatest gap parts what the fit would join, but not a step of just that length", "[limits]") {
    const Groups rows = in_a_row(lattice(30, 1), 3, 31);
    Options options;
    options.max_gap = GENERATE(1.0, 1.9);
    check_finds(with(options).fit(rows.points), rows);
    check_finds(with(options).fit_distances(all_distances(rows.points)), rows);
    options.max_gap = 0.9;
    CHECK(with(options).fit(rows.points).count == 90);
    options.label_outliers = true;
    const Result noise = with(options).fit(rows.points);
    CHECK(noise.count == 0);
    CHECK(noise.labels.isConstant(-1));
    CHECK(noise.predict(moved(rows.points, 0.1)).labels.isConstant(-1));
}

}  // namespace regrouping_test
