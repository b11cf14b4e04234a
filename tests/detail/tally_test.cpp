#include <eigencluster/detail/tally.hpp>
#include <map>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace tally_test {

TEST_CASE("A tally sums as a map does, row after row and through collisions", "[detail]") {
    support::Random random(1);
    eigencluster::detail::Tally<int> tally;
    for (const int size : {5, 3000, 0, 40}) {
        std::map<int, int> expected, found;
        tally.restart(size);
        for (int item = 0; item < size; ++item) {
            const int key = 4096 * random.integer(0, size) + item % 2;
            expected[key] += item;
            tally[key] += item;
        }
        tally.for_each([&](int key, int sum) { found[key] += sum; });
        CHECK(found == expected);
    }
}

}  // namespace tally_test
