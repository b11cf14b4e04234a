#include <Eigen/LU>
#include <Eigen/SparseCore>
#include <algorithm>
#include <vector>

#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/fits.hpp"
#include "support/policies.hpp"

namespace solve_test {

using namespace eigencluster;
using namespace support;

/// An undirected graph, edge by edge.
class Network {
public:
    explicit Network(int size) : size_(size) {}

    void join(int a, int b, double weight = 1) {
        entries_.emplace_back(a, b, weight);
        entries_.emplace_back(b, a, weight);
    }

    void add_clique(int first, int size) {
        for (int a = first; a < first + size; ++a) {
            for (int b = first; b < a; ++b) join(a, b);
        }
    }

    Graph<float> graph() const {
        Eigen::SparseMatrix<double> matrix(size_, size_);
        matrix.setFromTriplets(entries_.begin(), entries_.end());
        return affinity_graph(matrix);
    }

private:
    int size_;
    std::vector<Eigen::Triplet<double>> entries_;
};

Network grid(int width, int height) {
    Network network(width * height);
    for (int i = 0; i < width * height; ++i) {
        if (i % width > 0) network.join(i, i - 1);
        if (i >= width) network.join(i, i - width);
    }
    return network;
}

Network cycle(int size) {
    Network network = grid(size, 1);
    network.join(0, size - 1);
    return network;
}

/// Cliques in a ring, each joined to the next by one edge of weight `link`.
Network cliques(int count, int size, double link) {
    Network network(count * size);
    for (int c = 0; c < count; ++c) {
        network.add_clique(c * size, size);
        network.join(c * size, ((c + 1) % count) * size + 1, link);
    }
    return network;
}

Network star(int size) {
    Network network(size);
    for (int i = 1; i < size; ++i) network.join(0, i);
    return network;
}

Network expander(int size) {
    Network network = cycle(size);
    Random random(1);
    for (int round = 0; round < 2; ++round) {
        int node = 0;
        for (const int other : random.permutation(size)) network.join(node++, other);
    }
    return network;
}

Eigen::VectorXd path_values(int size) { return 2 - 2 * (pi / size * lattice(size, 1).array()).cos(); }

void check_values(const Eigen::VectorXd& found, const Eigen::VectorXd& expected, double tolerance = 1e-9) {
    CAPTURE(found.transpose());
    CHECK(((found - expected.head(found.size())).array().abs() <= tolerance).all());
}

TEST_CASE("A cycle has its eigenvalues twice", "[spectrum][hard_inputs]") {
    const Context context;
    const int size = GENERATE(24, 100, 3000);
    const Eigen::VectorXd waves{{0.0, 1.0, 1.0, 2.0, 2.0}};
    check_values(solve(Symmetric{}(cycle(size).graph(), context), 5, context).values,
                 1 - (2 * pi / size * waves.array()).cos());
}

TEST_CASE("A path has the eigenvalues of a string", "[spectrum][hard_inputs]") {
    const Context context;
    const auto [size, count] = GENERATE(table<int, int>({{50, 50}, {50, 6}, {5000, 6}}));
    check_values(solve(Unnormalized{}(grid(size, 1).graph(), context), count, context).values,
                 path_values(size), 1e-11);
}

TEST_CASE("Eigenpairs of graphs are those of a dense solver", "[spectrum]") {
    const auto& [name, network] =
        GENERATE(values<Named<Network>>({{"one clique", cliques(1, 90, 0)},
                                         {"separate cliques", cliques(5, 30, 0)},
                                         {"more components than vectors", cliques(40, 4, 0)},
                                         {"a ring of cliques", cliques(8, 16, 1)},
                                         {"tiny gaps", cliques(8, 16, 1e-6)},
                                         {"gaps under rounding", cliques(8, 16, 1e-18)},
                                         {"a cycle", cycle(120)},
                                         {"a square grid", grid(12, 12)},
                                         {"a star", star(100)},
                                         {"an expander", expander(150)},
                                         {"no edges", Network(70)}}));
    const int count = GENERATE(2, 11);
    INFO(name << ", " << count << " vectors");
    const Context context;
    for (const Problem<float>& problem :
         {Unnormalized{}(network.graph(), context), RandomWalk{}(network.graph(), context)}) {
        const Spectrum spectrum = solve(problem, count, context);
        REQUIRE(spectrum.values.size() == count);
        check_eigenpairs(problem, spectrum);
    }
}

TEST_CASE("A large grid has the sums of two paths' eigenvalues", "[spectrum][large]") {
    constexpr int side = 100;
    Eigen::VectorXd sums = path_values(side).replicate(side, 1);
    for (Index i = 0; i < side; ++i) sums.segment(i * side, side).array() += path_values(side)[i];
    std::sort(sums.begin(), sums.end());
    const Context context;
    check_values(solve(Unnormalized{}(grid(side, side).graph(), context), 20, context).values, sums);
}

TEST_CASE("A hypercube, too dense to factor, has one eigenvalue 13 times", "[spectrum][large]") {
    constexpr int bits = 13;
    Network network(1 << bits);
    for (int i = 0; i < 1 << bits; ++i) {
        for (int bit = 1; bit <= i; bit *= 2) {
            if ((i & bit) != 0) network.join(i, i - bit);
        }
    }
    Eigen::VectorXd expected = Eigen::VectorXd::Constant(bits + 3, 2);
    expected[0] = 0;
    expected.tail(2).setConstant(4);
    const Context context;
    check_values(solve(Unnormalized{}(network.graph(), context), expected.size(), context).values, expected);
}

TEST_CASE("An impossible number of eigenvectors is refused", "[spectrum]") {
    const Context context;
    const Problem<float> problem = RandomWalk{}(cycle(10).graph(), context);
    CHECK_REFUSED(solve(problem, 0, context), "0 eigenvectors were asked of 10");
    CHECK_REFUSED(solve(problem, 11, context), "11 eigenvectors were asked of 10");
    CHECK_REFUSED(eigenmap(lattice(3, 2), 10), "10 eigenvectors were asked of 9");
}

/// A Laplacian that shows the test its problem.
template <class Scalar>
struct Watched {
    Problem<Scalar>* seen;

    Problem<Scalar> operator()(Graph<Scalar> graph, const Context& context) const {
        return *seen = DensityWeighted{}(std::move(graph), context);
    }
};

std::vector<int> point_of_row(const Eigen::MatrixXd& rows) {
    const Points points = make_points(rows, Context());
    return {points.of_row.begin(), points.of_row.end()};
}

TEST_CASE("The eigenmap of points is that of a dense solver", "[spectrum]") {
    Random random(1);
    const Eigen::MatrixXd angles = 2 * pi / 150 * lattice(150, 1);
    for (const Eigen::MatrixXd& points :
         {side_by_side(angles.array().cos(), angles.array().sin()), lattice(13, 2),
          three_blobs(random, 60, 2, 100).points, moons(random, 90).points, random.normal_matrix(150, 30)}) {
        CAPTURE(points.rows(), points.cols());
        Problem<double> problem;
        Spectrum spectrum =
            eigenmap(points, 9, SpectralClusterer<VariableBandwidth<>, Watched<double>>{{}, {&problem}});
        const Eigen::MatrixXd by_row = spectrum.vectors;
        Index row = 0;
        for (const int point : point_of_row(points)) spectrum.vectors.row(point) = by_row.row(row++);
        check_eigenpairs(problem, spectrum);
    }
}

TEST_CASE("The symmetric eigenmap has the random walk's values and orthonormal vectors", "[spectrum]") {
    const Eigen::MatrixXd points = Random(1).normal_matrix(200, 2);
    const Spectrum walk = eigenmap(points, 5, SpectralClusterer<VariableBandwidth<>, RandomWalk>{});
    const Spectrum symmetric = eigenmap(points, 5, SpectralClusterer<VariableBandwidth<>, Symmetric>{});
    check_values(symmetric.values, walk.values);
    CHECK((symmetric.vectors.transpose() * symmetric.vectors).isIdentity(1e-8));
    CHECK(walk.vectors.col(0).isConstant(walk.vectors(0, 0)));
}

/// The LU unmixer without later steps, which shows the test what it made.
struct WatchedLu {
    Unmixing* seen;

    Unmixing operator()(const Spectrum& spectrum, const Context& context) const {
        return *seen = LuPivot{0}(spectrum, context);
    }
};

/// C = Phi A^-1, where A is the rows of Phi at which `indicators` has the rows of the identity.
Eigen::MatrixXd unmix_densely(const Eigen::MatrixXd& vectors, const Eigen::MatrixXd& indicators) {
    const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(vectors.cols(), vectors.cols());
    Eigen::MatrixXd pivot_rows = identity;
    for (Index j = 0; j < vectors.cols(); ++j) {
        pivot_rows.row(j) =
            vectors.row(nearest((indicators.rowwise() - identity.row(j)).rowwise().norm(), 1)[0]);
    }
    return vectors * Eigen::MatrixXd(pivot_rows.inverse());
}

TEST_CASE("Overlapping clusters get the indicators and labels of a dense solver", "[spectrum][unmix]") {
    const int seed = GENERATE(1, 2, 3);
    CAPTURE(seed);
    Random random(seed);
    const Groups groups = three_blobs(random, 100, 2, 4);
    Problem<float> problem;
    Unmixing unmixing;
    AnyClusterer clusterer{{}, Watched<float>{&problem}, WatchedLu{&unmixing}, asking(3).options};
    clusterer.options.count_rule = CountRule::eigengap;  // It severs nothing, so every vector is solved for.
    clusterer.options.refine = false;
    const Result result = clusterer.fit(groups.points);

    const Spectrum dense = dense_spectrum(problem, 3);
    REQUIRE(dense.values[1] > 1e-5);
    check_values(result.eigenvalues(3), dense.values, 1e-7);
    REQUIRE(unmixing.indicators.rows() == groups.size());
    const Eigen::MatrixXd indicators = unmix_densely(dense.vectors, unmixing.indicators);
    CHECK((indicators - unmixing.indicators).cwiseAbs().maxCoeff() < 1e-4);
    Eigen::VectorXi labels(groups.size());
    for (Index i = 0; i < groups.size(); ++i) indicators.row(i).maxCoeff(&labels[i]);
    CHECK(same_partition(result.labels, picked(labels, point_of_row(groups.points))));
    check_finds(result, groups, 0.75);
}

TEST_CASE("Rounding in the constant vector does not decide an unmixing", "[unmix]") {
    Random random(1);
    Spectrum spectrum = eigenmap(three_blobs(random, 100, 2, 4).points, 3);
    const auto unmixer =
        GENERATE(values<Named<AnyUnmixer>>({{"LuPivot", LuPivot{0}}, {"QrPivot", QrPivot{0}}}));
    CAPTURE(unmixer.name);
    const Context context;
    const Eigen::VectorXi labels = unmixer.policy(spectrum, 3, context).labels;
    int changed = 0;
    for (int round = 0; round < 20; ++round) {
        spectrum.vectors.col(0).array() *= 1 + random.normal_matrix(labels.size(), 1, 1e-15).array();
        changed += same_partition(unmixer.policy(spectrum, 3, context).labels, labels) ? 0 : 1;
    }
    CHECK(changed == 0);
}

}  // namespace solve_test
