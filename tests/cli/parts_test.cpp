#include <cmath>
#include <numeric>
#include <set>

#include "report/principal_axes.hpp"
#include "report/sample.hpp"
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

TEST_CASE("the report's sample holds the tiny clusters of every count") {
    std::vector<std::vector<int>> labelings(2, std::vector<int>(200'000, 0));
    labelings[0][77] = 1;
    labelings[0][78] = -1;
    labelings[1][123'456] = 1;
    const auto rows = sample_rows(labelings, 100, 50);
    const std::set<std::size_t> distinct(rows.begin(), rows.end());
    CHECK(distinct.size() == rows.size());
    CHECK(rows.size() == 103);
    CHECK(distinct.count(77) + distinct.count(78) + distinct.count(123'456) == 3);

    std::iota(labelings[1].begin(), labelings[1].end(), 0);
    CHECK(sample_rows(labelings, 100, 50).size() == 150);
}

TEST_CASE("principal axes come in the order of their spread") {
    // The corners of a 10 x 2 rectangle, along (0.6, 0.8, 0) and (0, 0, 1).
    const Matrix points = Dense<double>{4, 3, {0, 0, 0, 6, 8, 0, 0, 0, 2, 6, 8, 2}};
    const auto axes = principal_axes(points, {0, 1, 2, 3}, 4);
    REQUIRE(axes.size() == 3);
    for (std::size_t row = 0; row < 4; ++row) {
        CHECK_THAT(std::abs(axes[0][row]), WithinAbs(5, 1e-9));
        CHECK_THAT(std::abs(axes[1][row]), WithinAbs(1, 1e-9));
        CHECK(axes[2][row] == 0);
    }
}

}  // namespace
}  // namespace eigencluster::cli
