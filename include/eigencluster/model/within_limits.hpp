#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "../limits/enforce.hpp"
#include "labelling.hpp"

namespace eigencluster::detail {

/// Under `label_outliers`, the points of separate groups that are too small to be clusters. A point with a
/// known label is none, nor is any that is tied to one that is none. Empty if no point is.
inline Buffer<char> strays_among(const Fit& fit, Buffer<char> stray) {
    const Constraints& limits = fit.model.constraints;
    const Buffer<double>& weight = fit.model.rows.weight;
    if (!fit.options.label_outliers || (stray.empty() && limits.regions.count == 0)) return {};
    if (stray.empty()) stray = Buffer<char>(weight.size(), 0);
    const auto spare_known = [&](const Partition& groups) {
        Buffer<char> spared(groups.count, 0);
        for (Index i = 0; i < groups.group.size(); ++i) {
            if (stray[i] == 0 || (!limits.known.empty() && limits.known[i] >= 0)) spared[groups.group[i]] = 1;
        }
        for (Index i = 0; i < groups.group.size(); ++i) stray[i] = spared[groups.group[i]] != 0 ? 0 : 1;
    };
    const Partition atoms =
        limits.ties.count > 0 ? limits.ties : Partition{iota(weight.size()), static_cast<int>(weight.size())};
    spare_known(atoms);

    // What is left of a region may be too small in turn.
    const Partition regions =
        limits.regions.count > 0 ? limits.regions : Partition{Buffer<int>(weight.size(), 0), 1};
    Buffer<double> size(regions.count, 0);
    Buffer<char> has_known(regions.count, 0);
    for (Index i = 0; i < weight.size(); ++i) {
        size[regions.group[i]] += stray[i] == 0 ? weight[i] : 0;
        if (!limits.known.empty() && limits.known[i] >= 0) has_known[regions.group[i]] = 1;
    }
    const double least = fit.options.min_cluster_size > 0 ? fit.options.min_cluster_size
                                                          : 3 * fit.model.geometry.neighbors.weight_unit;
    for (Index i = 0; i < weight.size(); ++i) {
        if (size[regions.group[i]] < least) stray[i] = has_known[regions.group[i]] != 0 ? 0 : 1;
    }
    return stray;
}

/// Whether a cluster without its strays is empty, or under the least size beside others.
inline bool has_too_small(const Fit& fit, const Labelling& labelling) {
    if (fit.options.min_cluster_size == 0 && labelling.stray.empty()) return false;
    Buffer<double> sizes(labelling.count, 0);
    for (Index i = 0; i < fit.model.rows.weight.size(); ++i)
        sizes[labelling.memberships.label(i)] += labelling.is_stray(i) ? 0 : fit.model.rows.weight[i];
    const double least = sizes.array().minCoeff();
    return least == 0 || (labelling.count > 1 && least < fit.options.min_cluster_size);
}

/// `tied` gives each point's atom, and `graph` is that of the atoms.
inline Atoms atoms_of(const Fit& fit, const Labelling& labelling, const Partition& tied,
                      const Network& graph) {
    const Model& model = fit.model;
    const Constraints& limits = model.constraints;
    Atoms atoms{graph,
                Buffer<double>(tied.count, 0),
                {},
                Buffer<int>(tied.count, -1),
                Buffer<int>(tied.count),
                fit.options.min_cluster_size,
                fit.options.max_cluster_size.value_or(unbounded<double>)};
    Buffer<int> region(tied.count);
    for (Index i = 0; i < tied.group.size(); ++i) {
        const int atom = tied.group[i];
        atoms.weight[atom] += labelling.is_stray(i) ? 0 : model.rows.weight[i];
        region[atom] = labelling.is_stray(i) ? -1 : (limits.regions.count > 0 ? limits.regions.group[i] : 0);
        atoms.leaf[atom] = model.hierarchy.dendrogram.leaf[i];
        if (!limits.known.empty()) atoms.known[atom] = std::max(atoms.known[atom], limits.known[i]);
    }
    atoms.regions = by_key(tied.count, [&](int atom) { return region[atom]; });
    return atoms;
}

/// Drops the group of the noise. Each of its atoms goes with another of its `suggested` cluster, as a
/// membership needs some cluster.
inline Partition without_noise(const Atoms& atoms, const Partition& groups, const Partition& suggested) {
    Buffer<int> stand_in(suggested.count, -1);
    int any = 0;
    for (Index i = 0; i < atoms.size(); ++i) {
        if (atoms.weight[i] > 0) any = stand_in[suggested.group[i]] = groups.group[i];
    }
    return by_key(atoms.size(), [&](int i) {
        const int other = stand_in[suggested.group[i]];
        return atoms.weight[i] > 0 ? groups.group[i] : (other >= 0 ? other : any);
    });
}

/// The known rows whose label is not the commonest in their cluster.
inline Index outvoted(const Buffer<int>& known, const Labelling& labelling) {
    const Votes votes(known, labelling.count, [&](Index i) { return labelling.memberships.label(i); });
    return (known.array() >= 0).count() - votes.most.array().sum();
}

/// The clusters at a count. Known labels can join clusters more surely than they can divide them, so the
/// rule's own are the start if those mix fewer.
inline Labelling suggested_labelling(const Fit& fit, std::optional<int> count, const Context& context) {
    const Buffer<int>& known = fit.model.constraints.known;
    Labelling asked = label(fit, count, context);
    if (!count || known.empty() || outvoted(known, asked) == 0) return asked;
    Labelling own = label(fit, {}, context);
    return std::move(outvoted(known, own) < outvoted(known, asked) ? own : asked);
}

/// The labelling, changed as far as the limits need it. It has no cluster if all points are strays.
inline Labelling within_limits(const Fit& fit, Labelling labelling, std::optional<int> count,
                               const Context& context) {
    const Model& model = fit.model;
    const Index size = model.rows.weight.size();
    labelling.stray = strays_among(fit, std::move(labelling.stray));
    if (!labelling.stray.empty() && labelling.stray.array().minCoeff() != 0) {
        require(!count && context.options.min_clusters == 1, count ? "clusters" : "min_clusters",
                " cannot be met: label_outliers leaves no group of min_cluster_size",
                fit.options.max_gap ? " within max_gap" : "");
        return {0, {Buffer<int>(size, 0), Buffer<Mix>(1, no_mix)}, {}, std::move(labelling.stray)};
    }
    // The dendrogram knows nothing of these.
    const bool has_others =
        fit.options.max_cluster_size || fit.options.max_gap || !model.constraints.known.empty();
    if (!has_others && labelling.count >= count.value_or(fit.options.min_clusters) &&
        !has_too_small(fit, labelling))
        return labelling;

    const Network& points = model.communities ? model.communities->network : model.problem;
    const Partition& ties = model.constraints.ties;
    const Partition tied = ties.count > 0 ? ties : Partition{iota(size), static_cast<int>(size)};
    const Network of_ties = ties.count > 0 ? contracted(points, ties, context) : Network{};
    Atoms atoms = atoms_of(fit, labelling, tied, ties.count > 0 ? of_ties : points);
    const bool by_ranks = model.geometry.embedded && model.geometry.has_lengths && ties.count == 0 &&
                          !model.constraints.known.empty();
    if (by_ranks) atoms.ranks = &fit.ranks.graph(context);
    Partition suggested{Buffer<int>(tied.count), labelling.count};
    for (Index i = 0; i < size; ++i) suggested.group[tied.group[i]] = labelling.memberships.label(i);

    const Partition held = without_noise(atoms, enforced(atoms, suggested, count, context), suggested);
    if (held.group == by_key(tied.count, [&](int atom) { return suggested.group[atom]; }).group)
        return labelling;
    Partition clusters = lifted(held, tied.group);
    return {
        held.count,
        fit.options.refine ? memberships_in(points, clusters, context) : Memberships::of(std::move(clusters)),
        {},
        std::move(labelling.stray)};
}

}  // namespace eigencluster::detail
