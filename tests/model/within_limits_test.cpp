#include <limits>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace within_limits_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A least size of 1 or 2 lets single points and pairs be clusters", "[options]") {
    const int columns = GENERATE(1, 2, 16);
    CAPTURE(columns);
    Random random(1);
    Groups groups = in_a_row(random.normal_matrix(200, columns), 2, 40);
    groups.add(moved(random.normal_matrix(2, columns, 0.3), -60));
    groups.add(moved(random.normal_matrix(1, columns), 150));
    Options options;
    CHECK(with(options).fit(groups.points).count == 2);
    options.min_cluster_size = 2;
    CHECK(with(options).fit(groups.points).count == 3);
    options.min_cluster_size = 1;
    check_finds(with(options).fit(groups.points), groups);
}

TEST_CASE("Skipped rows get -1, and change nothing for the others", "[options]") {
    const int columns = GENERATE(2, 12);
    Random random(1);
    const Eigen::MatrixXd clean = three_blobs(random, 60, columns).points;
    Eigen::MatrixXd points = stacked(clean.topRows(2), clean);
    points(0, 1) = std::numeric_limits<double>::quiet_NaN();
    points(1, 0) = std::numeric_limits<double>::infinity();
    Options options;
    options.metric = GENERATE(Metric::euclidean, Metric::cosine);
    CHECK_REFUSED(with(options).fit(points), "row 0, column 1 is NaN; skip_missing");
    const Result expected = with(options).fit(clean);
    options.skip_missing = true;
    const Result result = with(options).fit(points);
    CHECK(result.labels.head(2).isConstant(-1));
    CHECK((result.labels.tail(180) == expected.labels));
    CHECK((result.sizes == expected.sizes));
    CHECK(result.exemplars[0] == expected.exemplars[0] + 2);
    CHECK(identical(result.predict(points), result));
    CHECK(result.memberships().topRows(2).sum() == 0);
    CHECK(result.tree().leaf[0] == -1);
    CHECK(result.diagram().labels_at(1e9)[0] == -1);
    CHECK(result.spectrum(2).vectors.row(1).isZero(0));
    CHECK(result.with_clusters(2).labels[1] == -1);

    const Result none = with(options).fit(points.topRows(2));
    CHECK(none.count == 0);
    CHECK(none.labels == Eigen::Vector2i(-1, -1));
}

}  // namespace within_limits_test
