#include <eigencluster/spectrum/lanczos.hpp>

#include "support/catch.hpp"

namespace lanczos_test {

using namespace eigencluster;
using namespace eigencluster::detail;

TEST_CASE("The last eigenvalue that is asked may be the first of a crowd", "[spectrum]") {
    const double step = GENERATE(1e-3, 1e-5);
    CAPTURE(step);
    Eigen::VectorXd values = Eigen::VectorXd::LinSpaced(300, 0, 2);
    values.segment(3, 10).setLinSpaced(values[3], values[3] * (1 + 9 * step));
    const Normalized problem{decltype(Normalized::matrix)(values.asDiagonal()),
                             Eigen::VectorXd::Unit(values.size(), 0), 1};
    const auto falling = [&](const Eigen::VectorXd& x) -> Eigen::VectorXd {
        return 2 * x - problem.matrix * x;
    };
    const auto pairs = Lanczos(problem, falling, Context()).least(4, 25);
    REQUIRE(pairs);
    CHECK((pairs->values - values.head(4)).norm() < 1e-12);
}

}  // namespace lanczos_test
