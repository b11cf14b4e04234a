#pragma once

#include <algorithm>
#include <cmath>

#include "network.hpp"

namespace eigencluster::detail {

/// seen ln(seen / expected), a term of a log-likelihood ratio.
inline double surprise(double seen, double expected) {
    return seen > 0 && expected > 0 ? seen * std::log(seen / expected) : 0;
}

/// A planted partition that is fitted to some groups. Edges have one rate inside the groups and one between
/// them, each times what random wiring with the same degrees gives.
class Planted {
public:
    /// Per group, its weight inside, its volume and its nodes. `edges` counts those of them all.
    Planted(const Eigen::ArrayXd& inside, const Eigen::ArrayXd& volume, const Eigen::ArrayXd& size,
            double edges)
        : edges_(edges) {
        const double total = std::max(volume.sum(), 1e-300), nodes = size.sum();
        inside_ = inside.sum() / total;
        by_chance_ = (volume / total).square().sum();
        // Groups of unlike sizes may each need a rate of their own, at Schwarz's price for a parameter.
        double price = 0, naming = 0;
        for (Index c = 0; c < size.size(); ++c) {
            const double share = inside[c] / total, chance = volume[c] / total;
            own_rates_ += surprise(share, chance * chance);
            price += std::log1p(edges * share) / 2;
            naming -= surprise(size[c], nodes);
        }
        evidence_ = std::max(edges * own_rates_ - price, edges * surprise(inside_, by_chance_)) +
                    edges * surprise(1 - inside_, 1 - by_chance_) - naming;
    }

    /// Of the network whose nodes are the groups.
    Planted(const Network& groups, double edges)
        : Planted(groups.graph.self.array().cast<double>(), groups.mass,
                  groups.graph.edges->copies.array().cast<double>(), edges) {}

    /// ln of the odds against random wiring: the likelihood ratio, less what it takes to name each node's
    /// group. That keeps it under zero for any groups of a random graph.
    double evidence() const { return evidence_; }

    double edges() const { return edges_; }
    double modularity() const { return inside_ - by_chance_; }

    /// The rate between groups. If no edge was seen there, half of one might have been.
    double background() const {
        return std::max(1 - inside_, 0.5 / (edges_ + 1)) / std::max(1 - by_chance_, 1e-9);
    }

    /// The resolution at which modularity is this model's likelihood (Newman, 2016).
    double resolution() const { return resolution_at(inside_ / std::max(by_chance_, 1e-300)); }

    /// The same for the rate in the group of a typical edge. It is higher where the sizes differ widely.
    double typical_resolution() const {
        return resolution_at(std::exp(own_rates_ / std::max(inside_, 1e-9)));
    }

private:
    double resolution_at(double rate) const {
        if (modularity() < 1e-6) return 1;
        const double contrast = std::max(rate / background(), 1.001);
        return rate * (1 - 1 / contrast) / std::log(contrast);
    }

    double edges_;
    /// The share of the weight that is inside groups, and that which random wiring puts there.
    double inside_, by_chance_;
    /// The log-likelihood ratio inside the groups, per edge, if each has its own rate.
    double own_rates_ = 0;
    double evidence_;
};

}  // namespace eigencluster::detail
