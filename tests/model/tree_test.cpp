#include "support/catch.hpp"
#include "support/fits.hpp"
#include "support/policies.hpp"

namespace tree_test {

using namespace eigencluster;
using namespace support;

/// The group of each row after all but the last count - 1 merges, by SciPy's rules for a linkage.
Eigen::VectorXi cut(const Tree& tree, int count) {
    Eigen::VectorXi groups = tree.leaf;
    const auto leaves = static_cast<int>(tree.linkage.rows() + 1);
    for (int m = 0; m < leaves - count; ++m) {
        for (int& group : groups)
            group = group == tree.linkage(m, 0) || group == tree.linkage(m, 1) ? leaves + m : group;
    }
    return groups;
}

TEST_CASE("The tree is a linkage with true sizes and rising heights, under every count rule", "[result]") {
    const int each = GENERATE(30, 800);
    Random random(1);
    const Groups groups = three_blobs(random, each, GENERATE(2, 12), 30);
    const Eigen::VectorXd weights = random.integer_matrix(groups.size(), 1, 1, 3);
    for (const auto& [name, rule] : all_count_rules()) {
        INFO(name);
        Options options;
        options.count_rule = rule;
        const Tree tree = with(options).fit(groups.points, weights).tree();
        const Index leaves = tree.linkage.rows() + 1;
        REQUIRE(tree.leaf.maxCoeff() == leaves - 1);
        Eigen::VectorXd held = Eigen::VectorXd::Ones(2 * leaves - 1), rows = 0 * held, used = rows;
        for (Index row = 0; row < groups.size(); ++row) rows[tree.leaf[row]] += weights[row];
        for (Index m = 0; m + 1 < leaves; ++m) {
            const auto a = static_cast<Index>(tree.linkage(m, 0)), b = static_cast<Index>(tree.linkage(m, 1));
            REQUIRE(std::max(a, b) < leaves + m);
            held[leaves + m] = held[a] + held[b];
            rows[leaves + m] = rows[a] + rows[b];
            ++used[a];
            ++used[b];
        }
        CHECK((used.head(2 * leaves - 2).array() == 1).all());
        CHECK((tree.linkage.col(3) == held.tail(leaves - 1)));
        CHECK((tree.rows == rows.tail(leaves - 1)));
        CHECK(tree.linkage(0, 2) >= 0);
        CHECK((tree.linkage.col(2).tail(leaves - 2).array() > tree.linkage.col(2).head(leaves - 2).array())
                  .all());
        CHECK(same_partition(cut(tree, 3), groups.labels));
    }
}

TEST_CASE("The tree's top splits are the probable ones, whatever count was asked", "[result]") {
    Random random(1);
    const Eigen::MatrixXd points = three_blobs(random, 200).points;
    const Tree tree = fit(points).tree();
    CHECK(tree.probability.tail(2).minCoeff() > 0.95);
    CHECK(tree.probability.head(597).maxCoeff() < 0.5);
    CHECK((fit(points, 7).tree().linkage == tree.linkage));
}

TEST_CASE("One place has a leaf and no merge", "[result]") {
    const Tree tree = fit(Eigen::MatrixXd(Eigen::MatrixXd::Ones(5, 2))).tree();
    CHECK(tree.linkage.rows() == 0);
    CHECK((tree.leaf == Eigen::VectorXi::Zero(5)));
    CHECK(fit(Eigen::MatrixXd(0, 2)).tree().leaf.size() == 0);
}

}  // namespace tree_test
