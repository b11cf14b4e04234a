#include <functional>
#include <limits>
#include <memory>

#include "support/catch.hpp"
#include "support/fits.hpp"
#include "support/policies.hpp"

namespace contracts_test {

using namespace eigencluster;
using namespace support;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

Eigen::MatrixXd patch() { return Random(1).uniform_matrix(100, 2); }

using Damage = std::function<void(Graph<float>&)>;

Damage to_edges(const std::function<void(Edges<float>&)>& change) {
    return [change](Graph<float>& graph) {
        Edges<float> edges = *graph.edges;
        change(edges);
        graph.edges = std::make_shared<const Edges<float>>(edges);
    };
}

/// The default kernel, and then the damage.
struct DamagingKernel {
    Damage damage;

    Graph<float> operator()(const Neighbors<float>& neighbors, const Density<float>& density,
                            const Context& context) const {
        Graph<float> graph = VariableBandwidth<>{}(neighbors, density, context);
        damage(graph);
        return graph;
    }
};

struct DamagingLaplacian {
    std::function<void(Problem<float>&)> damage;

    Problem<float> operator()(Graph<float> graph, const Context& context) const {
        Problem<float> problem = RandomWalk{}(std::move(graph), context);
        damage(problem);
        return problem;
    }
};

TEST_CASE("A policy's impossible graph is refused with its cause", "[policy]") {
    const std::vector<Named<Damage>> faults{
        {"has no nodes", [](Graph<float>& graph) { graph.edges = nullptr; }},
        {"Graph::weight has", [](Graph<float>& graph) { graph.weight.pop_back(); }},
        {"Graph::self has 0", [](Graph<float>& graph) { graph.self.clear(); }},
        {"Graph::bandwidth has 0", [](Graph<float>& graph) { graph.bandwidth.clear(); }},
        {"negative or not finite", [](Graph<float>& graph) { graph.weight.back() = -1; }},
        {"negative or not finite", [](Graph<float>& graph) { graph.self[3] = not_a_number; }},
        {"a bandwidth of 0", [](Graph<float>& graph) { graph.bandwidth[3] = 0; }},
        {"a dimension of", [](Graph<float>& graph) { graph.dimension = not_a_number; }},
        {"100 nodes, but gave 2",
         [](Graph<float>& graph) { graph = affinity_graph(Eigen::MatrixXd::Ones(2, 2)); }},
        {"Edges::start has", to_edges([](Edges<float>& edges) { edges.start.pop_back(); })},
        {"does not rise", to_edges([](Edges<float>& edges) { edges.start[5] = 1'000'000; })},
        {"from node 0 to 100", to_edges([](Edges<float>& edges) { edges.target[0] = 100; })},
        {"from node 0 to 0", to_edges([](Edges<float>& edges) { edges.target[0] = 0; })},
        {"once from either end", to_edges([](Edges<float>& edges) { edges.target[0] = 99; })},
        {"a length of -1", to_edges([](Edges<float>& edges) { edges.length[0] = -1; })},
        {"copies of 0", to_edges([](Edges<float>& edges) { edges.copies[0] = 0; })}};
    for (const auto& fault : faults) {
        const SpectralClusterer<DamagingKernel> by_kernel{{fault.policy}};
        const SpectralClusterer<VariableBandwidth<>, DamagingLaplacian> by_laplacian{
            {}, {[&](Problem<float>& problem) { fault.policy(problem.graph); }}};
        CHECK_REFUSED(by_kernel.fit(patch()), fault.name);
        CHECK_REFUSED(by_laplacian.fit(patch()), fault.name);
        CHECK_REFUSED(eigenmap(patch(), 2, by_kernel), fault.name);
        CHECK_REFUSED(eigenmap(patch(), 2, by_laplacian), fault.name);
    }
}

TEST_CASE("A Laplacian's impossible mass is refused", "[policy]") {
    const auto fit_with = [](const DamagingLaplacian& laplacian) {
        return AnyClusterer{{}, laplacian}.fit(patch());
    };
    CHECK_REFUSED(fit_with({[](Problem<float>& problem) { problem.mass.resize(0); }}), "Problem::mass has 0");
    CHECK_REFUSED(fit_with({[](Problem<float>& problem) { problem.mass[7] = 0; }}), "a mass of 0");
}

TEST_CASE("A kernel may give edges of its own, in an eigenmap too", "[policy]") {
    Random random(1);
    const Groups groups = three_blobs(random, 60, GENERATE(2, 20));
    const auto all_pairs_of = [](Graph<float>& graph) {
        Eigen::MatrixXd weights = Eigen::MatrixXd::Constant(graph.size(), graph.size(), 1e-12);
        for (Index i = 0; i < graph.size(); ++i) {
            for (Index e = graph.edges->start[i]; e < graph.edges->start[i + 1]; ++e)
                weights(i, graph.edges->target[e]) += graph.weight[e];
        }
        graph = affinity_graph(weights);
    };
    SpectralClusterer<DamagingKernel> clusterer{{all_pairs_of}};
    clusterer.options.clusters = 3;
    const Result result = clusterer.fit(groups.points);
    CHECK((result.embedding().size() > 0) == (groups.points.cols() == 20));
    check_finds(result, groups);
}

/// Halves the rows, and names the modes that it is told to.
struct Halves {
    std::vector<Index> modes;
    int wanted = 2;

    int vectors() const { return wanted; }

    Unmixing operator()(const Spectrum& /*spectrum*/, std::optional<int> /*count*/,
                        const Context& /*context*/) const {
        Eigen::VectorXi labels = Eigen::VectorXi::Zero(100);
        labels.tail(50).setOnes();
        return {labels, {}, modes};
    }
};

TEST_CASE("An unmixer's modes are one in each cluster, or refused", "[policy]") {
    const auto fit_with = [](const Halves& unmixer) { return AnyClusterer{{}, {}, unmixer}.fit(patch()); };
    CHECK_REFUSED(fit_with({{0, 100}}), "row 100 as a mode");
    CHECK_REFUSED(fit_with({{-1, 99}}), "row -1 as a mode");
    CHECK_REFUSED(fit_with({{0}}), "gave 0 in cluster 1");
    CHECK_REFUSED(fit_with({{0, 1, 99}}), "gave 2 in cluster 0");
    CHECK_REFUSED(fit_with({{}, 0}), "vectors() must be positive");
    const Result result = fit_with({{99, 0}});
    REQUIRE(result.modes.size() == 2);
    CHECK(result.labels[result.modes[0]] == 0);
    CHECK(result.labels[result.modes[1]] == 1);
}

TEST_CASE("Each stage refuses arrays that do not fit each other", "[policy]") {
    const Context context;
    const Points points = make_points(patch(), context);
    const Neighbors<float> neighbors = find_neighbors(points, context);
    const Density<float> density = bootstrap(neighbors, 2, context);
    const Graph<float> graph = VariableBandwidth<>{}(neighbors, density, context);
    const Buffer<float> three(3, 1), unknown(100, not_a_number);

    CHECK_REFUSED(find_neighbors(Points{}, context), "no points");
    CHECK_REFUSED(local_dimension(Neighbors<float>{}), "no nodes");
    CHECK_REFUSED(bootstrap(Neighbors<float>{}, 2, context), "no nodes");
    CHECK_REFUSED(bootstrap(make_points(lattice(3, 2), context), neighbors, context), "needs 9");
    for (const auto& kernel : all_kernels()) {
        CHECK_REFUSED(kernel.policy(Neighbors<float>{}, density, context), "no nodes");
        CHECK_REFUSED(kernel.policy(neighbors, Density<float>{}, context), "has 0 entries, but needs 100");
    }
    CHECK_REFUSED(make_graph(neighbors, density, Cutoff{}, {}, three, 0, context), "log_rho has 3");
    CHECK_REFUSED(make_graph(neighbors, density, Cutoff{}, {}, unknown, 0, context), "must be finite");
    for (const auto& laplacian :
         all_laplacians<std::function<Problem<float>(Graph<float>, const Context&)>>())
        CHECK_REFUSED(laplacian.policy({}, context), "no nodes");
    CHECK_REFUSED(reweigh(graph, three, context), "the factor has 3");

    const Problem<float> massless{graph, {}};
    CHECK_REFUSED(solve(massless, 2, context), "Problem::mass");
    CHECK_REFUSED(build_hierarchy(massless, context), "Problem::mass");
    CHECK_REFUSED(PersistenceDiagram(Graph<float>{}, 1, context), "no nodes");
    for (const auto& unmixer : all_unmixers()) {
        CHECK_REFUSED(unmixer.policy(Spectrum{}, 2, context), "0 vectors of 0 rows");
        CHECK_REFUSED(unmixer.policy({{}, patch(), {}}, 2, context), "Spectrum::copies");
    }
    CHECK_REFUSED(seek_modes(patch(), Eigen::VectorXd::Ones(3), {}, context), "3 weights for 100 rows");
    CHECK_REFUSED(seek_modes(patch(), Eigen::VectorXd::Ones(100), 0, context), "count must be positive");
}

}  // namespace contracts_test
