#include "support/catch.hpp"
#include "support/fits.hpp"

namespace balancing_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A count and a size that leave no slack give equal, compact parts", "[limits]") {
    Random random(1);
    const Eigen::MatrixXd line = random.uniform_matrix(1200, 1).array().square();
    Options options;
    options.clusters = 6;
    if (GENERATE(true, false)) {
        options.max_cluster_size = 200;
    } else {
        options.min_cluster_size = 200;
    }
    const Result result = with(options).fit(line);
    CHECK(result.sizes.isConstant(200));
    const Buffer<int> order = detail::sorted_by(1200, [&](int i) { return line(i, 0); });
    int changes = 0;
    for (Index i = 1; i < 1200; ++i)
        changes += result.labels[order[i]] != result.labels[order[i - 1]] ? 1 : 0;
    CHECK(changes <= 12);
}

}  // namespace balancing_test
