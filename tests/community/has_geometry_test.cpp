#include <eigencluster/community/has_geometry.hpp>

#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/networks.hpp"

namespace has_geometry_test {

using namespace eigencluster;
using namespace support;

bool has_geometry(const Eigen::MatrixXd& weights) {
    return detail::has_geometry(affinity_from(weights).links);
}

TEST_CASE("Kernel matrices and neighbor graphs have geometry", "[community]") {
    const int columns = GENERATE(2, 3, 20);
    CAPTURE(columns);
    Random random(1);
    const Eigen::ArrayXXd distances = all_distances(three_blobs(random, 100, columns, 8).points);
    Eigen::MatrixXd listed = Eigen::MatrixXd::Zero(300, 300);
    for (Index i = 0; i < 300; ++i) {
        for (const int j : nearest(distances.col(i), 11)) listed(i, j) = 1;
    }
    const Eigen::ArrayXXd kernel = (-distances.square() / columns).exp();
    CHECK(has_geometry(listed));
    CHECK(has_geometry(listed.cwiseMax(listed.transpose())));
    CHECK(has_geometry(listed.array() * kernel));
    CHECK(has_geometry(kernel));
    CHECK(has_geometry((kernel > 1e-2).select(kernel, 0)));
}

TEST_CASE("Paths, lattices and graphs of a radius have geometry", "[community]") {
    for (const auto& [side, columns] : {std::pair{200, 1}, std::pair{20, 2}, std::pair{7, 3}})
        CHECK(has_geometry((all_distances(lattice(side, columns)).array() == 1).cast<double>()));
    Random random(1);
    CHECK(has_geometry((all_distances(moons(random, 200).points).array() < 0.3).cast<double>()));
}

TEST_CASE("Random graphs, with communities or without, and cliques have none", "[community]") {
    Random random(GENERATE(1, 2, 3));
    CHECK_FALSE(has_geometry(planted(random, {500}, 4, 0).matrix()));
    CHECK_FALSE(has_geometry(planted(random, even(4, 100), 10, 1, 2).matrix()));
    CHECK_FALSE(has_geometry(planted(random, even(12, 10), 14, 4).matrix()));
    CHECK_FALSE(has_geometry(ring_of_cliques(20, 10).matrix()));
}

}  // namespace has_geometry_test
