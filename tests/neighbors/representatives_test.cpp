#include <eigencluster/neighbors/representatives.hpp>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace representatives_test {

using namespace eigencluster;
using namespace eigencluster::detail;
using namespace support;

Representatives reduce(const Eigen::MatrixXd& points, Index blocks, Quota quota) {
    const Context context;
    const Index each = points.rows() / blocks;
    const auto over_blocks = [&](Quota wanted, const auto& need) {
        std::vector<Representatives> parts;
        parts.reserve(static_cast<std::size_t>(blocks));
        for (Index block = 0; block < blocks; ++block) {
            parts.push_back(with_view(points.middleRows(block * each, each), [&](const auto& rows) {
                return sample_of(rows, {}, need(rows), wanted);
            }));
        }
        return merged(parts, wanted);
    };
    const Sparseness guide(
        over_blocks({0, 500}, [&](const auto&) { return Eigen::VectorXd::Zero(each); }).points, context);
    return over_blocks(quota, [&](const auto& rows) { return guide.log_need(rows, context); });
}

TEST_CASE("Representatives keep a tiny group and the total, however the rows are dealt out", "[neighbors]") {
    Random random(1);
    Eigen::MatrixXd points = random.normal_matrix(30'000, 2);
    points.topRows(12) = points.topRows(12).array() / 20 + 9;
    const Quota quota{0.04, 300};
    const Representatives sample = reduce(points, 1, quota);
    const Representatives dealt = reduce(points.colwise().reverse(), 6, quota);
    REQUIRE(dealt.points.rows() == sample.points.rows());
    CHECK(dealt.points == sample.points);

    const Eigen::VectorXd weights = weights_of(sample, quota);
    CHECK_THAT(weights.sum(), WithinAbs(30'000, 2'500));
    CHECK((sample.points.col(0).array() > 8).select(weights, 0).sum() == 12);

    SpectralClusterer<> clusterer;
    clusterer.options.counted_weights = true;
    const Result result = clusterer.fit(sample.points, weights);
    REQUIRE(result.count == 2);
    CHECK(result.sizes[1] == 12);
}

TEST_CASE("Few distinct rows are their own representatives, with their counts", "[neighbors]") {
    const Quota quota{GENERATE(0.01, 4.0), 100};
    const Representatives sample = reduce(lattice(5, 2).replicate(40, 1), 8, quota);
    REQUIRE(sample.points.rows() == 25);
    CHECK(distinct_rows(sample, 100) == 25);
    CHECK(weights_of(sample, quota) == Eigen::VectorXd::Constant(25, 40));
}

}  // namespace representatives_test
