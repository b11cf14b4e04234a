#include "support/catch.hpp"
#include "support/networks.hpp"

namespace exemplars_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("An exemplar lies at the heart of a blob, in any order of the rows", "[model]") {
    Random random(1);
    const Groups groups = blobs(random, Eigen::MatrixXd{{0, 0}, {30, 0}}, {900, 300});
    const Result result = fit(groups.points);
    REQUIRE(result.exemplars.size() == 2);
    CHECK(groups.points.row(result.exemplars[0]).norm() < 0.3);
    CHECK((groups.points.row(result.exemplars[1]) - Eigen::RowVector2d(30, 0)).norm() < 0.3);
    const std::vector<int> order = random.permutation(groups.size());
    CHECK(order.at(static_cast<std::size_t>(fit(picked(groups.points, order)).exemplars[1])) ==
          result.exemplars[1]);
}

TEST_CASE("A network's exemplars are its hubs", "[model]") {
    Ties ties;
    for (const int size : {30, 20}) {
        const int first = ties.add(size);
        for (int i = 0; i < size; ++i) ties.link(first + 3, first + i);
    }
    CHECK(asking({}).fit_affinity(ties.matrix()).exemplars == std::vector<Index>{3, 33});
}

}  // namespace exemplars_test
