#include <eigencluster/hierarchy/shortcuts.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace shortcuts_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("Clusters with no bridge between them get a border as wide as their gap", "[hierarchy]") {
    const Groups rows = in_a_row(lattice(30, 1), 3, 100);
    const Staged staged(rows.points);
    detail::Evidence evidence = staged.survey();
    detail::Groups groups(evidence);
    join_classes(groups, staged, staged.per_point(rows.labels));
    const Buffer<detail::Border> borders = detail::shortcuts(groups, evidence.setting);
    REQUIRE(borders.size() == 2);
    CHECK(borders[0].from == borders[1].to);
    CHECK_THAT(borders[0].shortest * staged.neighbors.unit, WithinRel(171.0, 1e-6));
}

}  // namespace shortcuts_test
