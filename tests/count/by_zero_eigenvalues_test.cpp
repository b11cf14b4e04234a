#include "support/catch.hpp"
#include "support/fits.hpp"

namespace by_zero_eigenvalues_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("Zero eigenvalues count the components, and eigenvectors divide those further", "[count]") {
    const Groups rows = in_a_row(lattice(40, 1), 3, 49);
    SpectralClusterer<FixedBandwidth<Cutoff>> clusterer;
    clusterer.options.count_rule = CountRule::zero_eigenvalues;
    clusterer.kernel.epsilon = 9;
    check_finds(clusterer.fit(rows.points), rows);
    clusterer.kernel.epsilon = 11;
    const Result joined = clusterer.fit(rows.points);
    CHECK(joined.count == 1);
    check_finds(joined.with_clusters(3), rows);
}

}  // namespace by_zero_eigenvalues_test
