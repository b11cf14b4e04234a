#pragma once

#include <algorithm>
#include <cmath>

#include "../detail/sequences.hpp"
#include "../neighbors/neighbors.hpp"
#include "group.hpp"

namespace eigencluster::detail {

/// Scores a border above zero if one cluster would not show it by chance: because it is an empty gap, or
/// because it is a valley. The gap's test is a Poisson probability. The valley's terms each have a reason,
/// and their weights were fitted on data with one cluster and with many. docs/count.md explains both.
class Significance {
public:
    /// Smaller groups are strays, whatever the border.
    static constexpr float least_size = 4;
    /// Above this score a border is beyond doubt.
    static constexpr double clear = 5;

    /// `measured` has the data's own lengths, and `dimension` is the data's own, also in an eigenmap.
    Significance(const Edges<float>& measured, double dimension, bool embedded)
        : points_(measured.copies.array().cast<double>().sum()),
          dimension_(dimension),
          embedded_(embedded),
          resolution_(measured.resolution),
          degree_(std::min(
              28.0, static_cast<double>(measured.target.size()) / static_cast<double>(measured.size()))) {
        // For independent points in d dimensions, ln(r[j] / r[j - 1]) has the mean 1 / (j d).
        double rows = 0, first = 0, later = 0;
        for (const int i : spaced(measured.size(), 2048)) {
            if (measured.start[i + 1] - measured.start[i] < 8) continue;
            const float* r = measured.length.data() + measured.start[i];
            rows += 1;
            first += std::log(double{r[1]} / r[0]);
            later += std::log(double{r[7]} / r[1]) / 1.593;  // 1/2 + ... + 1/7
        }
        if (later > 0) evenness_ = -std::log(std::clamp(first / later / 0.9, 0.3, 1.0));
        gap_dimension_ = std::clamp(rows / (first + 1e-9) / 2, 1.0, 3.0);
    }

    /// Raises the bar with what a first pass found: how many clusters, and whether any border was clear.
    void learn(double clusters, bool any_clear) {
        usual_size_ = points_ / clusters;
        any_clear_ = any_clear;
    }

    bool embedded() const { return embedded_; }

    double operator()(const Group& a, const Group& b, const Border& border) const {
        if (std::min(a.size, b.size) < least_size) return -100;
        const double one = valley(a, border), other = valley(b, border);
        // Both sides have to see the valley, but a side that sees it plainly helps a little.
        const double both = std::min(one, other) + std::min(std::abs(one - other), 4.0) / 3;
        // On a curve, every chance gap looks like a valley. So there an ordinary gap speaks against one.
        const double gap = empty_gap(a, b, border);
        const double curve = resolution_ > 0 ? 0
                                             : std::max(slenderness(a), slenderness(b)) *
                                                   std::clamp(2 * (2 - dimension_), 0.0, 1.0);
        return std::max(gap, both + 0.25 * curve * std::clamp(gap, -6.0, 0.0));
    }

    /// ln of how much narrower a border is than a group's own waist: the eigengap, in local form.
    static double narrowing(const Group& group, const Border& border) {
        return -std::log(border.cut / (group.waist.cut + 1e-37) + 0.002);
    }

private:
    /// -ln of the chance of such a gap among evenly dense points, less that of meeting one somewhere.
    double empty_gap(const Group& a, const Group& b, const Border& border) const {
        const double smaller = std::min(a.size, b.size), links = 2 * (smaller - 1);
        const double spacings =
            std::max(0.0, border.gap - 1.5 * resolution_) / std::max(a.spacing(), b.spacing());
        // Chance gaps are longest on a curve, so that is the test. Curves that run side by side have more
        // pairs across than a waist does, which no break in one curve has.
        const double contact =
            std::sqrt(std::max(1.0, double{border.pairs} / std::max(a.waist.pairs, b.waist.pairs)));
        double evidence =
            links * std::log1p((spacings + (contact - 1) * std::max(0.0, spacings - 3)) / links);
        if (spacings > 2) {  // A few points are no curve, and in more dimensions a gap around them is rarer.
            const double few = std::min(links, 16.0);
            evidence = std::max(evidence, few * gap_dimension_ *
                                              std::log1p((spacings - 2) / std::pow(few, 1 / gap_dimension_)));
        }
        return evidence - std::log(usual_size_ > 0 ? usual_size_ : smaller) - 5;
    }

    double valley(const Group& group, const Border& border) const {
        const Border& waist = group.waist;
        const double fewer_pairs = std::log(double{waist.pairs} / border.pairs);
        // Chance makes many more small groups than large ones.
        const double below = usual_size_ > 0 ? std::max(0.0, std::log(usual_size_ / group.size)) : 0;
        const double smallness = std::min(below, 2.0) + std::max(0.0, below - 4) / 3;
        if (embedded_) {
            // An eigenmap deepens every valley. In few dimensions it even digs some, so more is asked there.
            return narrowing(group, border) + 0.4 * std::min(fewer_pairs, 4.0) + 0.1 * std::log(group.size) -
                   0.3 * std::log(points_ / group.size) - 2.0 * smallness +
                   2.6 * std::log(std::min(dimension_, 24.0) / 10) - 0.3;
        }
        const double inside = (waist.log_bandwidth / waist.pairs + group.log_bandwidth / group.size) / 2;
        const double thinning =
            std::clamp(dimension_ * (border.log_bandwidth / border.pairs - inside), -0.5, 3.0);
        const double evidence = narrowing(group, border) + 1.6 * thinning +
                                0.8 * std::log(double{border.gap} / waist.gap) +
                                0.2 * std::clamp(fewer_pairs, -2.0, 2.0);
        // Chance valleys are deepest where a waist holds few pairs, and in few dimensions. Evenly spaced
        // points have none.
        const double noise = 1.8 * std::pow(100 / std::clamp<double>(waist.pairs, 10, 600), 1.0 / 6) +
                             3.5 / std::sqrt(group.size) - 1.7 * std::log(dimension_ / 2) - 1.2 * evenness_ -
                             0.25;
        // Among clearly separate pieces, a weak valley across a long thin one is seldom meant.
        return evidence - noise - 2.4 * smallness - (any_clear_ ? 1.5 * slenderness(group) : 0);
    }

    /// From 0 for a waist as wide as a round group's of that size, to 1.
    double slenderness(const Group& group) const {
        const double size = group.size,
                     round = std::min(size * size / 5,
                                      0.14 * std::pow(degree_, 1.5) * std::sqrt(std::min(size, 200.0)));
        return std::clamp(std::log(round / group.waist.pairs), 0.0, 1.0) *
               std::clamp(size / 20 - 1, 0.0, 1.0);
    }

    double points_, dimension_;
    bool embedded_;
    double resolution_, degree_;
    /// 0 for independent points, and 1.2 for a lattice.
    double evenness_ = 0;
    /// Half the dimension between nearest neighbors, to be safe.
    double gap_dimension_ = 1;
    /// Zero until a first pass has found it.
    double usual_size_ = 0;
    bool any_clear_ = false;
};

}  // namespace eigencluster::detail
