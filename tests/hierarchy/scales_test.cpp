#include <eigencluster/hierarchy/scales.hpp>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace scales_test {

using namespace eigencluster;
using namespace support;

/// Four nests of `each` clusters, with gaps of about 1 within them and `wide` between.
detail::Scales scales_of(int each, float wide, bool grains) {
    Buffer<detail::Crossing> links;
    for (int i = 0; i < 4 * (each - 1); ++i) links.push_back({1 + 0.001F * float(i), 1});
    for (int i = 0; i < 3; ++i) links.push_back({wide, each});
    return detail::find_scales(links, 4 * each, grains, 0);
}

TEST_CASE("A larger scale is the answer if its jump is plain and many clusters lie under it", "[hierarchy]") {
    CHECK(scales_of(10, 5, false).preferred == 5);
    CHECK(scales_of(10, 1.5, false).preferred > 1e30);
    CHECK(scales_of(4, 5, false).preferred > 1e30);
    CHECK(scales_of(4, 1.5, true).preferred == 1.5);
}

TEST_CASE("A scale that is not the answer still orders the merges", "[hierarchy]") {
    const detail::Scales scales = scales_of(4, 5, false);
    CHECK(scales.level(1.01F) == 0);
    CHECK(scales.level(5) == 1);
    CHECK(scales_of(4, 1.012F, false).gaps.empty());
}

}  // namespace scales_test
