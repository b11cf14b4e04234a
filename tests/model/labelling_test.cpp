#include "support/catch.hpp"
#include "support/fits.hpp"

namespace labelling_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A count beyond the model's leaves divides them, and leaves the model as it was", "[model]") {
    const Result whole = fit(Random(1).uniform_matrix(3000, 2));
    const Index leaves = whole.tree().linkage.rows() + 1;
    REQUIRE(leaves < 2000);
    const Result divided = whole.with_clusters(2000);
    CHECK(divided.count == 2000);
    check_sizes(divided);
    CHECK(divided.tree().linkage.rows() + 1 == leaves);
}

}  // namespace labelling_test
