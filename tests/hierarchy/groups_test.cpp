#include <eigencluster/hierarchy/groups.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace groups_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("After merges, each group's contacts are the summed edges to each other group", "[hierarchy]") {
    const Eigen::MatrixXd points = Random(GENERATE(1, 2, 3)).uniform_matrix(300, 2);
    const Staged staged(points);
    const Eigen::VectorXi quarter = staged.per_point((points.col(0).array() > 0.5).cast<int>() +
                                                     2 * (points.col(1).array() > 0.5).cast<int>());
    detail::Evidence evidence = staged.survey();
    detail::Groups groups(evidence);
    join_classes(groups, staged, quarter);
    REQUIRE(groups.names().size() == 4);

    const Eigen::MatrixXd weights = on_edges(*staged.problem.graph.edges, staged.problem.graph.weight);
    const auto in = [&](int group) -> Eigen::VectorXd {
        return (quarter.array() == quarter[group]).cast<double>();
    };
    for (const int group : groups.names()) {
        CHECK(groups.side(group).size == in(group).sum());
        double outside = 0;
        for (const auto& contact : groups.contacts(group)) {
            CHECK_THAT(contact.border->bond.cut, WithinRel(in(group).dot(weights * in(contact.other)), 1e-4));
            CHECK(groups.pair(group, contact).a.size <= groups.pair(group, contact).b.size);
            outside += contact.border->listed;
        }
        CHECK_THAT(groups.side(group).listed_outside, WithinRel(outside, 1e-3));
    }
}

}  // namespace groups_test
