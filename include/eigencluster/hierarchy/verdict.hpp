#pragma once

#include <functional>

namespace eigencluster::detail {

struct Pair;

/// What a judge says of two adjacent groups.
struct Verdict {
    /// Under this logit a merge needs no second look, and over the other a split is beyond doubt.
    static constexpr float doubtful = -2.5F, sure = 4;

    /// ln of the odds that they are different clusters.
    float logit;
    /// How far apart they are, as a stored length. Unlike the shortest edge, it need not hang on one stray.
    double distance;
};

using Judge = std::function<Verdict(const Pair&)>;

}  // namespace eigencluster::detail
