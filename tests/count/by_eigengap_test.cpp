#include <eigencluster/count/by_eigengap.hpp>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace by_eigengap_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("The eigengap counts cliques that are weakly joined", "[count]") {
    const int count = GENERATE(2, 4, 9);
    Eigen::MatrixXd affinity = Eigen::MatrixXd::Constant(10 * Index{count}, 10 * Index{count}, 0.002);
    for (Index c = 0; c < count; ++c) affinity.block(10 * c, 10 * c, 10, 10).setOnes();
    const Context context;
    CHECK(detail::counts_by_eigengap(reweigh(affinity_graph(affinity), {}, context), context)[0].count ==
          count);
}

}  // namespace by_eigengap_test
