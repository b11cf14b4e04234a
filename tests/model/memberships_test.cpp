#include <eigencluster/model/memberships.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace memberships_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A blend keeps the four largest sums, falling, with a total of one", "[model]") {
    detail::Blender blender;
    for (int cluster = 0; cluster < 6; ++cluster) blender.add(cluster, float(cluster));
    blender.add(1, 7);
    const detail::Mix mix = blender.take();
    CHECK(Eigen::Vector4i(mix[0].cluster, mix[1].cluster, mix[2].cluster, mix[3].cluster) ==
          Eigen::Vector4i(1, 5, 4, 3));
    CHECK_THAT(mix[0].amount, WithinAbs(0.4, 1e-6));
    CHECK_THAT(mix[3].amount, WithinAbs(0.15, 1e-6));
}

TEST_CASE("Diffusion mends a lone wrong label, but empties no cluster", "[model]") {
    const Staged staged(lattice(12, 2));
    const int middle = staged.points->of_row[12 * 6 + 3], corner = staged.points->of_row[143];
    detail::Partition labels{Buffer<int>(144), 3};
    labels.group.array() = staged.per_point((lattice(12, 2).col(0).array() > 7).cast<int>());
    labels.group[middle] = 1;
    labels.group[corner] = 2;
    detail::Memberships memberships = detail::Memberships::of(labels);
    detail::diffuse(staged.problem.graph, 10, 3, 0, memberships, staged.context);
    CHECK(memberships.label(middle) == 0);
    CHECK(memberships.label(corner) == 2);
}

}  // namespace memberships_test
