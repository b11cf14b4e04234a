#include <array>
#include <eigencluster/detail/finite.hpp>
#include <limits>

#include "support/catch.hpp"

namespace finite_test {

using namespace eigencluster::detail;

TEMPLATE_TEST_CASE("Finite numbers are told from the others, whatever the flags", "[input]", float, double) {
    using Limits = std::numeric_limits<TestType>;
    for (const TestType value : {TestType{0}, Limits::denorm_min(), Limits::max(), Limits::lowest()}) {
        CHECK(is_finite(value));
        CHECK_FALSE(is_nan(value));
        CHECK(all_finite(&value, 1));
    }
    const std::array others{Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN(),
                            -Limits::quiet_NaN()};
    for (std::size_t kind = 0; kind < others.size(); ++kind) {
        CHECK_FALSE(is_finite(others[kind]));
        CHECK(is_nan(others[kind]) == (kind >= 2));
        for (int place = 0; place < 37; ++place) {
            std::array<TestType, 37> values{};
            values[static_cast<std::size_t>(place)] = others[kind];
            CHECK(all_finite(values.data(), place));
            CHECK_FALSE(all_finite(values.data(), 37));
        }
    }
}

}  // namespace finite_test
