#include <cmath>
#include <eigencluster/model/outliers.hpp>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace outliers_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A score is 0 in the core, and 0.8 where noise begins", "[model]") {
    const detail::OutlierScale scale{16, 2, 0.5, 1};
    CHECK(scale(1.9, 0) == 0);
    CHECK_THAT(scale(2.25, 0), WithinAbs(0.5, 1e-6));
    CHECK_THAT(scale(2, 3), WithinAbs(0.8, 1e-6));
    CHECK_THAT(scale(2.5, 0), WithinAbs(0.8, 1e-6));
}

TEST_CASE("A profile has the quantiles of its cluster's radii", "[model]") {
    detail::Geometry geometry{nullptr, {}, Buffer<float>(100), 2, false};
    geometry.log_radius.array() = Eigen::ArrayXf::LinSpaced(100, 99, 0) / 100;
    const Buffer<int> all = detail::iota(100);
    const detail::RadiusProfile profile(geometry, detail::all_of(all));
    CHECK_THAT(profile.core, WithinAbs(0.2, 1e-6));
    CHECK_THAT(profile.spread, WithinAbs(0.3, 1e-6));
    CHECK_THAT(profile.features[4], WithinAbs(std::log(1.1), 1e-6));
}

}  // namespace outliers_test
