#include "report/sample.hpp"

#include <algorithm>
#include <random>

namespace eigencluster::report {

Buffer<int> sample_rows(Buffer<int> rows, const Labelings& labelings, const Buffer<int>& wanted,
                        const Buffer<int>& outliers, SampleSizes sizes) {
    constexpr int visible = 30, few = 5;
    std::mt19937_64 random(1);
    std::shuffle(rows.begin(), rows.end(), random);
    Buffer<int> sample, shortlist, seen(labelings.labels[0].size(), 0);
    for (const int row : rows) {
        if (seen[labelings.atom[row]]++ < visible) shortlist.push_back(row);
    }
    Buffer<char> taken(labelings.atom.size(), 0);
    const auto take = [&](int row) {
        if (std::exchange(taken[row], 1) == 0) sample.push_back(row);
    };
    const auto take_first = [&](const Buffer<int>& some, Index most) {
        std::for_each_n(some.begin(), std::min(most, some.size()), take);
    };
    const auto fill_clusters = [&](int quota) {
        for (const Buffer<int>& labels : labelings.labels) {
            Buffer<int> shown(labels.array().maxCoeff() + 2, 0);
            const auto of = [&](int row) -> int& { return shown[labels[labelings.atom[row]] + 1]; };
            for (const int row : sample) ++of(row);
            for (const int row : shortlist) {
                if (sizes.of_clusters == 0 || taken[row] != 0 || of(row) >= quota) continue;
                ++of(row);
                --sizes.of_clusters;
                take(row);
            }
        }
    };

    take_first(wanted, wanted.size());
    // A point of every cluster comes before the second point of any.
    for (const int quota : {1, few}) fill_clusters(quota);
    const Index in_order = sample.size();
    take_first(rows, sizes.even);
    take_first(outliers, sizes.of_outliers);
    fill_clusters(visible);
    std::shuffle(sample.begin() + in_order, sample.end(), random);
    return sample;
}

}  // namespace eigencluster::report
