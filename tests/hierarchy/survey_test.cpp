#include <eigencluster/hierarchy/survey.hpp>

#include "support/catch.hpp"
#include "support/stages.hpp"

namespace survey_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A border holds the edges between its leaves, and what each of them lists", "[hierarchy]") {
    const Staged staged(Random(GENERATE(1, 2)).normal_matrix(200, 3), 30);
    const Eigen::MatrixXd distances = all_distances(staged.points->as_double()), in = staged.indicators();
    Eigen::MatrixXd listed = Eigen::MatrixXd::Zero(200, 200);
    for (Index i = 0; i < 200; ++i) {
        const std::vector<int> order = nearest(distances.col(i), 25);
        for (std::size_t rank = 0; rank < 24; ++rank)
            listed(i, order[rank + 1]) = std::exp(-double(rank) / 8);
    }
    const Eigen::MatrixXd linked = ((listed + listed.transpose()).array() > 0).cast<double>();
    const detail::Evidence evidence = staged.survey();
    for (const detail::Border& border : evidence.borders) {
        const auto from = in.col(border.from), to = in.col(border.to);
        CHECK(border.edges == from.dot(linked * to));
        CHECK_THAT(border.listed, WithinAbs(from.dot(listed * to), 1e-3));
        CHECK_THAT(border.listed_back, WithinAbs(to.dot(listed * from), 1e-3));
    }
    CHECK(evidence.setting.whole.points == 200);
    CHECK_THAT(evidence.setting.whole.mass, WithinRel(staged.problem.mass.sum(), 1e-5));
}

TEST_CASE("The growth of distance with rank gives the dimension", "[hierarchy]") {
    const int columns = GENERATE(1, 2, 3);
    const Staged staged(Random(1).uniform_matrix(5000, columns));
    const detail::Side whole = staged.survey().setting.whole;
    CHECK_THAT(whole.mean(whole.first_growth), WithinRel(1.0 / columns, 0.1));
    CHECK_THAT(whole.mean(whole.later_growth), WithinRel(1.0 / columns, 0.1));
}

}  // namespace survey_test
