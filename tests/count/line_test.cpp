#include <eigencluster/count/line.hpp>

#include "support/catch.hpp"
#include "support/pair.hpp"

namespace line_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("Two samples of one Gaussian in many columns do not look apart", "[count]") {
    Random random(GENERATE(1, 2, 3));
    const RowMatrix<double> points = random.normal_matrix(60, 500);
    const Buffer<int> rows = detail::iota(60);
    const detail::Sampled a(points, {&rows[0], &rows[30]}), b(points, {&rows[30], rows.data() + 60});
    const Eigen::RowVectorXd way = b.mean() - a.mean();
    CHECK(a.mean().isApprox(points.topRows(30).colwise().mean()));
    CHECK_THAT(a.places(way, 1).second,
               WithinAbs((points.topRows(30).rowwise() - a.mean()).norm() / std::sqrt(30.0), 1e-9));
    // Their means are 5.8 deviations apart.
    CHECK(way.norm() > 5);
    const Eigen::ArrayXd first = a.places(way, 1).first, second = way.norm() + b.places(way, -1).first;
    CHECK(std::abs(second.mean() - first.mean()) < 1.5);
}

TEST_CASE("In two columns Fisher's direction is the exact discriminant", "[count]") {
    Random random(1);
    const Eigen::Matrix2d shear{{3, 2}, {0, 1}};
    const detail::Cloud a(random.normal_matrix(200, 2) * shear),
        b(moved(random.normal_matrix(200, 2) * shear, 5));
    Eigen::Matrix2d pooled =
        a.offsets.transpose().lazyProduct(a.offsets) + b.offsets.transpose().lazyProduct(b.offsets);
    pooled.diagonal().array() += pooled.trace() / 200;
    const Eigen::Vector2d exact = pooled.inverse() * (b.mean - a.mean).transpose();
    CHECK(detail::fisher_direction(a, b).isApprox(exact.normalized(), 1e-6));
}

TEST_CASE("Fisher's line sees the valley between long, parallel clusters", "[count]") {
    Random random(1);
    Groups groups = blobs(random, Eigen::MatrixXd{{0, 0}, {1, 7}}, {400});
    groups.points.col(0) *= 8;
    const detail::Lines lines = detail::lines_of(TwoSides(groups).pair()).value();
    CHECK(lines.means.broad.log_ratio < 0.2);
    CHECK(lines.fisher.broad.log_ratio > 1);
}

}  // namespace line_test
