#include <eigencluster/model/unmix_parts.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace unmix_parts_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("Joining two clusters is no agreement", "[model]") {
    const Eigen::VectorXi old{{0, 1, 2, 2}}, joined{{0, 0, 1, 2}};
    CHECK_THAT(detail::agreement(old, joined, Eigen::Vector4d(49, 49, 1, 1), 3), WithinAbs(0.51, 1e-12));
}

TEST_CASE("Eigenvectors move a border to the middle of a path, if they may move it so far", "[model]") {
    const Staged staged(lattice(100, 1));
    const auto first_size = [&](double least_agreement) {
        detail::Partition clusters{Buffer<int>(100), 2};
        clusters.group.array() = staged.per_point((lattice(100, 1).array() >= 30).cast<int>());
        detail::unmix_parts(staged.problem, {Buffer<int>(100, 0), 1}, {}, least_agreement, 0, clusters,
                            staged.context);
        return (clusters.group.array() == clusters.group[staged.points->of_row[0]]).count();
    };
    CHECK(std::abs(first_size(0) - 50) <= 1);
    CHECK(first_size(0.85) == 30);
}

}  // namespace unmix_parts_test
