#include "report/sample.hpp"

#include <algorithm>
#include <numeric>
#include <random>

namespace eigencluster::cli {

std::vector<std::size_t> sample_rows(const std::vector<std::vector<int>>& labelings, std::size_t even,
                                     std::size_t extra) {
    std::vector<std::size_t> rows(labelings.front().size());
    std::iota(rows.begin(), rows.end(), std::size_t{0});
    std::shuffle(rows.begin(), rows.end(), std::mt19937_64(1));

    // The first `taken` rows are the sample.
    auto taken = std::min(even, rows.size());
    const auto most = std::min(even + extra, rows.size());
    // A point of every cluster comes before the second point of any.
    for (const int quota : {1, 5, 30}) {
        for (const auto& labels : labelings) {
            std::vector<int> shown(static_cast<std::size_t>(*std::max_element(labels.begin(), labels.end()) +
                                                            std::ptrdiff_t{2}));
            const auto of = [&](std::size_t at) -> int& { return shown.begin()[labels[rows[at]] + 1]; };
            for (std::size_t at = 0; at < taken; ++at) ++of(at);
            for (auto at = taken; at < rows.size() && taken < most; ++at) {
                if (of(at) >= quota) continue;
                ++of(at);
                std::swap(rows[taken++], rows[at]);
            }
        }
    }
    rows.resize(taken);
    return rows;
}

}  // namespace eigencluster::cli
