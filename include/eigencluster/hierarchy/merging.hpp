#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "constraints.hpp"
#include "dendrogram.hpp"
#include "scales.hpp"
#include "shortcuts.hpp"
#include "verdicts.hpp"

namespace eigencluster::detail {

/// Merges the leaves into one group, the plainest cases first, so that the hard ones are judged between
/// groups that are nearly whole.
class Merging {
public:
    Merging(Evidence& evidence, const Constraints& constraints, const Judge& judge, const Context& context)
        : groups_(evidence),
          verdicts_(groups_, judge),
          constraints_(constraints),
          context_(context),
          setting_(evidence.setting) {}

    Dendrogram grow(Buffer<int> leaf, Problem<float> coarse) {
        Dendrogram tree{std::move(leaf), std::move(coarse)};
        join_by_bond();
        join_by_logit();
        for (int i = 0; i < groups_.size(); ++i) {
            if (groups_.side(groups_.group_of(i)).size < constraints_.least_size) tree.strays.push_back(i);
        }
        shortcuts_ = shortcuts(groups_, setting_);
        groups_.connect(shortcuts_);
        const Scales scales = find_scales(groups_, verdicts_, constraints_.min_gap);
        join_clusters(scales);
        join_components();

        for (const int s : sorted_by(inner_.size(), [&](int i) { return inner_[i].cost; })) {
            tree.merges.push_back(inner_[s].merge);
            tree.merges.back().height = std::log1p(std::exp(inner_[s].cost));
            tree.most_clusters += inner_[s].smaller >= constraints_.least_size ? 1 : 0;
        }
        double height = std::log(2.0);
        int wide = 0;
        for (Index s = 0; s < outer_.size(); ++s) {
            height += s == 0 ? 1 : std::max(0.0, outer_[s].cost - outer_[s - 1].cost);
            // A new scale takes half of the range, so that its count is among the candidates.
            if (s > 0 && scales.level(outer_[s].distance) > scales.level(outer_[s - 1].distance)) height *= 2;
            tree.merges.push_back(outer_[s].merge);
            tree.merges.back().height = height;
            wide += outer_[s].distance >= scales.preferred ? 1 : 0;
        }
        tree.most_clusters += static_cast<int>(outer_.size());
        tree.larger_scale = wide > 0 && wide < outer_.size() ? wide + 1 : 0;
        tree.merges = stacked(std::move(tree.merges), tree.coarse.graph.edges->copies);
        return tree;
    }

private:
    using Contact = Groups::Contact;
    using Offer = std::optional<Groups::Offer>;

    struct Step {
        Merge merge;
        double cost, smaller;
        /// Between clusters alone.
        float distance = std::numeric_limits<float>::max();
    };

    double smaller(int group, const Contact& contact) const {
        return std::min(groups_.side(group).size, groups_.side(contact.other).size);
    }

    double lighter(int group, const Contact& contact) const {
        return std::min(groups_.side(group).mass, groups_.side(contact.other).mass);
    }

    /// Small groups that are to be outliers stay apart, so that several cannot add up to a cluster.
    bool must_join(int group, const Contact& contact) const {
        if (context_.options.label_outliers) return smaller(group, contact) < constraints_.fewest(2);
        return smaller(group, contact) < std::max(constraints_.fewest(2), constraints_.least_size) ||
               is_makeshift(group, contact);
    }

    /// Whether the least size alone holds the smaller side together, over a gap about as wide as this border.
    /// Its pieces then belong no more to each other than to the other side.
    bool is_makeshift(int group, const Contact& contact) const {
        const Side& side = groups_.side(groups_.ordered(group, contact.other).first);
        const double gap = side.waist.shortest;
        return side.half < constraints_.least_size && gap < Border{}.shortest &&
               gap > side.mean(side.spacing) && contact.border->shortest < 1.1 * gap;
    }

    Step step(int group, const Contact& contact, float logit, double cost) const {
        const Border& border = *contact.border;
        // Over a border with any weight to speak of, the sides' indicators are not null vectors.
        const bool is_clear = logit > Verdict::sure && border.bond.cut <= 1e-4 * lighter(group, contact);
        const Merge::Kind kind =
            is_clear ? Merge::clear : (logit > Verdict::split ? Merge::significant : Merge::weak);
        const double all = std::max(setting_.whole.listed, 1.0);
        const double by_chance = 2 * groups_.side(group).listed * groups_.side(contact.other).listed / all;
        const double modularity = (by_chance - border.listed - border.listed_back) / all;
        return {{border.from, border.to, logit, kind, 0, 0, modularity}, cost, smaller(group, contact)};
    }

    /// A merge within a cluster. If more clusters are asked than there are, the one to undo first is that
    /// with the most points at stake: its odds times the share of the data on its smaller side.
    void join_within(int group, const Contact& contact, float logit) {
        const double size = smaller(group, contact);
        const bool allowed = size >= constraints_.least_size;
        logit = allowed ? logit : -Merge::certain;
        const double cost = logit + std::log(size / setting_.whole.size) - (allowed ? 0 : 100);
        inner_.push_back(step(group, contact, logit, cost));
        groups_.join(group, contact);
    }

    template <class Cost>
    Offer cheapest(int group, const Cost& cost) {
        Offer best;
        for (const Contact& contact : groups_.contacts(group)) {
            if (const auto offered = cost(contact, best); offered && (!best || *offered < best->cost))
                best = {*offered, contact};
        }
        return best;
    }

    /// The pairs with the largest cut / min(mass) join, unless the judge has doubts.
    void join_by_bond() {
        const auto offer = [&](int group) {
            return cheapest(group, [&](const Contact& contact, const Offer& best) {
                const Bond& bond = contact.border->bond;
                std::optional cost = std::pair<double, double>(-bond.cut / lighter(group, contact), bond.gap);
                if ((best && *cost >= best->cost) || must_join(group, contact)) return cost;
                const Verdict* const known = verdicts_.known(group, contact);
                return known != nullptr && known->logit > Verdict::doubtful ? std::nullopt : cost;
            });
        };
        const auto consider = [&](int group, const Contact& contact) {
            const float logit =
                must_join(group, contact) ? -Merge::certain : verdicts_.get(group, contact, 1).logit;
            if (logit <= Verdict::doubtful) join_within(group, contact, logit);
        };
        groups_.run(offer, consider, context_);
    }

    /// Then the least logit goes first, while it speaks for one cluster.
    void join_by_logit() {
        const auto offer = [&](int group) {
            return cheapest(group, [&](const Contact& contact, const Offer& /*best*/) {
                const float logit = verdicts_.get(group, contact).logit;
                return logit > Verdict::split ? std::nullopt
                                              : std::optional(std::pair<double, double>(logit, 0));
            });
        };
        const auto consider = [&](int group, const Contact& contact) {
            const bool current = verdicts_.known(group, contact, 1) != nullptr;
            const float logit = verdicts_.get(group, contact, 1).logit;
            if (current && logit <= Verdict::split) join_within(group, contact, logit);
        };
        groups_.run(offer, consider, context_);
    }

    /// What remains are clusters. They join scale by scale, and within one by their odds times their
    /// distance. Odds far beyond doubt count alike.
    void join_clusters(const Scales& scales) {
        const auto cost = [&](int group, const Contact& contact) {
            const Verdict verdict = verdicts_.get(group, contact);
            return std::pair<double, double>(
                smaller(group, contact) < constraints_.least_size ? -1
                                                                  : scales.level(float(verdict.distance)),
                std::min<double>(verdict.logit, 2 * Verdict::sure) + std::log(verdict.distance));
        };
        const auto offer = [&](int group) {
            return cheapest(group, [&](const Contact& contact, const Offer& /*best*/) {
                return std::optional(cost(group, contact));
            });
        };
        const auto consider = [&](int group, const Contact& contact) {
            const bool current = verdicts_.known(group, contact, 1) != nullptr;
            const float logit = verdicts_.get(group, contact, 1).logit;
            if (!current) return;
            if (smaller(group, contact) < constraints_.least_size) return join_within(group, contact, logit);
            outer_.push_back(step(group, contact, logit, cost(group, contact).second));
            outer_.back().distance = float(verdicts_.get(group, contact).distance);
            groups_.join(group, contact);
        };
        groups_.run(offer, consider, context_);
    }

    /// A user's graph may come in pieces. They join the largest, the smallest first. A lone node is no
    /// cluster.
    void join_components() {
        const Buffer<int> pieces = groups_.names();
        const Buffer<int> order =
            sorted_by(pieces.size(), [&](int p) { return groups_.side(pieces[p]).size; });
        const double apart = (outer_.empty() ? 0 : outer_.back().cost) + Merge::certain;
        for (Index p = 0; p + 1 < order.size(); ++p) {
            Border none{{}, pieces[order[p]], pieces[order.back()]};
            const Contact contact{groups_.group_of(none.to), &none};
            if (smaller(none.from, contact) < std::max(constraints_.fewest(2), constraints_.least_size)) {
                join_within(none.from, contact, -Merge::certain / 2);
            } else {
                outer_.push_back(step(none.from, contact, Merge::certain, apart));
                groups_.join(none.from, contact);
            }
        }
    }

    Groups groups_;
    Verdicts verdicts_;
    const Constraints& constraints_;
    const Context& context_;
    const Setting& setting_;
    Buffer<Border> shortcuts_;
    /// The merges within clusters, and those between them in order.
    Buffer<Step> inner_, outer_;
};

}  // namespace eigencluster::detail
