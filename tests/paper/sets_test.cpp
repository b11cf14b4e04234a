// The seven example sets of Berry and Sauer's paper.

#include <eigencluster/eigencluster.hpp>

#include "support/catch.hpp"
#include "support/paper_data.hpp"

namespace paper {
namespace {

template <class Clusterer>
void check_recovers(const Set& set, const Clusterer& method) {
    for (int seed = 1; seed <= 5; ++seed) {
        CAPTURE(set.name, seed);
        const Data data = set(seed);
        const eigencluster::Result result = method.fit(data.points);
        CHECK(result.count == data.count());
        CHECK(accuracy(data.labels, result.labels) >= 0.99);
    }
}

}  // namespace

TEST_CASE("a fixed bandwidth recovers the four sets of even density", "[paper][large]") {
    for (std::size_t i = 0; i < 4; ++i) check_recovers(sets[i], fixed_bandwidth());
}

TEST_CASE("no fixed bandwidth recovers the varying rings", "[paper][large]") {
    const int seed = GENERATE(range(1, 6));
    CAPTURE(seed);
    const Data data = varying_rings(seed);
    const eigencluster::Result result = fixed_bandwidth().fit(data.points);
    CHECK_FALSE(recovers(data.labels, result.labels));
    CHECK_FALSE(range_with(result.diagram(), data.labels).has_value());
}

TEST_CASE("berry_sauer recovers the first six sets", "[paper][large]") {
    for (std::size_t i = 0; i < 6; ++i) check_recovers(sets[i], eigencluster::berry_sauer());
}

TEST_CASE("berry_sauer recovers them with k from 4 to 64", "[paper][large]") {
    auto method = eigencluster::berry_sauer();
    const int k = GENERATE(4, 16, 32, 64);
    CAPTURE(k);
    method.options.density_neighbors = k;
    for (std::size_t i = 0; i < 6; ++i) check_recovers(sets[i], method);
}

TEST_CASE("berry_sauer does not depend on the data's units", "[paper]") {
    const int seed = GENERATE(range(1, 6));
    const double scale = GENERATE(1e-4, 1.0, 1e4);
    CAPTURE(seed, scale);
    const Data data = pair(seed);
    CHECK(recovers(data.labels, eigencluster::berry_sauer().fit(scale * data.points).labels));
}

TEST_CASE("no fixed bandwidth has the three boxes as its components", "[paper][large]") {
    const int seed = GENERATE(range(1, 6));
    CAPTURE(seed);
    const Data data = boxes(seed);
    CHECK_FALSE(range_with(strict_diagram(data.points, fixed_bandwidth()), data.labels).has_value());
    CHECK(range_with(strict_diagram(data.points, eigencluster::berry_sauer()), data.labels).has_value());
}

TEST_CASE("the variable bandwidth has a range for two clusters of boxes and one for three",
          "[paper][large]") {
    const int seed = GENERATE(range(1, 6));
    CAPTURE(seed);
    const Data data = boxes(seed);
    const Eigen::VectorXi dense_or_sparse = data.labels / 2;
    const eigencluster::Result result = eigencluster::berry_sauer().fit(data.points);
    const auto two = range_with(result.diagram(), dense_or_sparse),
               three = range_with(result.diagram(), data.labels);
    REQUIRE(two.has_value());
    REQUIRE(three.has_value());
    CHECK(three->to <= two->from);
    CHECK(recovers(two->to / two->from > three->to / three->from ? dense_or_sparse : data.labels,
                   result.labels));
}

TEST_CASE("the default pipeline recovers the seven sets", "[paper][large]") {
    const bool stratified = GENERATE(true, false);
    CAPTURE(stratified);
    for (const Set& set : sets) {
        check_recovers({set.name, set.make, stratified ? Sampling::stratified : Sampling::independent},
                       eigencluster::SpectralClusterer<>{});
    }
}

}  // namespace paper
