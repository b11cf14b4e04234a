#include <eigencluster/coarsen/level.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace level_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A coarse level sums the weights, edges and masses of its members", "[hierarchy]") {
    const Staged staged(Random(GENERATE(1, 2)).normal_matrix(200, 2), 30);
    const Problem<float>&fine = staged.problem, &coarse = staged.coarsening.level.problem();
    const Eigen::MatrixXd in = staged.indicators(), weights = on_edges(*fine.graph.edges, fine.graph.weight);
    const Eigen::MatrixXd lengths = on_edges(*fine.graph.edges, fine.graph.edges->length);
    Eigen::MatrixXd summed = in.transpose().lazyProduct(weights.lazyProduct(in).eval());
    const Eigen::VectorXd own = fine.graph.self.array().cast<double>();
    summed.diagonal() += in.transpose() * own;
    Eigen::MatrixXd found = on_edges(*coarse.graph.edges, coarse.graph.weight);
    found.diagonal() = coarse.graph.self.array().cast<double>();
    CHECK(found.isApprox(summed, 1e-5));
    CHECK(coarse.mass.isApprox(in.transpose() * fine.mass));

    for (int node = 0; node < coarse.size(); ++node) {
        staged.coarsening.level.for_bonds(node, [&](int other, const detail::Bond& bond) {
            const Eigen::ArrayXXd across =
                (in.col(node) * in.col(other).transpose()).array() * lengths.array();
            CHECK(bond.edges == static_cast<float>((across > 0).count()));
            CHECK(bond.gap == (across > 0).select(across, 1e30).minCoeff());
        });
    }
}

}  // namespace level_test
