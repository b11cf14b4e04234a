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
    const Eigen::Array3d odds{1, std::exp(-1), std::exp(-3)};
    CHECK(detail::count_probabilities(tree).array().isApprox(odds / odds.sum()));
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
