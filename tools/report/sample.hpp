#pragma once

#include "report/labelings.hpp"

namespace eigencluster::report {

struct SampleSizes {
    /// Rows taken at random, and at most how many more of small clusters and of outliers.
    Index even, of_clusters, of_outliers;
};

/// The rows to draw, out of `rows`. Any leading part is a sample too: `wanted` comes first, then a few rows
/// of each cluster of each labeling, and then the rest in a random but repeatable order. `outliers` has the
/// most isolated first.
Buffer<int> sample_rows(Buffer<int> rows, const Labelings& labelings, const Buffer<int>& wanted,
                        const Buffer<int>& outliers, SampleSizes sizes);

}  // namespace eigencluster::report
