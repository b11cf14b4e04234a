// The poster's experiment: Gaussians on the unit sphere.

#include <eigencluster/eigencluster.hpp>

#include "support/catch.hpp"
#include "support/paper_data.hpp"

namespace paper {
namespace {

void check_modes(const Gaussians& data) {
    const eigencluster::Result result = eigencluster::eigenmap_modes().fit(data.points);
    REQUIRE(result.count == data.centers.rows());
    REQUIRE(static_cast<int>(result.modes.size()) == result.count);
    CHECK(data.farthest_from(result.modes) < Gaussians::sigma);
    int cluster = 0;
    for (const Index mode : result.modes) CHECK(result.labels[mode] == cluster++);
    CHECK(data.shortfall(result.labels) <= 0.05);
}

}  // namespace

TEST_CASE("eigenmap_modes finds three Gaussians on a sphere", "[paper][large]") {
    const int seed = GENERATE(range(1, 6)), columns = GENERATE(3, 100);
    CAPTURE(seed, columns);
    check_modes(gaussians(seed, 3, columns));
}

TEST_CASE("eigenmap_modes finds one Gaussian and two", "[paper][large]") {
    const int seed = GENERATE(range(1, 6)), count = GENERATE(1, 2), columns = GENERATE(3, 100);
    CAPTURE(seed, count, columns);
    CHECK(eigencluster::eigenmap_modes().fit(gaussians(seed, count, columns).points).count == count);
}

TEST_CASE("eigenmap_modes finds the Gaussians of more points than it has landmarks", "[paper][large]") {
    const int seed = GENERATE(range(1, 6)), count = GENERATE(1, 3);
    CAPTURE(seed, count);
    check_modes(gaussians(seed, count, 3, 2000));
}

}  // namespace paper
