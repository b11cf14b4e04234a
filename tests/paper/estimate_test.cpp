// The estimates against closed forms. Above 5,000 points the density's sums are sampled.

#include <eigencluster/eigencluster.hpp>

#include "support/catch.hpp"
#include "support/paper_data.hpp"

namespace paper {

TEST_CASE("estimate_dimension finds that of a sphere", "[paper][large]") {
    const int seed = GENERATE(range(1, 6)), size = GENERATE(1000, 8000), dimension = GENERATE(1, 2, 3);
    CAPTURE(seed, size, dimension);
    CHECK_THAT(eigencluster::estimate_dimension(sphere(seed, size, dimension)), WithinAbs(dimension, 0.25));
}

TEST_CASE("estimate_dimension does not count the columns", "[paper]") {
    const int seed = GENERATE(range(1, 6));
    CAPTURE(seed);
    support::Random random(-seed);
    const Eigen::MatrixXd points = sphere(seed, 400, 2) * orthonormal(random, 30, 3).transpose();
    CHECK_THAT(eigencluster::estimate_dimension(points), WithinAbs(2, 0.25));
}

TEST_CASE("estimate_density follows an uneven density on a circle", "[paper][large]") {
    const int seed = GENERATE(range(1, 6)), size = GENERATE(500, 8000);
    CAPTURE(seed, size);
    constexpr double radius = 40;
    const Eigen::MatrixXd circle = uneven_circle(seed, size);
    const Eigen::ArrayXd exact = (1 + circle.col(0).array() / 2) / (2 * pi * radius);
    eigencluster::Options options;
    options.dimension = 1;
    const Eigen::ArrayXd ratio = eigencluster::estimate_density(radius * circle, options).array() / exact;
    CHECK((ratio / ratio.mean() - 1).abs().mean() < 0.05);
    // Chords are shorter than arcs, so on a circle the kernel's sum is too high by the factor
    // sqrt(2 pi x) exp(-x) I_0(x), with x = radius^2 / (2 bandwidth^2). That is at most 1.175.
    CHECK(ratio.mean() > 1);
    CHECK(ratio.mean() < 1.175);
}

TEST_CASE("estimate_density is one over the area of a sphere", "[paper][large]") {
    const int seed = GENERATE(range(1, 6)), size = GENERATE(1000, 8000);
    CAPTURE(seed, size);
    constexpr double radius = 0.01;
    eigencluster::Options options;
    options.dimension = 2;
    const Eigen::VectorXd density = eigencluster::estimate_density(radius * sphere(seed, size, 2), options);
    CHECK_THAT(density.mean() * 4 * pi * radius * radius, WithinAbs(1, 0.1));
}

}  // namespace paper
