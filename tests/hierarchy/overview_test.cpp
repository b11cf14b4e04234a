#include <eigencluster/hierarchy/overview.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace overview_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("The overview weighs each split by its probability and its smaller side", "[hierarchy]") {
    Random random(1);
    const Groups truth = blobs(random, 30 * lattice(3, 1), {100, 200, 50});
    const Staged staged(truth.points);
    detail::Evidence evidence = staged.survey();
    detail::Groups groups(evidence);
    join_classes(groups, staged, staged.per_point(truth.labels));
    // Probabilities of 1/2 and 3/4.
    const detail::Judge judge = [](const detail::Pair& pair) {
        return detail::Verdict{pair.a.size == 50 ? 0 : std::log(3.0F), 1};
    };
    detail::Verdicts verdicts(groups, judge);
    const detail::Overview overview = detail::overview_of(groups, verdicts, 350);
    CHECK_THAT(overview.splits, WithinRel(1.25, 1e-6));
    CHECK_THAT(overview.weight, WithinRel(100.0 / 350, 1e-6));
    CHECK_THAT(overview.log_size, WithinRel(0.25 * std::log(50) + 0.75 * std::log(100), 1e-6));
    CHECK_THAT(overview.clearest, WithinRel(std::log(3.0), 1e-6));
}

}  // namespace overview_test
