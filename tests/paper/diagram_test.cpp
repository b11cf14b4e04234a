// The persistence diagram against components that are found anew at each epsilon.

#include <eigencluster/eigencluster.hpp>
#include <limits>

#include "dense_reference.hpp"
#include "support/brute_force.hpp"
#include "support/catch.hpp"
#include "support/paper_data.hpp"
#include "support/scores.hpp"

namespace paper {
namespace {

/// The components of more than k = 8 points, and the rows in them.
struct LargeComponents {
    int count = 0;
    std::vector<Index> rows;
    Eigen::VectorXi labels;

    LargeComponents(const Eigen::MatrixXd& onsets, double epsilon) {
        const Eigen::VectorXi all = support::chained(onsets, epsilon);
        Eigen::ArrayXi sizes = Eigen::ArrayXi::Zero(all.size());
        for (const int component : all) ++sizes[component];
        count = static_cast<int>((sizes > 8).count());
        for (Index i = 0; i < all.size(); ++i) {
            if (sizes[all[i]] > 8) rows.push_back(i);
        }
        labels = all(rows);
    }

    void check(int found_count, const Eigen::VectorXi& found) const {
        CHECK(found_count == count);
        CHECK(found.maxCoeff() + 1 == std::max(count, 1));
        CHECK(support::same_partition(found(rows), labels));
    }
};

/// The epsilon at which each pair's weight in Appendix A rises above machine precision.
Eigen::MatrixXd appendix_onsets(const Eigen::MatrixXd& points) {
    const Eigen::VectorXd q = eigencluster::estimate_density(points, eigencluster::berry_sauer().options);
    const double reach = std::sqrt(-4 * std::log(std::numeric_limits<double>::epsilon()));
    return dense::scaled(dense::squared_distances(points).cwiseSqrt(), q.array().pow(0.25)) / reach;
}

void check_diagram(const eigencluster::PersistenceDiagram& diagram, const Eigen::MatrixXd& onsets) {
    for (int step = 0; step < 60; ++step) {
        const double epsilon = onsets.maxCoeff() * std::exp2(-step / 6.0 - 0.01);
        CAPTURE(epsilon);
        LargeComponents(onsets, epsilon).check(diagram.count_at(epsilon), diagram.labels_at(epsilon));
    }
    const auto ranges = diagram.persistent();
    const auto ranked = diagram.ranked();
    REQUIRE(ranges.size() > 2);
    REQUIRE(ranked.size() == ranges.size());
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        CHECK(ranked[i].count == ranges[i].count);
        CHECK_THAT(ranked[i].score, WithinRel(std::log(ranges[i].to / ranges[i].from), 1e-6));
        if (i > 0) CHECK(ranked[i].score <= ranked[i - 1].score);
    }
    // The lengths in the diagram are floats.
    const auto& [count, from, to] = ranges[0];
    CHECK(LargeComponents(onsets, from * (1 - 1e-5)).count != count);
    CHECK(LargeComponents(onsets, from * (1 + 1e-5)).count == count);
    CHECK(LargeComponents(onsets, to * (1 - 1e-5)).count == count);
    CHECK(LargeComponents(onsets, to * (1 + 1e-5)).count != count);
}

}  // namespace

TEST_CASE("the diagram has the components of Appendix A's kernel at every epsilon", "[paper]") {
    const int seed = GENERATE(range(1, 6));
    CAPTURE(seed);
    const Eigen::MatrixXd points = 50 * pair(seed, Sampling::independent).points;
    check_diagram(on_all_pairs(eigencluster::berry_sauer()).fit(points).diagram(), appendix_onsets(points));
}

TEST_CASE("the diagram of a cutoff kernel has the components within each distance", "[paper]") {
    const int seed = GENERATE(range(1, 6));
    CAPTURE(seed);
    const Eigen::MatrixXd points = 50 * pair(seed, Sampling::independent).points;
    eigencluster::SpectralClusterer<eigencluster::FixedBandwidth<eigencluster::Cutoff>> method;
    method.options = eigencluster::berry_sauer().options;
    check_diagram(method.fit(points).diagram(), dense::squared_distances(points).cwiseSqrt());
}

TEST_CASE("berry_sauer with an epsilon gives the components at that scale", "[paper][large]") {
    const int seed = GENERATE(range(1, 6));
    const Eigen::MatrixXd points = boxes(seed).points, onsets = appendix_onsets(points);
    const auto ranges = eigencluster::berry_sauer().fit(points).diagram().persistent();
    REQUIRE(ranges.size() >= 3);
    const auto middle = [&](std::size_t i) { return std::sqrt(ranges[i].from * ranges[i].to); };
    for (const double epsilon : {middle(0), middle(1), middle(2), onsets.maxCoeff()}) {
        CAPTURE(seed, epsilon);
        const eigencluster::Result result = eigencluster::berry_sauer(epsilon).fit(points);
        LargeComponents(onsets, epsilon).check(result.count, result.labels);
    }
}

}  // namespace paper
