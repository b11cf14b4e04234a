#include <eigencluster/community/agglomeration.hpp>

#include "support/catch.hpp"
#include "support/networks.hpp"

namespace agglomeration_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("Merging joins the pieces of each clique, and then the smallest of separate groups",
          "[community]") {
    const auto merged = [](const Eigen::MatrixXd& weights, const Eigen::VectorXi& pieces, int count) {
        return Eigen::VectorXi(
            detail::merged(network_from(weights), partition_from(pieces), count, Context()).group.array());
    };
    CHECK(same_partition(merged(cliques(4, 0.1), runs(32, 2), 4), runs(32, 8)));
    const Eigen::VectorXi uneven = (runs(32, 8).array() - 1).max(0);
    CHECK(same_partition(merged(cliques(4, 0), uneven, 2), runs(32, 16)));
}

TEST_CASE("Each join is the pair with the largest cut over both volumes", "[community]") {
    Eigen::MatrixXd weights = random_weights(GENERATE(range(0, 4)), 24);
    Eigen::VectorXd volume = weights.rowwise().sum();
    const double total = volume.sum();
    const auto joins =
        detail::Agglomeration(network_from(weights)).run(detail::Agglomeration::by_ratio, Context());
    REQUIRE(joins.size() == 23);
    for (const auto& join : joins) {
        Index a = 0, b = 0;
        const double largest = (weights.array() / (volume * volume.transpose()).array()).maxCoeff(&a, &b);
        CHECK_THAT(join.ratio(), WithinAbs(largest * total, 1e-4));
        weights.row(a) += weights.row(b);
        weights.col(a) += weights.col(b);
        weights.row(b).setZero();
        weights.col(b).setZero();
        weights(a, a) = 0;
        volume[a] += volume[b];
    }
}

}  // namespace agglomeration_test
