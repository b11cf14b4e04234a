#pragma once

#include <cstddef>
#include <vector>

namespace eigencluster::cli {

/// Rows to draw, in a random but repeatable order: `even` of them evenly, then up to `extra` more, so that
/// each cluster of each labeling shows however small it is. Labels start at -1.
std::vector<std::size_t> sample_rows(const std::vector<std::vector<int>>& labelings, std::size_t even,
                                     std::size_t extra);

}  // namespace eigencluster::cli
