#include <eigencluster/hierarchy/verdicts.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace verdicts_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("The judge is asked again only when a side has grown", "[hierarchy]") {
    const Staged staged(lattice(100, 1));
    detail::Evidence evidence = staged.survey();
    detail::Groups groups(evidence);
    int asked = 0;
    const detail::Judge judge = [&](const detail::Pair& /*pair*/) {
        return detail::Verdict{float(--asked), 1};
    };
    detail::Verdicts verdicts(groups, judge);
    const auto first = groups.contacts(0)[0];
    CHECK(verdicts.known(0, first) == nullptr);
    CHECK(verdicts.get(0, first).logit == -1);
    CHECK(verdicts.get(0, first).logit == -1);
    groups.join(0, groups.contacts(0)[1]);
    CHECK(verdicts.get(0, first, 100).logit == -1);
    CHECK(verdicts.get(0, first).logit == -2);
}

}  // namespace verdicts_test
