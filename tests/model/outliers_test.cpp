#include <eigencluster/model/outliers.hpp>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace outliers_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("An outlier's score counts deviations above its own cluster's radius", "[model]") {
    detail::Geometry geometry{nullptr, {}, Buffer<float>(4), 2};
    geometry.log_radius.array() << -1, 1, 9, 11;
    detail::Partition clusters{Buffer<int>(4), 2};
    clusters.group.array() << 0, 0, 1, 1;
    const detail::OutlierScale scale(geometry, {2, detail::Memberships::of(clusters), {}, {}});
    CHECK_THAT(scale(3.2, 0), WithinAbs(0.8, 1e-6));
    CHECK_THAT(scale(13.2, 1), WithinAbs(0.8, 1e-6));
    CHECK(scale(3.2, 1) == 0);
}

}  // namespace outliers_test
