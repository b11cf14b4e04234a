#include "support/catch.hpp"
#include "support/fits.hpp"

namespace rounded_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("Stops of very unequal length survive rounding to a grid", "[hard_inputs]") {
    const int seed = GENERATE(1, 2, 3), step = GENERATE(30, 111);
    CAPTURE(seed, step);
    Random random(seed);
    Groups stops =
        blobs(random, scattered(random, 8, 2, 1000, 4000), {20, 50, 100, 200, 500, 1000, 2000, 5000}, 10);
    stops.points = rounded(stops.points, step);
    check_found(stops);
}

TEST_CASE("Whole numbers from two Gaussians are two clusters", "[hard_inputs]") {
    Random random(GENERATE(1, 2, 3));
    Groups groups = blobs(random, moved(60 * lattice(2, 1), 60), {10'000}, 10);
    groups.points = rounded(groups.points, 1);
    check_found(groups, 0.98);
}

TEST_CASE("Two groups on three ratings are two clusters", "[hard_inputs]") {
    Random random(GENERATE(1, 2, 3));
    const Eigen::MatrixXd centers =
        stacked(Eigen::MatrixXd::Constant(1, 3, 2), Eigen::MatrixXd::Constant(1, 3, 4));
    Groups groups = blobs(random, centers, {1000}, 0.7);
    groups.points = rounded(groups.points, 1).cwiseMax(1).cwiseMin(5);
    // The best rule, by the sum of the ratings, scores about 0.92.
    check_found(groups, 0.85);
}

}  // namespace rounded_test
