#include <eigencluster/neighbors/kd_index.hpp>
#include <set>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace kd_index_test {

using namespace eigencluster;

// From version 1.10, nanoflann's static index asks of a result set what its dynamic one has long asked.
// So this test covers those versions with any that is installed.
TEST_CASE("The result set serves nanoflann's dynamic index too", "[neighbors]") {
    const RowMatrix<double> points = support::Random(1).uniform_matrix(200, 2);
    const detail::KdSource source{points};
    using Distance = nanoflann::L2_Simple_Adaptor<double, detail::KdSource>;
    const nanoflann::KDTreeSingleIndexDynamicAdaptor<Distance, detail::KdSource> tree(2, source);

    const double bound = 0.05;
    std::set<int> found, expected;
    const auto visit = [&](int point, double /*squared*/) { found.insert(point); };
    detail::KdResults<decltype(visit)> results{bound, visit};
    tree.findNeighbors(results, points.data(), {});
    for (int i = 0; i < points.rows(); ++i) {
        if ((points.row(i) - points.row(0)).squaredNorm() < bound) expected.insert(i);
    }
    CHECK(expected.size() > 5);
    CHECK(found == expected);
}

}  // namespace kd_index_test
