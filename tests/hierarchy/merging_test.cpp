#include <eigencluster/hierarchy/merging.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace merging_test {

using namespace eigencluster;
using namespace support;

/// The dendrogram under a judge that knows each point's class.
Dendrogram judged_by(const Staged& staged, const Eigen::VectorXi& classes, double least_size = 0) {
    detail::Evidence evidence = staged.survey();
    const detail::Judge judge = [&](const detail::Pair& pair) {
        const auto own = [&](const detail::Side& side) {
            Eigen::VectorXi votes = Eigen::VectorXi::Zero(classes.maxCoeff() + 1);
            for (const int point : pair.setting.sample(side, 1000)) ++votes[classes[point]];
            return std::max_element(votes.begin(), votes.end()) - votes.begin();
        };
        return detail::Verdict{own(pair.a) == own(pair.b) ? -5.0F : 3.0F, pair.border.shortest};
    };
    return detail::Merging(evidence, {least_size}, judge, staged.context)
        .grow(staged.leaf, staged.coarsening.level.problem());
}

TEST_CASE("Merging ends in one group, with the judge's splits on top", "[hierarchy]") {
    const Eigen::MatrixXd points = Random(GENERATE(1, 2, 3)).uniform_matrix(900, 2, 0, 3);
    const Staged staged(points);
    const Eigen::VectorXi stripes = staged.per_point(points.col(0).cast<int>());
    const Dendrogram tree = judged_by(staged, stripes);
    REQUIRE(tree.merges.size() == 899);
    CHECK(tree.cut(1).count == 1);
    CHECK(tree.merge_to(1).size == 900);
    CHECK(tree.merge_to(2).logit > 0);
    CHECK(tree.merge_to(3).logit < 0);
    // A lone point joins its nearest neighbor unasked.
    CHECK(adjusted_rand_index(tree.cut(3).group.array(), stripes) > 0.9);
    for (int count = 1; count < 899; ++count)
        REQUIRE(tree.merge_to(count).height > tree.merge_to(count + 1).height);
}

TEST_CASE("Every cut up to the most clusters keeps the least size", "[hierarchy]") {
    const Eigen::MatrixXd points = Random(GENERATE(1, 2, 3)).uniform_matrix(600, 2, 0, 6);
    const Staged staged(points);
    const Dendrogram tree = judged_by(staged, staged.per_point(points.col(0).cast<int>()), 40);
    CHECK(tree.most_clusters >= 4);
    for (int count = 1; count <= tree.most_clusters; ++count) {
        const detail::Partition cut = tree.cut(count);
        for (int cluster = 0; cluster < count; ++cluster) CHECK((cut.group.array() == cluster).count() >= 40);
    }
}

}  // namespace merging_test
