#include <eigencluster/hierarchy/evidence.hpp>
#include <set>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace evidence_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A sample of a side has its own points, at most once, and evenly from its leaves", "[hierarchy]") {
    const Staged staged(Random(1).normal_matrix(2000, 2), 100);
    const detail::Evidence evidence = staged.survey();
    detail::Side side;
    for (Index leaf = 0; leaf < evidence.sides.size(); leaf += 2) side.absorb(evidence.sides[leaf], {});
    for (const double most : {100.0, 5000.0}) {
        const Buffer<int> sample = evidence.setting.sample(side, most);
        CHECK(double(std::set<int>(sample.begin(), sample.end()).size()) == std::min(most, side.points));
        for (int leaf = 0; leaf < evidence.sides.size(); ++leaf) {
            const auto taken =
                std::count_if(sample.begin(), sample.end(), [&](int i) { return staged.leaf[i] == leaf; });
            const double due =
                leaf % 2 == 0 ? evidence.sides[leaf].points / side.points * double(sample.size()) : 0;
            CHECK(std::abs(double(taken) - due) < 1);
        }
    }
}

}  // namespace evidence_test
