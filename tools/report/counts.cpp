#include "report/counts.hpp"

#include <algorithm>
#include <set>

namespace eigencluster::report {
namespace {

constexpr Index most_listed = 200;

void add_count(Counts& counts, const Subject& subject, const Result& result, const Tree& tree) {
    const bool is_fitted = counts.described.empty();
    const Index listed = std::min<Index>(result.count, most_listed), merges = tree.probability.size();
    Json one{{"count", result.count},
             {"sizes", Eigen::VectorXd(result.sizes.head(listed))},
             {"total", result.sizes.sum()},
             {"outliers", (result.labels.array() < 0 && tree.leaf.array() >= 0).count()},
             {"exemplars", Json::array()},
             {"command",
              shortened(subject.command(is_fitted ? std::nullopt : std::optional(result.count)), 30'000)}};
    std::for_each_n(result.exemplars.begin(), listed, [&](Index exemplar) {
        const auto row = static_cast<int>(exemplar);
        const Index drawn = std::ranges::find(counts.exemplars, row) - counts.exemplars.begin();
        if (drawn == counts.exemplars.size()) counts.exemplars.push_back(row);
        one["exemplars"].push_back({{"place", subject.place(row)}, {"drawn", drawn}});
    });
    if (result.count > 1 && result.count - 1 <= merges)
        one["weakest"] = tree.probability.tail(result.count - 1).minCoeff();
    if (result.count > 0 && result.count <= merges) one["next"] = tree.probability[merges - result.count];
    counts.described.push_back(std::move(one));
    counts.labelings.add(result.labels);
}

}  // namespace

Counts offer_counts(const Subject& subject, const Result& fitted, const Tree& tree, int most) {
    Counts counts{Labelings(fitted.labels.size())};
    add_count(counts, subject, fitted, tree);
    std::set<int> others;
    for (int count = 1; count <= most; ++count) others.insert(count);
    for (const Candidate& candidate : fitted.candidates) others.insert(candidate.count);
    for (const int count : others) {
        try {
            if (count != fitted.count) add_count(counts, subject, fitted.with_clusters(count), tree);
        } catch (const InvalidInput&) {      // The user's limits rule this count out,
        } catch (const NumericalFailure&) {  // or its eigenvectors do. Neither spoils the fit.
        }
    }
    for (Json& one : counts.described) {
        for (const Candidate& candidate : fitted.candidates) {
            if (one["count"] == candidate.count) one["score"] = candidate.score;
        }
    }
    return counts;
}

}  // namespace eigencluster::report
