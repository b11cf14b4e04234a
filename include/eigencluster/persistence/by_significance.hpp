#pragma once

#include <algorithm>
#include <cmath>
#include <queue>
#include <utility>

#include "hierarchy.hpp"
#include "scales.hpp"

namespace eigencluster::detail {

/// Ranks all splits of a merge tree, and chooses the count.
class Ranking {
public:
    /// Groups under `least_size` never count as clusters.
    Ranking(const Level& level, const MergeTree& tree, double least_size, double min_gap, bool embedded)
        : tree_(tree),
          clusters_(tree.clusters()),
          sizes_(clusters_.count, 0),
          least_size_(least_size),
          embedded_(embedded) {
        for (int i = 0; i < level.size(); ++i) sizes_[clusters_.group[i]] += level.edges().copies[i];
        open_ = tree.open;
        connect(level);
        scales_ = find_scales(open_, clusters_, sizes_, min_gap);
        rank_open();
        rank_closed();
    }

    void write(Hierarchy& hierarchy) const {
        for (const Merge& merge : ranked_) {
            hierarchy.splits.push_back({merge.a, merge.b,
                                        merge.score > Significance::clear
                                            ? Split::clear
                                            : (merge.score > 0 ? Split::significant : Split::weak)});
            hierarchy.most += merge.smaller >= least_size_ ? 1 : 0;
        }
        for (int i = 0; i < clusters_.group.size(); ++i) {
            if (sizes_[clusters_.group[i]] < least_size_) hierarchy.strays.push_back(i);
        }
        hierarchy.candidates = candidates(hierarchy.most);
    }

private:
    int cluster(int node) const { return clusters_.group[node]; }

    /// A user's graph may come in pieces.
    void connect(const Level& level) {
        UnionFind sets(clusters_.count);
        for (const Merge& merge : open_) sets.unite(cluster(merge.a), cluster(merge.b));
        const auto in_largest =
            static_cast<int>(std::max_element(clusters_.group.begin(), clusters_.group.end(),
                                              [&](int a, int b) { return sizes_[a] < sizes_[b]; }) -
                             clusters_.group.begin());
        for (int i = 0; i < level.size(); ++i) {
            if (sets.unite(cluster(in_largest), cluster(i)))
                open_.push_back({in_largest, i, {0, 0, Merge::endless, 0}, 100, 0, 100});
        }
    }

    /// Joins the clusters, weakest border first. Significance saturates, so the gap counts too, and so
    /// does the size: when fewer clusters are asked than there are, the small ones should give way.
    void rank_open() {
        UnionFind sets(clusters_.count);
        Buffer<double> sizes = sizes_;
        const auto smaller = [&](const Merge& merge) {
            return std::min(sizes[sets.find(cluster(merge.a))], sizes[sets.find(cluster(merge.b))]);
        };
        const auto strength = [&](const Merge& merge) {
            const auto scale = std::upper_bound(scales_.gaps.begin(), scales_.gaps.end(), merge.border.gap) -
                               scales_.gaps.begin();
            const double tier = smaller(merge) < least_size_ ? -1 : static_cast<double>(scale);
            return 1e4 * tier + merge.narrowing + 2.0 * std::log(merge.border.gap) +
                   (embedded_ ? 2.0 : 1.0) * std::log(smaller(merge));
        };
        std::priority_queue<std::pair<double, int>> queue;
        for (int m = 0; m < open_.size(); ++m) queue.emplace(-strength(open_[m]), m);
        while (!queue.empty()) {
            const auto [key, m] = queue.top();
            queue.pop();
            Merge merge = open_[m];
            const int a = sets.find(cluster(merge.a)), b = sets.find(cluster(merge.b));
            if (a == b) continue;
            if (strength(merge) > -key) {  // Its sides have grown since.
                queue.emplace(-strength(merge), m);
                continue;
            }
            merge.smaller = static_cast<float>(smaller(merge));
            sizes[sets.join_roots(a, b)] = sizes[a] + sizes[b];
            const bool counts =
                merge.smaller >= std::max<double>(least_size_, merge.border.gap == Merge::endless ? 2 : 0);
            (counts ? ranked_ : rest_).push_back(merge);
            if (counts) strengths_.push_back(-key);
        }
        std::reverse(ranked_.begin(), ranked_.end());
        std::reverse(strengths_.begin(), strengths_.end());
    }

    /// The borders inside the clusters follow, nearest to significance first.
    void rank_closed() {
        rest_.insert(rest_.end(), tree_.closed.rbegin(), tree_.closed.rend());
        const auto merit = [&](const Merge& merge) {
            if (merge.smaller < least_size_) return -1e6;
            if (merge.smaller < Significance::least_size)
                return std::min(merge.narrowing, 1.0) - 1e3 + merge.smaller;
            // In an eigenmap, what goes unnoticed is mostly small clusters, and large ones have false
            // valleys.
            return merge.score - (embedded_ ? std::log(merge.smaller) : 0);
        };
        for (const int m : sorted_by(rest_.size(), [&](int i) { return -merit(rest_[i]); }))
            ranked_.push_back(rest_[m]);
    }

    /// A count scores the least margin by which its splits are significant and the next is not. A count
    /// that drops significant splits is still plausible if those are much weaker than the rest.
    std::vector<Candidate> candidates(int most) const {
        const auto found = static_cast<int>(strengths_.size()) + 1;
        Buffer<Candidate> all;
        double weakest = 10;
        for (int count = 1; count <= std::min(most, found + static_cast<int>(most_candidates)); ++count) {
            if (count > 1) weakest = std::min(weakest, ranked_[count - 2].score);
            double score = std::min(weakest, count < most ? -ranked_[count - 1].score : weakest);
            if (count == found) score = std::max(score, 0.0);
            if (count > 1 && count < found)
                score = std::max(score, -4 / std::max(0.1, strengths_[count - 2] - strengths_[count - 1]));
            if (count != found) score = std::min(score, -1e-4);
            if (score > -4) all.push_back({count, score});
        }
        std::vector<Candidate> best;
        for (const int i : sorted_by(all.size(), [&](int c) { return -all[c].score; }))
            best.push_back(all[i]);
        const auto coarser = 1 + static_cast<int>(std::count_if(
                                     ranked_.begin(), ranked_.begin() + (found - 1),
                                     [&](const Merge& m) { return m.border.gap >= scales_.preferred; }));
        if (coarser > 1 && coarser < found) {
            best.erase(std::remove_if(best.begin(), best.end(),
                                      [&](const Candidate& c) { return c.count == coarser; }),
                       best.end());
            best.insert(best.begin(), {coarser, best[0].score + 1});
        }
        best.resize(std::min(best.size(), most_candidates));
        return best;
    }

    const MergeTree& tree_;
    Partition clusters_;
    Buffer<double> sizes_;
    double least_size_;
    bool embedded_;
    Scales scales_;
    Buffer<Merge> open_, ranked_, rest_;
    /// Of the ranked borders between clusters.
    Buffer<double> strengths_;
};

inline void rank_by_significance(const Level& level, const Significance& significance, double least_size,
                                 double min_gap, Hierarchy& hierarchy, const Context& context) {
    // Small groups that are to be outliers stay apart, so that several cannot add up to a cluster.
    const MergeTree tree(level, significance, context.options.label_outliers ? 0 : least_size, context);
    Ranking(level, tree, least_size, min_gap, significance.embedded()).write(hierarchy);
}

}  // namespace eigencluster::detail
