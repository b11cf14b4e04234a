#include <eigencluster/detail/sequences.hpp>
#include <eigencluster/options.hpp>

#include "support/catch.hpp"

namespace sequences_test {

using namespace eigencluster;

TEST_CASE("An even sample of the most points takes the middle of each stretch", "[input]") {
    const Buffer<int> sample = detail::spaced(limits::points, 1000);
    REQUIRE(sample.size() == 1000);
    for (int i = 0; i < 1000; ++i) CHECK(sample[i] == 200'000 * i + 100'000);
}

}  // namespace sequences_test
