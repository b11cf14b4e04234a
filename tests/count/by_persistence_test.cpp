#include "support/catch.hpp"
#include "support/fits.hpp"

namespace by_persistence_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("Persistence takes the count that lasts longest, or the longest within the bounds", "[count]") {
    // Two far pairs of rows of points.
    const Groups rows = in_a_row(lattice(30, 1), 2, 45), pairs = in_a_row(rows.points, 2, 50'000);
    SpectralClusterer<FixedBandwidth<>> clusterer;
    clusterer.options.count_rule = CountRule::persistence;
    check_finds(clusterer.fit(pairs.points), pairs);
    clusterer.options.min_clusters = 3;
    const Result finer = clusterer.fit(pairs.points);
    CHECK(finer.count == 4);
    CHECK((finer.sizes.array() == 30).all());
}

}  // namespace by_persistence_test
