#include <eigencluster/count/profile.hpp>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace profile_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A spread has the moments and the facing tenth of its places", "[count]") {
    const Eigen::ArrayXd even = Eigen::ArrayXd::LinSpaced(1001, 0, 1),
                         falling = -(1e-4 + 0.9999 * even).log();
    const detail::Spread spread(even, 1);
    CHECK_THAT(spread.deviation, WithinRel(std::sqrt(1 / 12.0), 0.01));
    CHECK_THAT(spread.face, WithinAbs(0.9, 0.002));
    CHECK_THAT(detail::Spread(even, -1).face, WithinAbs(0.1, 0.002));
    CHECK_THAT(detail::Spread(falling, -1).skew, WithinAbs(-2, 0.25));
}

TEST_CASE("The valley between two Gaussians has the depth of their smoothed density", "[count]") {
    Random random(1);
    const Eigen::ArrayXd first = random.normal_matrix(20'000, 1),
                         second = 6 + random.normal_matrix(20'000, 1).array();
    // A bandwidth of 1 doubles the variance, so the middle has 2 exp(-9 / 4) of a peak.
    CHECK_THAT(detail::Profile(first, second, 1, 0).broad.log_ratio, WithinAbs(2.25 - std::log(2), 0.05));
    const Eigen::ArrayXd flat = Eigen::ArrayXd::LinSpaced(20'000, 0, 1);
    CHECK_THAT(detail::Profile(flat, 1 + flat, 1, 0).fine.log_ratio, WithinAbs(0, 0.01));
}

}  // namespace profile_test
