#include <algorithm>
#include <array>
#include <limits>

#include <eigencluster/neighbors/find_neighbors_impl.hpp>

#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/fits.hpp"

namespace find_neighbors_test {

using namespace eigencluster;
using namespace support;

Context listing(int neighbors, bool exact = false) {
    Options options;
    options.neighbors = neighbors;
    options.exact_neighbors = exact;
    return Context(options);
}

/// The input's rows, one for each distinct point, in the points' order.
Eigen::MatrixXd distinct_rows(const Eigen::MatrixXd& rows, const Points& points) {
    Eigen::MatrixXd distinct(points.size(), rows.cols());
    for (Index row = 0; row < rows.rows(); ++row) distinct.row(points.of_row[row]) = rows.row(row);
    return distinct;
}

/// Compares distances and not indices, since any of several tied neighbors is right.
template <class Scalar>
void check_against_brute_force(const Eigen::MatrixXd& given, int k) {
    const RowMatrix<Scalar> rows = given.cast<Scalar>();
    const Context context = listing(k);
    const Points points = make_points(rows, context);
    const Neighbors<Scalar> neighbors = find_neighbors<Scalar>(points, context);
    const Edges<Scalar>& edges = *neighbors.edges;
    REQUIRE(neighbors.listed == std::min<Index>(k, points.size() - 1));
    const Eigen::MatrixXd distances = all_distances(distinct_rows(rows.template cast<double>(), points));

    int misplaced = 0;
    for (Index i = 0; i < points.size(); ++i) {
        const std::vector<int> order = nearest(distances.col(i), neighbors.listed + 1);
        for (Index rank = 0; rank < neighbors.listed; ++rank) {
            const double found = distances(edges.target[edges.start[i] + rank], i);
            const double expected = distances(order[static_cast<std::size_t>(rank + 1)], i);
            misplaced += std::abs(found - expected) <= 1e-6 * expected ? 0 : 1;
        }
    }
    CHECK(misplaced == 0);

    // An edge that is stored twice, or in one direction only, fails here too.
    const Eigen::ArrayXXd lengths = on_edges(edges, edges.length) * neighbors.unit;
    const double precision = std::is_same_v<Scalar, float> ? 1e-6 : 1e-13;
    CHECK((lengths == 0 || (lengths - distances.array()).abs() <= precision * lengths).all());
    CHECK(((lengths > 0) == (lengths.transpose() > 0)).all());
    CHECK((lengths > 0).count() == edges.target.size());
}

TEMPLATE_TEST_CASE("Neighbors are those of brute force", "[neighbors]", float, double) {
    const int columns = GENERATE(1, 2, 3, 8, 9, 33), k = GENERATE(1, 24);
    CAPTURE(columns, k);
    Random random(columns);
    check_against_brute_force<TestType>(random.normal_matrix(columns == 9 ? 700 : 300, columns), k);
    check_against_brute_force<TestType>(random.normal_matrix(7, columns), k);
}

TEMPLATE_TEST_CASE("Neighbors are right among ties and duplicates", "[neighbors]", float, double) {
    const auto [columns, top] = GENERATE(table<int, int>({{1, 200}, {2, 15}, {4, 3}, {10, 1}}));
    CAPTURE(columns);
    check_against_brute_force<TestType>(Random(1).integer_matrix(500, columns, 0, top), 12);
}

TEMPLATE_TEST_CASE("Neighbors are right far from the origin and at mixed scales", "[neighbors]", float,
                   double) {
    const int columns = GENERATE(2, 12);
    Random random(1);
    const Eigen::MatrixXd distant = moved(random.normal_matrix(300, columns), 1e4, -1e4);
    check_against_brute_force<TestType>(stacked(distant, random.normal_matrix(100, columns, 1e-5)), 10);
}

TEST_CASE("All pairs join every point to every other", "[neighbors]") {
    check_against_brute_force<double>(Random(1).normal_matrix(90, GENERATE(2, 12)), all_pairs);
}

TEST_CASE("Equal rows become one point with their summed weight", "[neighbors]") {
    const int columns = GENERATE(2, 9);
    Random random(1);
    const Eigen::MatrixXd rows = random.integer_matrix(300, columns, 0, columns == 2 ? 9 : 1);
    const Eigen::VectorXd weights = random.integer_matrix(300, 1, 1, 4);
    const Points points = make_points(rows, Context(), weights);
    const Eigen::VectorXi of_row = points.of_row.array();
    CHECK(same_partition(of_row, chained(all_distances(rows), 0.5)));
    Eigen::VectorXd sums = Eigen::VectorXd::Zero(points.size());
    for (Index row = 0; row < rows.rows(); ++row) sums[of_row[row]] += weights[row];
    CHECK((sums.array() == points.weight.array()).all());
}

/// The share of the true neighbors of every 100th point that the search lists.
double recall(const Eigen::MatrixXd& rows, bool exact) {
    constexpr int k = 16;
    const Context context = listing(k, exact);
    const Points points = make_points(Eigen::MatrixXf(rows.cast<float>()), context);
    REQUIRE(detail::searches_exactly(std::get<1>(points.coordinates), context.options) == exact);
    const auto edges = find_neighbors(points, context).edges;
    const Eigen::MatrixXd columns = distinct_rows(rows, points).transpose();
    int found = 0, wanted = 0;
    for (Index i = 0; i < points.size(); i += 100, wanted += k) {
        const Eigen::VectorXd distances = (columns.colwise() - columns.col(i)).colwise().norm();
        const double farthest = distances[nearest(distances, k + 1).back()] * (1 + 1e-6);
        for (Index rank = 0; rank < k; ++rank)
            found += distances[edges->target[edges->start[i] + rank]] <= farthest ? 1 : 0;
    }
    return static_cast<double>(found) / wanted;
}

TEST_CASE("The approximate search misses some neighbors, and the exact one none", "[neighbors][large]") {
    const int centers = GENERATE(1, 40);
    CAPTURE(centers);
    Random random(1);
    const Eigen::MatrixXd rows =
        blobs(random, random.normal_matrix(centers, 24, 1.5), {20'000 / centers}).points;
    // Without clusters, 24 dimensions are its hardest case.
    CHECK(recall(rows, false) >= (centers == 1 ? 0.35 : 0.9));
    CHECK(recall(rows, true) == 1);
}

/// Prim's algorithm.
double spanning_length(const Eigen::MatrixXd& costs) {
    constexpr double never = std::numeric_limits<double>::infinity();
    Eigen::VectorXd link = costs.col(0), joined = Eigen::VectorXd::Zero(costs.rows());
    joined[0] = never;
    double total = 0;
    for (Index step = 1; step < costs.rows(); ++step) {
        Index next = 0;
        total += (link + joined).minCoeff(&next);
        joined[next] = never;
        link = link.cwiseMin(costs.col(next));
    }
    return total;
}

TEST_CASE("Bridges join the components, by the shortest ways in few columns", "[neighbors]") {
    const int seed = GENERATE(1, 2), columns = GENERATE(1, 2, 5, 20), k = GENERATE(1, 4);
    CAPTURE(seed, columns, k);
    Random random(seed);
    const Eigen::MatrixXd rows =
        blobs(random, random.uniform_matrix(15, columns, 0, 100), {5, 40, 12}).points;
    const Context context = listing(k);
    const Points points = make_points(rows, context);
    const Neighbors<double> neighbors = find_neighbors<double>(points, context);
    const Eigen::MatrixXd lengths = on_edges(*neighbors.edges, neighbors.edges->length);
    CHECK(chained((lengths.array() == 0).cast<double>(), 0.5).maxCoeff() == 0);

    Eigen::MatrixXd costs = all_distances(distinct_rows(rows, points));
    const Eigen::MatrixXd distances = costs;
    for (Index i = 0; i < costs.rows(); ++i) {
        for (const int j : nearest(distances.col(i), k + 1)) costs(i, j) = costs(j, i) = 0;
    }
    const double bridged = (lengths.array() > 0).select(costs, 0).sum() / 2;
    CHECK_THAT(bridged, WithinRel(spanning_length(costs), columns <= detail::tree_columns ? 1e-9 : 0.05));
}

template <class Set>
EIGENCLUSTER_INLINE inline void search_leaves(const Points& points, RowMatrix<double>& keys) {
    detail::LeafSearch<Set> search(std::get<0>(points.coordinates), points.tree, keys.cols());
    for (int leaf = 0; leaf < points.tree.nodes.size(); ++leaf) {
        const auto node = points.tree.nodes[leaf];
        for (int first = node.begin; node.child == 0 && first < node.end; first += search.lanes)
            search(leaf, first, keys);
    }
}

/// Calls body(set) with each instruction set that this processor has, and then `check`.
template <class Body, class Check>
void for_each_instruction_set(const Body& body, const Check& check) {
    body(detail::Portable{});
    check("portable");
#ifdef EIGENCLUSTER_NEON
    body(detail::Neon{});
    check("NEON");
#endif
#ifdef EIGENCLUSTER_DISPATCH
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return;
    detail::Avx2::run(body);
    check("AVX2");
    if (!__builtin_cpu_supports("avx512f")) return;
    detail::Avx512::run(body);
    check("AVX-512");
#endif
}

#if defined(__GNUC__) && (defined(__aarch64__) || defined(__x86_64__)) && !defined(EIGENCLUSTER_NO_DISPATCH)
TEST_CASE("The searches use the processor's own vector instructions", "[neighbors]") {
#ifdef __x86_64__
    const bool has_some = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
    const bool has_some = true;
#endif
    bool portable = true;
    detail::vectorized([&](auto set) { portable = std::is_same_v<decltype(set), detail::Portable>; });
    CHECK(portable == !has_some);
}
#endif

TEST_CASE("Points whose squared distance underflows are each other's nearest", "[neighbors]") {
    Eigen::MatrixXd rows = Random(1).uniform_matrix(400, 2);
    rows.topRows(2) << 0.5, 1e-200, 0.5, 2e-200;
    const Points points = make_points(rows, Context());
    const auto edges = find_neighbors(points, Context()).edges;
    CHECK(edges->target[edges->start[points.of_row[0]]] == points.of_row[1]);
    CHECK(edges->target[edges->start[points.of_row[1]]] == points.of_row[0]);
}

TEST_CASE("Every instruction set searches the tree alike, ties included", "[neighbors]") {
    constexpr int k = 9;
    const int columns = GENERATE(1, 3, 8);
    // Whole numbers have exact squared distances, with or without fused multiplication.
    const Points points =
        make_points(Random(1).integer_matrix(400, columns, 0, 240 / columns / columns), Context());
    const RowMatrix<double> x = points.as_double();
    RowMatrix<double> expected(points.size(), k), keys = RowMatrix<double>::Zero(points.size(), k);
    for (int i = 0; i < points.size(); ++i) {
        Eigen::VectorXd all(points.size());
        for (int j = 0; j < points.size(); ++j)
            all[j] = detail::Key::of((x.row(i) - x.row(j)).squaredNorm(), j);
        std::sort(all.begin(), all.end());
        expected.row(i) = all.segment(1, k);
    }
    for_each_instruction_set([&](auto set)
                                 EIGENCLUSTER_INLINE { search_leaves<decltype(set)>(points, keys); },
                             [&](const std::string& name) {
                                 CAPTURE(name, columns);
                                 CHECK((keys == expected));
                                 keys.setZero();
                             });
}

TEMPLATE_TEST_CASE("Every instruction set marks the lanes within a bound", "[neighbors]", float, double) {
    const std::array<TestType, 16> values{1, 3, 2, 5, 0, 9, 9, 2, 3, 1, 1, 4, 2, 7, 7, 0};
    unsigned bits = 0, lanes = 0;
    for_each_instruction_set(
        [&](auto set) EIGENCLUSTER_INLINE {
            typename decltype(set)::template Pack<TestType> pack;
            detail::load(pack, values.data());
            bits = decltype(set)::at_most(pack, TestType{2});
            lanes = sizeof pack / sizeof(TestType);
        },
        [&](const std::string& name) {
            CAPTURE(name);
            CHECK(bits == (0b1001'0110'1001'0101U & ((1U << lanes) - 1)));
        });
}

}  // namespace find_neighbors_test
