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

TEST_CASE("Eigenpairs from a coarse graph are near those of the graph itself", "[embed]") {
    Random random(1);
    const Staged staged(three_blobs(random, 1000, 8, 4).points);
    const Graph<float>& graph = staged.problem.graph;
    detail::Coarsening coarsening(staged.problem, {}, staged.context);
    coarsening.shrink(600, staged.context);
    const detail::BlockIteration iteration(graph, staged.context);
    const auto direct = iteration.least(3);
    const auto lifted =
        iteration.least(3, coarsening.level.problem().graph, coarsening.groups(graph.size(), staged.context));
    CHECK((lifted.values - direct.values).cwiseAbs().maxCoeff() < 0.1 * direct.values[2]);
    // Both are orthonormal under the same degrees, and span the same space.
    Eigen::VectorXd degree(graph.size());
    for (Index i = 0; i < graph.size(); ++i) degree[i] = graph.row_sum(i) - graph.self[i];
    CHECK(
        (direct.vectors.transpose() * degree.asDiagonal()).eval().lazyProduct(lifted.vectors).squaredNorm() >
        2.9);
}

}  // namespace eigenmap_test
