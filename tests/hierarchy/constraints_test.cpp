#include <eigencluster/hierarchy/constraints.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace constraints_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("The least gap is measured in the user's units, whatever the stored ones", "[hierarchy]") {
    const double unit = GENERATE(1e-6, 1.0, 1e6);
    const Staged staged(unit * in_a_row(lattice(10, 1), 3, 12).points);
    Options options;
    for (const auto& [gap, groups] : {std::pair(0.9, 30), {1.1, 3}, {2.9, 3}, {3.1, 1}}) {
        options.min_gap = gap * unit;
        CHECK(detail::gap_groups(staged.geometry.neighbors, staged.geometry.points.get(), Context(options))
                  .ties.count == groups);
    }
}

}  // namespace constraints_test
