#include <eigencluster/coarsen/coarsen.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace coarsen_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("Coarsening reaches its target, and never chains even points into a few leaves", "[hierarchy]") {
    for (const Eigen::MatrixXd& points :
         {Random(1).uniform_matrix(4000, 2), lattice(4000, 1), lattice(63, 2)}) {
        const Staged staged(points, 400);
        CHECK(staged.coarsening.level.size() <= 400);
        CHECK(staged.coarsening.level.size() >= 50);
    }
}

TEST_CASE("No leaf reaches over a gap, even from a small group", "[hierarchy]") {
    Random random(GENERATE(1, 2, 3));
    const Groups groups = blobs(random, corners(16), {3000, 300, 6});
    const Staged staged(groups.points, 200);
    const SharedPairs pairs = shared_pairs(staged.leaf.array(), staged.per_point(groups.labels));
    CHECK(pairs.both == pairs.first);
}

TEST_CASE("Tied points start as one node, adjacent or not", "[hierarchy]") {
    const Staged staged(Random(1).normal_matrix(300, 2));
    detail::Partition ties{Buffer<int>(300), 7};
    for (int i = 0; i < 300; ++i) ties.group[i] = i % 7;
    const detail::Coarsening tied(staged.problem, ties, staged.context);
    CHECK(same_partition(tied.groups(300, staged.context).array(), ties.group.array()));
}

}  // namespace coarsen_test
