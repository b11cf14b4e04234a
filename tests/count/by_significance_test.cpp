#include <eigencluster/count/by_significance.hpp>

#include "support/catch.hpp"
#include "support/fits.hpp"

namespace by_significance_test {

using namespace eigencluster;
using namespace support;

TEST_CASE("A count is as likely as its splits being real and the later ones not", "[count]") {
    Dendrogram tree;
    for (const float logit : {-2.0F, -1.0F}) tree.merges.push_back({0, 0, logit, Merge::weak, 0});
    tree.most_clusters = 3;
    const Eigen::Array3d odds{1, std::exp(-1) / 2, std::exp(-3) / 4};
    CHECK(detail::count_probabilities(tree, false).array().isApprox(odds / odds.sum(), 1e-3));
}

TEST_CASE("Splits past the most modular count need more evidence, unless the groups are tiny", "[count]") {
    // The likeliest count when the first two splits raise modularity, and the next two lower it.
    const auto chosen = [](const Eigen::Vector4f& logits, double rows) {
        Dendrogram tree;
        tree.most_clusters = 5;
        for (int m = 3; m >= 0; --m)
            tree.merges.push_back({0, 0, logits[m], Merge::weak, 0, rows, m < 2 ? 0.1 : -0.1});
        Index best = 0;
        detail::count_logits(tree, true).array().maxCoeff(&best);
        return best + 1;
    };
    CHECK(chosen({2, 2, 2, 2}, 1000) == 3);
    CHECK(chosen({2, 2, 5, 2}, 1000) == 4);
    CHECK(chosen({2, -1, -1, -1}, 1000) == 2);
    CHECK(chosen({2, 2, 2, 2}, 50) == 5);
}

TEST_CASE("The candidates lie on both sides of the count, by falling probability", "[count]") {
    const int count = GENERATE(2, 5, 40);
    Random random(count);
    const Result result = fit(blobs(random, scattered(random, count, 2, 10, 150), {80}).points);
    REQUIRE(result.count == count);
    CHECK(result.candidates[0].count == count);
    CHECK(result.candidates[0].score > 0.5);
    int least = count, most = count;
    double sum = 0, last = 1;
    for (const Candidate& candidate : result.candidates) {
        least = std::min(least, candidate.count);
        most = std::max(most, candidate.count);
        sum += candidate.score;
        CHECK(std::exchange(last, candidate.score) >= candidate.score);
    }
    CHECK(least < count);
    CHECK(most > count);
    CHECK(sum <= 1 + 1e-9);
}

}  // namespace by_significance_test
