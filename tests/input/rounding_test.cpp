#include <eigencluster/input/rounding.hpp>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace rounding_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A column's step is found only where its values are evenly spaced", "[input]") {
    Buffer<double> values(500);
    values.array() = Random(1).normal_matrix(500, 1);
    CHECK(detail::column_step(values, 3) == 0);
    values.array() = rounded(values.array(), 0.25);
    CHECK(detail::column_step(values, 3) == 0.25);
    CHECK(detail::column_step(values, 100) == 0);
}

TEST_CASE("Categories and lone places are exact repeats, and the cells of a grid are not", "[input]") {
    Random random(1);
    const auto exact = [&](const Eigen::MatrixXd& places) {
        const Eigen::MatrixXd rows = picked(places, repeats(random.integer_matrix(places.rows(), 1, 3, 50)));
        return make_points(rows, Context()).exact_repeats;
    };
    CHECK(exact(Eigen::MatrixXd::Identity(60, 60)));
    CHECK(exact(random.normal_matrix(10, 2)));
    CHECK_FALSE(exact(lattice(4, 2)));
    CHECK_FALSE(exact(lattice(12, 2)));
}

}  // namespace rounding_test
