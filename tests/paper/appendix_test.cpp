// The library's numbers against the formulas of Berry and Sauer's paper.

#include <eigencluster/eigencluster.hpp>

#include "dense_reference.hpp"
#include "support/catch.hpp"
#include "support/paper_data.hpp"
#include "support/scores.hpp"

namespace paper {
namespace {

/// Neither dimension is 2, where alpha would be 0, and neither set is of unit size.
Eigen::MatrixXd appendix_points(int seed, int dimension) {
    if (dimension == 1) return 3 * uneven_circle(seed, 300);
    return support::Random(seed).uniform_matrix(300, dimension, 10, 15);
}

double relative_error(const Eigen::MatrixXd& found, const Eigen::MatrixXd& exact) {
    return (found - exact).cwiseAbs().maxCoeff<Eigen::PropagateNaN>() / exact.cwiseAbs().maxCoeff();
}

/// The library's first stages on all pairs, and the way back from its order of points to the rows.
struct Stages {
    eigencluster::Context context;
    eigencluster::Points points;
    eigencluster::Neighbors<double> neighbors;
    eigencluster::Density<double> density;

    Stages(const Eigen::MatrixXd& rows, const eigencluster::Options& options)
        : context(options),
          points(eigencluster::make_points(rows, context)),
          neighbors(eigencluster::find_neighbors<double>(points, context)),
          density(eigencluster::bootstrap(points, neighbors, context)) {}

    Eigen::MatrixXd weights(const eigencluster::Graph<double>& graph) const {
        Eigen::MatrixXd w = Eigen::MatrixXd::Zero(graph.size(), graph.size());
        for (Index i = 0; i < graph.size(); ++i) {
            w(i, i) = graph.self[i];
            for (Index e = graph.edges->start[i]; e < graph.edges->start[i + 1]; ++e)
                w(i, graph.edges->target[e]) += graph.weight[e];
        }
        const std::vector<int> order(points.of_row.begin(), points.of_row.end());
        return w(order, order);
    }
};

/// Compares the whole spectrum, and the few least values, which another solver finds.
template <class Clusterer>
void check_eigenvalues(const Eigen::MatrixXd& points, const Clusterer& method, const Eigen::VectorXd& exact) {
    CHECK(relative_error(eigencluster::eigenmap(points, points.rows(), method).values, exact) < 1e-8);
    CHECK((eigencluster::eigenmap(points, 8, method).values - exact.head(8)).norm() <
          1e-8 * exact.maxCoeff());
}

/// `similar` is a symmetric matrix with the eigenvalues of `matrix`.
template <class Laplacian>
void check_classic(const Eigen::MatrixXd& points, double epsilon, const Laplacian& laplacian,
                   const Eigen::MatrixXd& matrix, const Eigen::MatrixXd& similar) {
    const auto method = on_all_pairs(
        eigencluster::SpectralClusterer<eigencluster::FixedBandwidth<>, Laplacian>{{epsilon}, laplacian});
    const Eigen::VectorXd exact = dense::eigenvalues(similar);
    check_eigenvalues(points, method, exact);
    const eigencluster::Spectrum least = eigencluster::eigenmap(points, 8, method);
    for (Index j = 0; j < 8; ++j) {
        const Eigen::VectorXd v = least.vectors.col(j) / least.vectors.col(j).norm();
        CHECK((matrix * v - least.values[j] * v).norm() < 1e-8 * exact.maxCoeff());
    }
}

}  // namespace

TEST_CASE("the density, weights and eigenvalues are those of Appendix A", "[paper][large]") {
    const int seed = GENERATE(range(1, 6)), dimension = GENERATE(1, 3);
    const bool published = GENERATE(true, false);
    CAPTURE(seed, dimension, published);
    const Eigen::MatrixXd points = appendix_points(seed, dimension),
                          squared = dense::squared_distances(points);
    auto method = on_all_pairs(eigencluster::berry_sauer(0.05));
    if (!published) {
        method.options.density_neighbors = 13;
        method.kernel.beta = -0.4;
        method.laplacian.alpha = 0.7;
    }
    const Stages stages(points, method.options);
    const double d = stages.density.dimension;

    const Eigen::VectorXd rho = dense::ad_hoc_bandwidth(squared, published ? 8 : 13),
                          q = dense::density(squared, rho, stages.density.delta, d);
    CHECK(relative_error(eigencluster::estimate_density(points, method.options), q) < 1e-8);

    const dense::Laplacian exact =
        dense::laplacian(squared, q, d, 0.05, published ? 0.5 - d / 4 : 0.7, published ? -0.5 : -0.4);
    const auto graph = method.kernel(stages.neighbors, stages.density, stages.context);
    CHECK(relative_error(stages.weights(graph), exact.w) < 1e-8);
    // The weights and the mass may share a factor, which changes no eigenpair.
    const Eigen::MatrixXd w_alpha = stages.weights(method.laplacian(graph, stages.context).graph);
    CHECK(relative_error(w_alpha / w_alpha.sum(), exact.w_alpha / exact.w_alpha.sum()) < 1e-8);
    check_eigenvalues(points, method, dense::eigenvalues(-exact.s));
}

TEST_CASE("the histogram finds the d and delta of Appendix A's sweep", "[paper][large]") {
    const int seed = GENERATE(range(1, 6));
    CAPTURE(seed);
    const Eigen::MatrixXd points = appendix_points(seed, 1 + seed % 3),
                          squared = dense::squared_distances(points);
    const auto [d, delta] = dense::dimension_and_delta(squared, dense::ad_hoc_bandwidth(squared, 8));
    const eigencluster::Options options = eigencluster::berry_sauer().options;
    CHECK_THAT(eigencluster::estimate_dimension(points, options), WithinRel(d, 1e-3));
    // Within one step of the sweep.
    CHECK(std::abs(std::log2(Stages(points, options).density.delta / delta)) < 0.11);
}

TEST_CASE("the four classic Laplacians have the eigenpairs of their dense matrices", "[paper][large]") {
    const int seed = GENERATE(range(1, 6));
    CAPTURE(seed);
    constexpr double epsilon = 0.4;
    const Eigen::MatrixXd points = appendix_points(seed, 3),
                          w = dense::kernel(dense::squared_distances(points),
                                            Eigen::VectorXd::Constant(300, epsilon));
    check_classic(points, epsilon, eigencluster::Unnormalized{}, dense::unnormalized(w),
                  dense::unnormalized(w));
    check_classic(points, epsilon, eigencluster::Symmetric{}, dense::symmetric(w), dense::symmetric(w));
    check_classic(points, epsilon, eigencluster::RandomWalk{}, dense::random_walk(w), dense::symmetric(w));
    for (const double alpha : {0.5, 1.0}) {
        CAPTURE(alpha);
        const Eigen::MatrixXd w_alpha = dense::scaled(w, w.rowwise().sum().array().pow(-alpha));
        check_classic(points, epsilon, eigencluster::DiffusionMaps{alpha}, dense::random_walk(w_alpha),
                      dense::symmetric(w_alpha));
    }
}

TEST_CASE("Theorem 3.1 gives the circle's eigenvalues where the random walk does not", "[paper][large]") {
    const int seed = GENERATE(range(1, 6));
    const Eigen::VectorXd values = circle_eigenvalues(seed, eigencluster::berry_sauer(0.02)),
                          walk = circle_eigenvalues(seed, fixed_bandwidth(0.05)) / (0.05 * 0.05);
    CAPTURE(seed, values, walk);
    CHECK_THAT(values[0], WithinAbs(0, 1e-8));
    CHECK(circle_error(values) < 0.1);
    CHECK(circle_error(walk) > 0.25);
}

TEST_CASE("LU unmixing undoes a random mixing of indicators", "[paper]") {
    const int seed = GENERATE(range(1, 6));
    const double condition = GENERATE(1.0, 1e2, 1e4, 1e6);
    CAPTURE(seed, condition);
    support::Random random(seed);
    std::vector<int> clusters;
    for (const int size : {1, 3, 30, 300, 1000})
        clusters.insert(clusters.end(), static_cast<std::size_t>(size),
                        clusters.empty() ? 0 : clusters.back() + 1);
    random.shuffle(clusters);
    const Eigen::VectorXi truth = Eigen::Map<Eigen::VectorXi>(clusters.data(), 1334);

    const Eigen::MatrixXd left = orthonormal(random, 5, 5), right = orthonormal(random, 5, 5);
    const Eigen::VectorXd singular = Eigen::pow(condition, Eigen::ArrayXd::LinSpaced(5, 0, -1));
    const Eigen::MatrixXd mixing = left * singular.asDiagonal() * right;
    // Rounding that differs from row to row, as a solver's does. Equal rows would unmix without any error.
    const Eigen::MatrixXd mixed = mixing(clusters, Eigen::seqN(0, 5)) + random.normal_matrix(1334, 5, 1e-16);

    const eigencluster::Unmixing found = eigencluster::berry_sauer().unmixer(
        {Eigen::VectorXd::Zero(5), mixed, Eigen::VectorXd::Ones(1334)}, eigencluster::Context());
    REQUIRE(support::same_partition(found.labels, truth));
    Eigen::MatrixXd indicators = Eigen::MatrixXd::Zero(1334, 5);
    for (Index i = 0; i < 1334; ++i) indicators(i, found.labels[i]) = 1;
    CHECK(relative_error(found.indicators, indicators) < 1e-8);
}

}  // namespace paper
