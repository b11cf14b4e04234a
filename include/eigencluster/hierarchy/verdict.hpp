#pragma once

#include <functional>

namespace eigencluster::detail {

struct Pair;

/// What a judge says of two adjacent groups.
struct Verdict {
    /// Under this logit a merge needs no second look, and over the other a split is beyond doubt.
    static constexpr float doubtful = -2.5F, sure = 4;

    /// A split needs odds of two to one. A fit has thousands of chances to make a false one, and only a few
    /// true ones to miss.
    static constexpr float split = 0.693F;

    /// ln of the odds that they are different clusters.
    float logit;
    /// How far apart they are, as a stored length. Unlike the shortest edge, it need not hang on one stray.
    double distance;
};

using Judge = std::function<Verdict(const Pair&)>;

}  // namespace eigencluster::detail
