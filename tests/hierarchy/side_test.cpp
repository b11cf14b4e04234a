#include <eigencluster/hierarchy/side.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace side_test {

using namespace eigencluster;
using namespace support;

detail::Side side_of(double size, double listed_outside) {
    detail::Side side;
    side.size = side.points = size;
    side.listed_outside = listed_outside;
    return side;
}

TEST_CASE("A side's waist is the border of its most even merge, and not its last or widest", "[hierarchy]") {
    detail::Side side = side_of(50, 0);
    side.absorb(side_of(5, 0), {{9}});
    side.absorb(side_of(40, 0), {{2}});
    side.absorb(side_of(10, 0), {{4}});
    CHECK(side.size == 105);
    CHECK(side.half == 40);
    CHECK(side.waist.bond.cut == 2);
    CHECK(side.widest_cut == 9);
}

TEST_CASE("What two sides list of each other is inside once they join", "[hierarchy]") {
    detail::Border border;
    border.listed = 3;
    border.listed_back = 1;
    CHECK(border.reversed().listed == 1);
    detail::Side side = side_of(10, 7);
    side.absorb(side_of(10, 5), border);
    CHECK(side.listed_outside == 8);
}

}  // namespace side_test
