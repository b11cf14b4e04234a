#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "../detail/finite.hpp"
#include "../detail/sequences.hpp"
#include "../error.hpp"

// Tells similarities from distances, whatever their scale and order.

namespace eigencluster::detail {

/// A row's other rows and its numbers for them, by row. It lists itself at 0.
using Listed = Buffer<std::pair<int, double>>;

/// How little two rows have in common: first by the share of the rows that only one lists, then by how far
/// their numbers for the rest differ.
inline std::pair<double, double> unlikeness(const Listed& one, const Listed& other, int first, int second) {
    double shared = 0, difference = 0;
    auto theirs = other.begin();
    for (const auto& [row, value] : one) {
        while (theirs != other.end() && theirs->first < row) ++theirs;
        if (theirs == other.end() || theirs->first != row) continue;
        ++shared;
        if (row != first && row != second) difference += std::abs(value - theirs->second);
    }
    return {-shared / (static_cast<double>(one.size() + other.size()) - shared), difference};
}

/// A point sees the others much as its nearest neighbor does, and less as its farthest does. Similarities
/// turn that around. `visit(row, take)` calls take(other row, number) for a row's entries, and `own(row)` is
/// its number for itself, or 0.
template <class Visit, class Own>
void refuse_similarities(Index size, const Visit& visit, const Own& own) {
    const auto listed_by = [&](int i) {
        Listed listed(1, {i, 0.0});
        visit(i, [&](int j, double value) { listed.emplace_back(j, value); });
        std::sort(listed.begin(), listed.end());
        const auto same_row = [](const auto& a, const auto& b) { return a.first == b.first; };
        listed.erase(std::unique(listed.begin(), listed.end(), same_row), listed.end());
        return listed;
    };
    double as_distances = 0, as_similarities = 0, most_like_themselves = 0;
    for (const int i : spaced(size, 256)) {
        const Listed mine = listed_by(i);
        std::pair least(unbounded<double>, i), most(0.0, i);
        for (const auto& [j, value] : mine) {
            if (j == i) continue;
            least = std::min(least, {value, j});
            most = std::max(most, {value, j});
        }
        if (least.first >= most.first) continue;
        const auto to_least = unlikeness(mine, listed_by(least.second), i, least.second),
                   to_most = unlikeness(mine, listed_by(most.second), i, most.second);
        as_distances += to_least < to_most ? 1 : 0;
        as_similarities += to_most < to_least ? 1 : 0;
        const double self = own(i);
        most_like_themselves += is_finite(self) && self >= most.first ? 1 : 0;
    }
    // A large diagonal alone may be a mask, but beside it a plain majority will do.
    const double votes = as_distances + as_similarities, lead = as_similarities - as_distances;
    const bool is_clear = lead > votes / 3 && lead > 4 * std::sqrt(votes);
    require(!is_clear && (lead <= std::sqrt(votes) || 2 * most_like_themselves <= votes),
            "these distances look like similarities, as the rows with the largest numbers between them are "
            "the most alike. Give distances, such as sqrt(2 - 2 s) for a cosine s");
}

}  // namespace eigencluster::detail
