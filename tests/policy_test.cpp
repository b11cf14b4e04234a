#include <functional>
#include <limits>

#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/fits.hpp"
#include "support/policies.hpp"

namespace policy_test {

using namespace eigencluster;
using namespace support;

/// Three evenly filled squares without ties, which suit a fixed bandwidth as well as a variable one.
Groups squares(int side = 8) {
    Groups groups = in_a_row(lattice(side, 2), 3, 5 * side);
    groups.points += Random(1).normal_matrix(groups.size(), 2, 0.05);
    return groups;
}

template <class Scalar>
void check_graph(const Graph<Scalar>& graph) {
    const Eigen::MatrixXd weights = on_edges(*graph.edges, graph.weight);
    CHECK(weights.allFinite());
    CHECK(weights.minCoeff() >= 0);
    CHECK(((weights - weights.transpose()).array().abs() <= 1e-5 * weights.array()).all());
    CHECK((graph.self.array() > 0).all());
    CHECK((graph.bandwidth.array() > 0).all());
}

TEMPLATE_TEST_CASE("Every combination of stages keeps the contracts", "[policy]", float, double) {
    using Kernel =
        std::function<Graph<TestType>(const Neighbors<TestType>&, const Density<TestType>&, const Context&)>;
    using Laplacian = std::function<Problem<TestType>(Graph<TestType>, const Context&)>;
    const Groups groups = squares(5);
    const Context context;
    const Points points = make_points(groups.points, context);
    const std::vector<int> point_of_row(points.of_row.begin(), points.of_row.end());
    const Neighbors<TestType> neighbors = find_neighbors<TestType>(points, context);
    const Density<TestType> density = bootstrap(neighbors, 2, context);
    for (const auto& kernel : all_kernels<Kernel>()) {
        CAPTURE(kernel.name);
        const Graph<TestType> graph = kernel.policy(neighbors, density, context);
        check_graph(graph);
        for (const auto& laplacian : all_laplacians<Laplacian>()) {
            CAPTURE(laplacian.name);
            const Problem<TestType> problem = laplacian.policy(graph, context);
            check_graph(problem.graph);
            CHECK((problem.mass.array() > 0).all());
            const Spectrum spectrum = solve(problem, 3, context);
            check_eigenpairs(problem, spectrum);
            for (const auto& unmixer : all_unmixers()) {
                CAPTURE(unmixer.name);
                CHECK(same_partition(picked(unmixer.policy(spectrum, 3, context).labels, point_of_row),
                                     groups.labels));
            }
        }
    }
}

TEST_CASE("Every combination of policies finds plain clusters, and meets another count", "[policy]") {
    const Groups groups = squares();
    for (const auto& kernel : all_kernels()) {
        for (const auto& laplacian : all_laplacians()) {
            for (const auto& unmixer : all_unmixers()) {
                CAPTURE(kernel.name, laplacian.name, unmixer.name);
                const Result result =
                    AnyClusterer{kernel.policy, laplacian.policy, unmixer.policy}.fit(groups.points);
                check_finds(result, groups);
                const Result finer = result.with_clusters(5);
                CHECK(finer.count == 5);
                check_well_formed(finer);
            }
        }
    }
}

TEST_CASE("Every count rule finds plain clusters, and obeys the bounds", "[policy]") {
    const Groups groups = squares();
    const auto rule = GENERATE(from_range(all_count_rules()));
    CAPTURE(rule.name);
    SpectralClusterer<> clusterer;
    clusterer.options.count_rule = rule.policy;
    const Result result = clusterer.fit(groups.points);
    check_finds(result, groups);
    CHECK(result.candidates.at(0).count == 3);

    const auto [least, most] = GENERATE(table<int, int>({{1, 1}, {1, 2}, {4, 6}, {7, 7}}));
    clusterer.options.min_clusters = least;
    clusterer.options.max_clusters = most;
    const Result bounded = clusterer.fit(groups.points);
    check_well_formed(bounded);
    CHECK(bounded.candidates.at(0).count == bounded.count);
    for (const Candidate& candidate : bounded.candidates)
        CHECK(candidate.count == std::clamp(candidate.count, least, most));
}

TEST_CASE("The zero eigenvalues at an epsilon count the components at that distance", "[policy]") {
    const double epsilon = GENERATE(1.0, 3.0, 10.0);
    CAPTURE(epsilon);
    Groups groups;
    const Eigen::MatrixXd patch = Random(1).uniform_matrix(40, 2);
    for (const double x : {0.0, 3.0, 9.0}) groups.add(moved(patch, x));
    AnyClusterer clusterer{FixedBandwidth<Cutoff>{epsilon}};
    clusterer.options.count_rule = CountRule::zero_eigenvalues;
    const Result result = clusterer.fit(groups.points);
    const Eigen::VectorXi components = chained(all_distances(groups.points), epsilon);
    CHECK(same_partition(result.labels, components));
    CHECK((result.eigenvalues(5).array() == 0).count() == components.maxCoeff() + 1);
    for (const double other : {1.5, 4.0, 7.0}) {
        CHECK(
            same_partition(result.diagram().labels_at(other), chained(all_distances(groups.points), other)));
    }
}

struct Parabola {
    double operator()(double x) const { return std::max(0.0, 1 - x); }
};

TEST_CASE("A user's shape gives the weights", "[policy]") {
    const Groups groups = squares();
    const Context context;
    const Neighbors<double> neighbors = find_neighbors<double>(make_points(groups.points, context), context);
    const Graph<double> graph =
        FixedBandwidth<Parabola>{2.0}(neighbors, bootstrap(neighbors, 2, context), context);
    const Eigen::ArrayXd lengths = neighbors.edges->length.array() * neighbors.unit;
    CHECK((graph.weight.array() - (1 - lengths.square() / 4).max(0)).abs().maxCoeff() < 1e-12);
    check_finds(SpectralClusterer<VariableBandwidth<Parabola>>{}.fit(groups.points), groups);
}

/// Takes the plain radius as the bandwidth.
struct RadiusKernel {
    int* calls;

    Graph<float> operator()(const Neighbors<float>& neighbors, const Density<float>& density,
                            const Context& context) const {
        ++*calls;
        Buffer<float> log_rho(neighbors.size());
        log_rho.array() = density.radius.array().log();
        return make_graph(neighbors, density, Exponential{}, {}, log_rho, std::log(neighbors.unit), context);
    }
};

struct HeavyWalk {
    Problem<float> operator()(Graph<float> graph, const Context& context) const {
        Problem<float> problem = RandomWalk{}(std::move(graph), context);
        problem.mass *= 4;
        return problem;
    }
};

/// Puts the nodes where the second vector is highest in a cluster of their own.
struct TopTen {
    Unmixing operator()(const Spectrum& spectrum, const Context& /*context*/) const {
        Eigen::VectorXi labels = Eigen::VectorXi::Zero(spectrum.vectors.rows());
        for (const int node : nearest(-spectrum.vectors.col(1), 10)) labels[node] = 1;
        return {labels};
    }
};

/// Finds its own count, from the signs of two vectors.
struct Quadrants {
    int vectors() const { return 3; }

    Unmixing operator()(const Spectrum& spectrum, std::optional<int> /*count*/,
                        const Context& /*context*/) const {
        return {(spectrum.vectors.col(1).array() > 0).cast<int>() +
                2 * (spectrum.vectors.col(2).array() > 0).cast<int>()};
    }
};

TEST_CASE("A user's kernel is called once, and serves the eigenmap too", "[policy]") {
    const Groups groups = squares();
    int calls = 0;
    const SpectralClusterer<RadiusKernel> clusterer{{&calls}};
    check_finds(clusterer.fit(groups.points), groups);
    CHECK(calls == 1);
    const Eigen::VectorXd values = eigenmap(groups.points, 4, clusterer).values;
    CHECK(calls == 2);
    CHECK(values[2] < 1e-4 * values[3]);
}

TEST_CASE("A user's Laplacian gives the eigenvalues", "[policy]") {
    const Eigen::MatrixXd points = Random(1).uniform_matrix(150, 2);
    const Eigen::VectorXd heavy =
        SpectralClusterer<VariableBandwidth<>, HeavyWalk>{}.fit(points).eigenvalues(4);
    CHECK(AnyClusterer{{}, RandomWalk{}}.fit(points).eigenvalues(4).isApprox(4 * heavy, 1e-6));
}

TEST_CASE("A user's unmixer gives the labels, and may give the count", "[policy]") {
    const Eigen::MatrixXd points = Random(1).uniform_matrix(200, 2);
    SpectralClusterer<VariableBandwidth<>, DensityWeighted, TopTen> clusterer;
    clusterer.options.clusters = 2;
    clusterer.options.count_rule = CountRule::eigengap;
    clusterer.options.refine = false;
    CHECK(clusterer.fit(points).sizes[1] == 10);
    CHECK(AnyClusterer{{}, {}, Quadrants{}}.fit(points).count == 4);
}

TEST_CASE("An unmixer's impossible labels are refused", "[policy]") {
    const Eigen::MatrixXd points = Random(1).uniform_matrix(100, 2);
    const auto [missing, label] = GENERATE(table<int, int>({{1, 0}, {0, -1}, {0, 2}}));
    AnyClusterer clusterer;
    clusterer.unmixer = [missing = missing, label = label](const Spectrum& spectrum,
                                                           const Context& /*context*/) {
        return Unmixing{Eigen::VectorXi::Constant(spectrum.vectors.rows() - missing, label)};
    };
    clusterer.options.clusters = 2;
    clusterer.options.count_rule = CountRule::eigengap;
    CHECK_REFUSED(clusterer.fit(points), "the unmixer must give each of the 100 rows a label");
}

TEST_CASE("A bad policy parameter is refused by name, before the search for neighbors", "[policy]") {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    bool searched = false;
    const auto fit_with = [&](AnyClusterer clusterer) {
        clusterer.options.progress = [&](std::string_view stage, double /*fraction*/) {
            searched = searched || stage == "neighbors";
            return true;
        };
        return clusterer.fit(squares().points);
    };
    CHECK_REFUSED(fit_with({VariableBandwidth<>{0.0}}), "epsilon must be");
    CHECK_REFUSED(fit_with({FixedBandwidth<>{-1.0}}), "epsilon must be");
    CHECK_REFUSED(fit_with({SelfTuning<>{nan}}), "epsilon must be");
    CHECK_REFUSED(fit_with({VariableBandwidth<>{{}, nan}}), "beta must be");
    CHECK_REFUSED(fit_with({SelfTuning<>{{}, 0}}), "neighbor must be");
    CHECK_REFUSED(fit_with({{}, DensityWeighted{nan}}), "power must be");
    CHECK_REFUSED(fit_with({{}, LaplaceBeltrami{nan}}), "alpha must be");
    CHECK_REFUSED(fit_with({{}, DiffusionMaps{1e9}}), "alpha must be");
    CHECK_REFUSED(fit_with({{}, {}, LuPivot{-1}}), "lloyd_steps must be");
    CHECK_REFUSED(fit_with({{}, {}, QrPivot{-1}}), "lloyd_steps must be");
    CHECK_REFUSED(fit_with({{}, {}, KMeans{0}}), "starts must be");
    CHECK_REFUSED(fit_with({{}, {}, ModeSeeking{0}}), "coordinates must be");
    CHECK_FALSE(searched);
    fit_with({});
    CHECK(searched);
}

TEST_CASE("A shape without a peak is refused", "[policy]") {
    struct Flat {
        double operator()(double /*x*/) const { return 0; }
    };
    CHECK_REFUSED(SpectralClusterer<FixedBandwidth<Flat>>{}.fit(lattice(5, 2)),
                  "shape must be positive at 0");
}

}  // namespace policy_test
