#include <eigencluster/neighbors/cell_search.hpp>
#include <eigencluster/neighbors/probe_search.hpp>

#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/fits.hpp"

namespace probe_search_test {

using namespace eigencluster;
using namespace eigencluster::detail;
using namespace support;

TEST_CASE("Approximate neighbors have their true distances, and are hardly farther than the nearest",
          "[neighbors]") {
    const int centers = GENERATE(1, 40);
    CAPTURE(centers);
    Random random(1);
    const RowMatrix<float> points =
        blobs(random, random.normal_matrix(centers, 24, 1.5), {6000 / centers}).points.cast<float>();
    const Context context;
    const RowMatrix<double> keys = search_roughly(points, 16, context);
    double found = 0, least = 0, error = 0;
    for (Index i = 0; i < points.rows(); i += 50) {
        Eigen::VectorXd squared = (points.rowwise() - points.row(i)).rowwise().squaredNorm().cast<double>();
        squared[i] = 1e30;
        for (const int j : nearest(squared, 16)) least += std::sqrt(squared[j]);
        for (const double key : keys.row(i)) {
            found += std::sqrt(key);
            error = std::max(error, std::abs(key / squared[Key::index(key)] - 1));
        }
        CHECK(std::adjacent_find(keys.row(i).begin(), keys.row(i).end(), std::greater_equal<>()) ==
              keys.row(i).end());
    }
    CHECK(error < 1e-5);
    CHECK(found < 1.06 * least);

    const RowMatrix<double> own = ProbeSearch(points, context).search_others(points.topRows(500), 1, context);
    CHECK(own.unaryExpr(&Key::index) == Eigen::VectorXi::LinSpaced(500, 0, 499));
}

TEST_CASE("No cell swallows a lump of many dimensions", "[neighbors]") {
    Random random(GENERATE(1, 2));
    RowMatrix<float> points = random.normal_matrix(12'000, 192).cast<float>();
    points.topRows(6000) *= 2;
    const Context context;
    const ProbeCells cells(points, context);
    const Buckets members = cells.members_by(nearest_centers(cells.centers, points, 1, context));
    Index pairs = 0;
    for (int cell = 0; cell < members.count(); ++cell) pairs += members[cell].size() * members[cell].size();
    CHECK(pairs / points.rows() < 5 * cells.cell_size);
}

TEST_CASE("A query whose cells hold too few points scans them all", "[neighbors]") {
    const RowMatrix<double> points = Eigen::VectorXd::LinSpaced(6, 0, 5);
    const Buckets homes({iota(6), 6});
    const RowMatrix<double> keys =
        probe(points, homes, points, nearest_centers(points, points, 2, Context()), 100, 3, Context());
    CHECK(keys.row(0).unaryExpr(&Key::index) == Eigen::RowVector3i(1, 2, 3));
}

TEST_CASE("Among many centers, nearly every query finds its nearest", "[neighbors]") {
    Random random(1);
    const RowMatrix<double> regions = random.normal_matrix(30, 12, 2),
                            centers = blobs(random, regions, {70}).points,
                            queries = blobs(random, regions, {10}).points;
    const Context context;
    const auto found = near_centers(centers, queries, 1, context),
               exact = nearest_centers(centers, queries, 1, context);
    CHECK((found.array() == exact.array()).count() >= 297);
}

TEST_CASE("In many columns, the points within a gap are united exactly", "[neighbors]") {
    Random random(GENERATE(1, 2));
    const RowMatrix<double> points = blobs(random, random.normal_matrix(5, 12, 2), {160}).points;
    const double gap = GENERATE(2.2, 3.0, 9.0);
    UnionFind sets(points.rows());
    CellSearch(points, Context()).unite_within(gap, sets, Context());
    const Eigen::VectorXi expected = chained(all_distances(points), gap);
    CHECK(sets.partition().group == by_key(points.rows(), [&](int i) { return expected[i]; }).group);
}

TEST_CASE("Large data in many columns keeps its count, and its prediction", "[neighbors][large]") {
    const int centers = GENERATE(1, 12);
    CAPTURE(centers);
    Random random(1);
    const support::Groups groups = blobs(random, random.normal_matrix(centers, 40, 1.2), {60'000 / centers});
    const Result result = asking({}).fit(groups.points.cast<float>());
    check_finds(result, groups);
    CHECK(result.predict(groups.points.cast<float>()).labels == result.labels);
    CHECK(asking({}).fit(groups.points.cast<float>().colwise().reverse()).sizes == result.sizes);
}

TEST_CASE("The sampled density in many columns follows the true one", "[neighbors][large]") {
    const Eigen::MatrixXd points = Random(1).normal_matrix(8000, 10);
    const Eigen::ArrayXd found = estimate_density(points).array().log(),
                         truth = -points.rowwise().squaredNorm().array() / 2;
    const auto centered = [](const Eigen::ArrayXd& values) -> Eigen::VectorXd {
        return (values - values.mean()).matrix().normalized();
    };
    CHECK(centered(found).dot(centered(truth)) > 0.9);
}

}  // namespace probe_search_test
