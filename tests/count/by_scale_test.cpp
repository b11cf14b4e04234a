#include <eigencluster/count/by_scale.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace by_scale_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A cut of the spanning tree at an epsilon has the diagram's clusters", "[count]") {
    const Staged staged(in_a_row(in_a_row(lattice(30, 1), 2, 45).points, 2, 5000).points);
    const detail::Constraints constraints{0, 9};
    const detail::Judge none;
    const detail::Counting given{staged.problem, staged.geometry, constraints, none, staged.context};
    const PersistenceDiagram diagram = detail::diagram_of(given);
    REQUIRE(diagram.persistent().size() >= 2);
    for (const PersistenceDiagram::Range& range : diagram.persistent()) {
        const Hierarchy cut = detail::cut_at(range.to, Merge::clear, diagram, given);
        CHECK(cut.candidates[0].count == range.count);
        CHECK(same_partition(cut.dendrogram.cut(range.count).group.array(), diagram.labels_at(range.to)));
    }
}

}  // namespace by_scale_test
