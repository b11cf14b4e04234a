#include "standardize.hpp"
#include "support/catch.hpp"

namespace eigencluster::cli {
namespace {

TEST_CASE("standardizing survives huge and constant columns, and counts weights as copies") {
    // With these weights, the first column has mean 1e300 and deviation 2e300.
    const Matrix points = Dense<double>{2, 3, {0, 0.1, 0, 5e300, 0.1, 0}};
    const auto result = Standardizer(points, {4, 1})(points);
    CHECK_THAT(value_at(result, 0, 0), WithinAbs(-0.5, 1e-12));
    CHECK_THAT(value_at(result, 1, 0), WithinAbs(2, 1e-12));
    CHECK(value_at(result, 1, 1) == 0);
    CHECK(value_at(result, 1, 2) == 0);
}

}  // namespace
}  // namespace eigencluster::cli
