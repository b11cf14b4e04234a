#pragma once

#include <algorithm>
#include <cmath>

#include "verdicts.hpp"

namespace eigencluster::detail {

/// Joins the groups on paper, least logit first, and sums up the splits that this passes. Each counts by its
/// probability and by the size of its smaller side.
inline Overview overview_of(Groups& groups, Verdicts& verdicts, double total) {
    struct Split {
        int a, b;
        double logit, log_gap, log_bond;
    };
    Buffer<Split> splits;
    Buffer<double> sizes(groups.size());
    for (const int group : groups.names()) {
        sizes[group] = groups.side(group).size;
        for (const Groups::Contact& contact : groups.contacts(group)) {
            if (contact.other < group) continue;
            splits.push_back({group, contact.other, verdicts.get(group, contact).logit, std::log(contact.border->shortest),
                              log_bond(groups.pair(group, contact))});
        }
    }
    Overview all;
    UnionFind sets(groups.size());
    for (const int s : sorted_by(splits.size(), [&](int i) { return splits[i].logit; })) {
        const Split& split = splits[s];
        const int a = sets.find(split.a), b = sets.find(split.b);
        if (a == b) continue;
        const double smaller = std::min(sizes[a], sizes[b]), chance = 1 / (1 + std::exp(-split.logit));
        const double weight = chance * smaller / total;
        sizes[sets.join_roots(a, b)] = sizes[a] + sizes[b];
        all.splits += chance;
        all.weight += weight;
        const auto average = [&](double& mean, double value) { mean += weight / all.weight * (value - mean); };
        average(all.log_size, std::log(smaller));
        average(all.logit, split.logit);
        average(all.log_gap, split.log_gap);
        average(all.log_bond, split.log_bond);
        if (20 * smaller >= total) all.clearest = split.logit;
    }
    return all;
}

}  // namespace eigencluster::detail
