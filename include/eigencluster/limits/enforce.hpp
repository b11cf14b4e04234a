#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "balancing.hpp"
#include "known_labels.hpp"
#include "quotas.hpp"
#include "regrouping.hpp"

// From the clusters that the data suggests to the nearest ones that keep all the user's limits.

namespace eigencluster::detail {

inline Buffer<int> groups_per_region(const Atoms& atoms, const Partition& groups) {
    Buffer<int> counts(atoms.regions.count, 0);
    for (const Lot& lot : lots_of(atoms, groups)) ++counts[lot.region];
    return counts;
}

/// Groups that are too large divide, and those that are too small join a neighbor.
inline Partition within_sizes(const Atoms& atoms, const Partition& groups, const Quotas& quotas,
                              const Context& context) {
    Buffer<double> finest;
    bool is_broken = false;
    for (const Lot& lot : lots_of(atoms, groups)) {
        finest.push_back(atoms.is_over(lot.size) ? atoms.most / 4 : 0);
        is_broken = is_broken || atoms.is_over(lot.size) || atoms.is_under(lot.size);
    }
    if (!is_broken) return groups;
    const auto fit = [&](const Lot& a, const Lot& b) { return !atoms.is_over(a.size + b.size); };
    Regrouping regrouping(atoms, groups, finest, quotas.fewest, context);
    regrouping.rejoin(fit);
    regrouping.merge(
        [&](const Lot& a, const Lot& b) { return atoms.is_under(a.size) || atoms.is_under(b.size); }, fit);
    return regrouping.groups();
}

/// Exactly `counts` groups in each region, if a few rounds reach that.
inline std::optional<Partition> at_counts(const Atoms& atoms, Partition groups, const Buffer<int>& counts,
                                          const Context& context) {
    const auto any = [](const Lot& /*a*/, const Lot& /*b*/) { return true; };
    const Buffer<Lot> regions = lots_of(atoms, atoms.regions);
    // Cells that known labels hold together may be too few at first, and groups that no edge joins too many.
    for (int round = 0; round < 16; ++round) {
        const double share = round == 0 ? 0.25 : 0;
        const Buffer<int> now = groups_per_region(atoms, groups);
        if (now == counts) return groups;
        Buffer<double> finest;
        for (const Lot& lot : lots_of(atoms, groups)) {
            const int r = lot.region;
            finest.push_back(now[r] < counts[r] ? std::max(share * regions[r].size / counts[r], 1e-300) : 0);
        }
        Regrouping regrouping(atoms, groups, finest, counts, context);
        regrouping.rejoin(any);
        regrouping.merge(any, [&](const Lot& a, const Lot& b) { return !atoms.is_over(a.size + b.size); });
        groups = regrouping.groups();
    }
    return {};
}

/// `count` is the one that was asked, if any. The noise, if there is some, is one more group.
inline Partition enforced(const Atoms& atoms, const Partition& suggested, std::optional<int> count,
                          const Context& context) {
    const Options& options = context.options;
    const Quotas quotas(atoms, count, options);
    Partition groups = by_key(atoms.size(), [&](int i) {
        return pair_key(atoms.regions.group[i], atoms.weight[i] > 0 ? suggested.group[i] : 0);
    });
    const bool has_labels = atoms.known.array().maxCoeff() >= 0;
    if (has_labels) groups = following_labels(atoms, groups, context);
    groups = within_sizes(atoms, groups, quotas, context);
    const Buffer<int> counts = quotas.allot(groups_per_region(atoms, groups));
    std::optional<Partition> balanced = at_counts(atoms, std::move(groups), counts, context);
    if (balanced) balanced = Balancing(atoms, std::move(*balanced)).run(context);
    if (balanced) return std::move(*balanced);
    refuse("no clusters were found that keep ", atoms.least > 0 ? "min_cluster_size" : "",
           atoms.least > 0 && options.max_cluster_size ? " and " : "",
           options.max_cluster_size ? "max_cluster_size" : "", " with ",
           count ? "the clusters that were asked" : "these weights", options.min_gap > 0 ? ", min_gap" : "",
           options.max_gap ? ", max_gap" : "", has_labels ? ", the known labels" : "");
}

}  // namespace eigencluster::detail
