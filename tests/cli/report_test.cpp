#include <cmath>
#include <set>

#include "report/layout.hpp"
#include "report/principal_axes.hpp"
#include "report/sample.hpp"
#include "report/tree_top.hpp"
#include "support/catch.hpp"

namespace eigencluster::report {
namespace {

Rows falling_from(int first, Index count) {
    Rows rows(count);
    for (int& row : rows) row = first--;
    return rows;
}

TEST_CASE("labelings give back each that was added") {
    const Eigen::VectorXi first{{0, 0, 1, 1, -1}}, second{{1, 0, 0, 0, 0}};
    Labelings labelings(5);
    labelings.add(first);
    labelings.add(second);
    CHECK(labelings.labels[0].size() == 4);
    const Labelings reversed = labelings.of(falling_from(4, 5));
    for (int row = 0; row < 5; ++row) {
        CHECK(reversed.labels[0][reversed.atom[4 - row]] == first[row]);
        CHECK(reversed.labels[1][reversed.atom[4 - row]] == second[row]);
    }
}

TEST_CASE("the sample starts with the tiny clusters of every count, and holds the outliers") {
    constexpr int size = 200'000;
    Labelings labelings(size);
    for (const int row : {77, 123'456}) labelings.add(Eigen::VectorXi::Unit(size, row));
    const auto rows =
        sample_rows(detail::iota(size), labelings, Buffer<int>(1, 5), falling_from(9, 3), {100, 50, 2});
    const std::set<int> all(rows.begin(), rows.end()), front(rows.begin(), rows.begin() + 3);
    CHECK(static_cast<Index>(all.size()) == rows.size());
    CHECK(front == std::set<int>{5, 77, 123'456});
    CHECK(all.count(9) + all.count(8) == 2);
    CHECK(all.count(7) == 0);

    labelings.add(Eigen::VectorXi::LinSpaced(size, 0, size - 1));
    CHECK(sample_rows(detail::iota(size), labelings, {}, {}, {100, 50, 0}).size() <= 150);
}

TEST_CASE("the top of a tree keeps each branch in one piece") {
    // ((0, 3), (1, (2, 4)))
    const Tree tree{
        Eigen::Matrix<double, Eigen::Dynamic, 4>{{2, 4, 1, 2}, {0, 3, 2, 2}, {1, 5, 3, 3}, {6, 7, 4, 5}},
        Eigen::VectorXd(), Eigen::VectorXd{{0.1, 0.2, 0.6, 0.9}}, Eigen::VectorXi{{0, 1, 2, 3, 4, -1}}};
    const TreeTop top = top_of(tree, 3);
    CHECK(top.position == Eigen::VectorXi{{3, 2, 0, 4, 1, -1}});
    CHECK(top.branch.head(5) == Eigen::VectorXi{{2, 1, 0, 2, 0}});
    CHECK(top.splits.dump() ==
          R"([{"at":2,"from":0,"probability":0.9,"to":3},{"at":1,"from":0,"probability":0.6,"to":2}])");
}

TEST_CASE("a node keeps its closest others, in whatever order they come") {
    Closest links(40);
    for (int step = 1; step < 80; ++step) links.offer(0, step * 17 % 40, -(step * 17 % 40));
    CHECK(std::vector<int>(links[0].begin(), links[0].end()) ==
          std::vector<int>{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
    CHECK(links[39][0] == 0);
}

TEST_CASE("principal axes come in the order of their spread") {
    // The corners of a 10 x 2 rectangle, along (0.6, 0.8, 0) and (0, 0, 1).
    const Eigen::ArrayXXd axes =
        principal_axes(RowMatrix<float>{{0, 0, 0}, {6, 8, 0}, {0, 0, 2}, {6, 8, 2}}, 3).cwiseAbs();
    CHECK((axes.col(0) - 5).abs().maxCoeff() < 1e-9);
    CHECK((axes.col(1) - 1).abs().maxCoeff() < 1e-9);
    CHECK(axes.col(2).maxCoeff() == 0);
}

}  // namespace
}  // namespace eigencluster::report
