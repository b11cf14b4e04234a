#include <eigencluster/count/features.hpp>

#include "support/catch.hpp"
#include "support/pair.hpp"

namespace features_test {

using namespace eigencluster;
using namespace support;

detail::Features features_of(const Groups& groups) {
    TwoSides sides(groups);
    detail::Features features(sides.pair());
    detail::describe_lines(sides.pair(), detail::lines_of(sides.pair()).value(), features);
    return features;
}

TEST_CASE("The features fill their array, and do not depend on units", "[count]") {
    Random random(1);
    Groups groups = halves(random, 401, GENERATE(1, 2, 10));
    const detail::Features features = features_of(groups);
    CHECK(features.filled == detail::Features::count);
    groups.points *= 3e7;
    CHECK((features_of(groups).values - features.values).abs().maxCoeff() < 0.01F);
}

TEST_CASE("No feature runs away on an absurd gap", "[count]") {
    Random random(1);
    CHECK((features_of(blobs(random, 1e9 * lattice(2, 1), {100, 4})).values.abs() <= 6).all());
}

}  // namespace features_test
