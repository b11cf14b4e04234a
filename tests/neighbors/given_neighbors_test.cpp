#include <limits>

#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/fits.hpp"

namespace given_neighbors_test {

using namespace eigencluster;
using namespace support;

/// As an index gives them: each point first in its own list.
struct Lists {
    Eigen::MatrixXi indices;
    Eigen::MatrixXd distances;

    Lists(const Eigen::MatrixXd& points, int width)
        : indices(points.rows(), width), distances(points.rows(), width) {
        const Eigen::MatrixXd all = all_distances(points);
        for (Index i = 0; i < points.rows(); ++i) {
            Index slot = 0;
            for (const int j : nearest(all.col(i), width)) {
                indices(i, slot) = j;
                distances(i, slot++) = all(j, i);
            }
        }
    }

    Eigen::SparseMatrix<double> matrix() const {
        Eigen::SparseMatrix<double> sparse(indices.rows(), indices.rows());
        for (Index i = 0; i < indices.rows(); ++i) {
            for (Index slot = 0; slot < indices.cols(); ++slot)
                sparse.insert(i, indices(i, slot)) = distances(i, slot);
        }
        return sparse;
    }

    Result fit(std::optional<int> count = {}) const {
        return asking(count).fit_neighbors(indices, distances);
    }
};

TEST_CASE("A distance matrix gives the clusters of its points, in any unit", "[neighbors]") {
    const int columns = GENERATE(2, 20);
    const double unit = GENERATE(1e-100, 1.0, 1e100);
    CAPTURE(columns, unit);
    Random random(1);
    const Groups groups = columns == 2 ? moons(random, 200) : three_blobs(random, 100, columns);
    const Result result = asking({}).fit_distances(Eigen::MatrixXd(unit * all_distances(groups.points)));
    CHECK(same_partition(result.labels, fit(groups.points).labels));
    check_finds(result.with_clusters(groups.count), groups);
    check_well_formed(result);
}

TEST_CASE("A distance matrix tells which separate groups are nearest", "[neighbors]") {
    Random random(1);
    const Groups groups = blobs(random, Eigen::MatrixXd{{0, 0}, {300, 0}, {20, 0}, {320, 0}}, {60});
    const Eigen::VectorXi sides = (groups.points.col(0).array() > 150).cast<int>();
    CHECK(same_partition(asking(2).fit_distances(all_distances(groups.points)).labels, sides));
}

TEST_CASE("Rows at distance zero are one point", "[neighbors]") {
    const Eigen::MatrixXd distinct = Random(1).normal_matrix(20, 2),
                          distances = all_distances(stacked(distinct, distinct));
    const Result result = asking(20).fit_distances(distances);
    CHECK((result.labels.head(20) == result.labels.tail(20)));
    CHECK_REFUSED(asking(21).fit_distances(distances), "only 20");
    CHECK(asking({}).fit_distances(Eigen::MatrixXd(Eigen::MatrixXd::Zero(5, 5))).count == 1);
}

TEST_CASE("A bad distance matrix is refused", "[neighbors]") {
    Eigen::MatrixXd distances = all_distances(lattice(3, 2));
    CHECK_REFUSED(asking({}).fit_distances(distances).predict(distances), "predict needs a fit to points");
    CHECK_REFUSED(asking({}).fit_distances(lattice(3, 2)), "must be square, but this is 9 by 2");
    distances(5, 1) = GENERATE(-1.0, std::numeric_limits<double>::quiet_NaN());
    CHECK_REFUSED(asking({}).fit_distances(distances), "row 5, column 1");
}

TEST_CASE("Neighbor lists give the clusters of their points, in any order", "[neighbors]") {
    const int columns = GENERATE(2, 20), width = GENERATE(12, 30);
    CAPTURE(columns, width);
    Random random(1);
    const Groups groups = three_blobs(random, 120, columns);
    Lists lists(groups.points, width);
    const Result result = lists.fit();
    check_finds(result, groups);
    check_well_formed(result);
    lists.indices.rowwise().reverseInPlace();
    lists.distances.rowwise().reverseInPlace();
    CHECK(identical(lists.fit(), result));
}

TEST_CASE("Neighbor lists may have holes, or be empty", "[neighbors]") {
    Random random(1);
    const Groups groups = three_blobs(random, 120);
    Lists lists(groups.points, 20);
    for (Index i = 0; i < groups.size(); ++i) {
        const int missing = random.integer(0, 8);
        lists.indices.row(i).tail(missing).setConstant(-1);
        lists.distances.row(i).tail(missing).setConstant(std::numeric_limits<double>::infinity());
    }
    check_finds(lists.fit(), groups);
    lists.indices.setConstant(-1);
    check_well_formed(lists.fit(2));
}

TEST_CASE("Similarities are not taken for distances", "[neighbors]") {
    const int columns = GENERATE(3, 60), each = GENERATE(10, 150);
    CAPTURE(columns, each);
    Random random(2);
    const Eigen::MatrixXd points = three_blobs(random, each, columns).points;
    Lists lists(points, 15);
    Eigen::MatrixXd all = all_distances(points);
    const auto similar = [](const Eigen::MatrixXd& d) -> Eigen::MatrixXd { return 1 / (1 + d.array()); };
    CHECK_REFUSED(asking({}).fit_distances(similar(all)), "look like similarities");
    CHECK_REFUSED(asking({}).fit_neighbors(lists.indices, similar(lists.distances)), "similarities");
    if (each > 10) {
        CHECK_REFUSED(
            asking({}).fit_neighbors(lists.indices.rightCols(14), similar(lists.distances.rightCols(14))),
            "similarities");
    }

    // A diagonal that is only masked is no sign of them.
    all.diagonal().setConstant(1e9);
    lists.distances.col(0).setConstant(1e9);
    CHECK(asking(3).fit_distances(all).count == 3);
    CHECK(lists.fit(3).count == 3);
    lists.distances = similar(Lists(points, 15).distances);
    CHECK_REFUSED(asking({}).fit_distances(lists.matrix()), "similarities");
}

TEST_CASE("Bad neighbor lists are refused", "[neighbors]") {
    Lists lists(lattice(3, 2), 4);
    CHECK_REFUSED(asking({}).fit_neighbors(lists.indices, lattice(3, 2)),
                  "are 9 by 4, but their distances are 9 by 2");
    lists.distances(7, 2) = -1;
    CHECK_REFUSED(lists.fit(), "distance in row 7, column 2");
    lists.indices(3, 1) = GENERATE(-2, 9);
    CHECK_REFUSED(lists.fit(), "neighbor in row 3, column 1");
}

TEST_CASE("A sparse distance matrix is its rows' lists, and a stored zero a repeated point", "[neighbors]") {
    Random random(1);
    Groups groups = moons(random, 200);
    groups.points.row(1) = groups.points.row(0);
    groups.labels[1] = groups.labels[0];
    const Lists lists(groups.points, 16);
    const Eigen::SparseMatrix<double> sparse = lists.matrix();
    const Result result = asking({}).fit_distances(sparse);
    check_finds(result, groups);
    CHECK(same_partition(result.labels, lists.fit().labels));
    CHECK(result.tree().leaf[0] == result.tree().leaf[1]);
    CHECK(identical(asking({}).fit_distances(Eigen::SparseMatrix<double, Eigen::RowMajor>(sparse)), result));
    CHECK_REFUSED(asking({}).fit_distances(Eigen::MatrixXd(sparse)), "cannot be repeated points");
}

TEST_CASE("Sparse distances may be those within a radius, one triangle, or none", "[neighbors]") {
    Random random(1);
    const Groups groups = three_blobs(random, 100, 2, 20);
    const Eigen::MatrixXd all = all_distances(groups.points), within = (all.array() < 3).select(all, 0);
    const Eigen::SparseMatrix<double> sparse = within.sparseView(),
                                      lower = sparse.triangularView<Eigen::Lower>();
    check_finds(asking({}).fit_distances(sparse), groups);
    check_finds(asking({}).fit_distances(lower), groups);
    check_well_formed(asking({}).fit_distances(Eigen::SparseMatrix<double>(4, 4)));
    CHECK(asking({}).fit_distances(Eigen::SparseMatrix<double>()).count == 0);

    Eigen::SparseMatrix<double> bad = sparse;
    bad.coeffRef(7, 250) = -1;
    CHECK_REFUSED(asking({}).fit_distances(bad), "row 7, column 250");
    CHECK_REFUSED(asking({}).fit_distances(Eigen::SparseMatrix<double>(3, 4)), "must be square");
}

}  // namespace given_neighbors_test
