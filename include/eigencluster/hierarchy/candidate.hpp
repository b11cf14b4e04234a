#pragma once

#include <cstddef>

namespace eigencluster {

/// A plausible number of clusters. Under the default count rule the score is its probability. Under the
/// others, scores compare within one list: higher is more plausible.
struct Candidate {
    int count;
    double score;
};

namespace detail {

/// A result offers at most this many counts.
inline constexpr std::size_t most_candidates = 8;

}  // namespace detail
}  // namespace eigencluster
