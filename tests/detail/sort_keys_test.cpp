#include <eigencluster/detail/sort_keys.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"

namespace sort_keys_test {

using namespace eigencluster;

TEST_CASE("Keys sort as with std::sort, at any length", "[detail]") {
    support::Random random(1);
    for (int size = 0; size < 70; ++size) {
        Buffer<double> keys;
        for (int i = 0; i < size; ++i) keys.push_back(detail::Key::of(random.integer(1, 9), i));
        Buffer<double> expected = keys;
        std::sort(expected.begin(), expected.end());
        detail::sort_keys(keys);
        CHECK(keys == expected);
    }
}

}  // namespace sort_keys_test
