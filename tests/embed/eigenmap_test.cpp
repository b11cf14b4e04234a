#include <eigencluster/embed/eigenmap.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace eigenmap_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("The eigenmap keeps the links, nearest first, and draws each cluster together", "[embed]") {
    Random random(GENERATE(1, 2));
    const Groups groups = three_blobs(random, 100, 30, 8);
    const Staged staged(groups.points);
    const detail::Eigenmap eigenmap = detail::embed(staged.geometry, staged.density, staged.context);
    const Edges<float>&before = *staged.neighbors.edges, &after = *eigenmap.neighbors.edges;
    CHECK(
        ((on_edges(before, before.length).array() > 0) == (on_edges(after, after.length).array() > 0)).all());
    for (Index i = 0; i < after.size(); ++i)
        CHECK(
            std::is_sorted(after.length.begin() + after.start[i], after.length.begin() + after.start[i + 1]));
    const Eigen::MatrixXd distances = all_distances(eigenmap.coordinates.cast<double>());
    CHECK(adjusted_rand_index(chained(distances, 0.9), staged.per_point(groups.labels)) > 0.98);
}

}  // namespace eigenmap_test
