#pragma once

#include <algorithm>
#include <optional>

#include "model.hpp"

namespace eigencluster::detail {

/// Clusters of the graph's nodes.
struct Labelling {
    int count = 0;
    Memberships memberships;
    /// A node per cluster, if the unmixer sought modes.
    Buffer<int> modes;
    /// Per node, or empty: whether it lies in a separate group under `min_cluster_size`.
    Buffer<char> stray;
};

/// Whether each of `count` labels has rows, of at least `least_size` copies.
inline bool all_filled(const Eigen::VectorXi& labels, const Eigen::VectorXd& copies, int count,
                       double least_size) {
    Eigen::VectorXd sizes = Eigen::VectorXd::Zero(count);
    for (Index i = 0; i < labels.size(); ++i) sizes[labels[i]] += copies[i];
    return sizes.minCoeff() > 0 && sizes.minCoeff() >= least_size;
}

/// Cuts the hierarchy into `count` clusters. Severed parts are null vectors, and need no solve. Within a
/// part that holds several clusters, the tree says how many and the eigenvectors say where.
inline Partition unmix_parts(const Hierarchy& hierarchy, const AnyUnmixer& unmixer, int count,
                             double least_size, const Context& context) {
    // Beyond this many vectors the solve takes longer than the whole fit, and the tree's own cut stands.
    constexpr Index most_vectors = 128;
    Partition clusters = hierarchy.cut(count);
    const Partition parts = hierarchy.cut(count, true);
    if (parts.count == count) return clusters;
    const Buckets members(parts);
    const Buffer<int> place = members.places();
    Buffer<char> seen(count, 0);
    for (int part = 0; part < parts.count; ++part) {
        const Members nodes = members[part];
        Buffer<int> names;
        for (const int node : nodes) {
            if (std::exchange(seen[clusters.group[node]], 1) == 0) names.push_back(clusters.group[node]);
        }
        if (names.size() == 1 || names.size() > most_vectors) continue;
        const Spectrum spectrum = solve_part(hierarchy.coarse, parts, nodes, place, names.size(), context);
        const Eigen::VectorXi labels = unmixer(spectrum, static_cast<int>(names.size()), context).labels;
        if (!all_filled(labels, spectrum.copies, static_cast<int>(names.size()), least_size)) continue;
        for (Index i = 0; i < nodes.size(); ++i) clusters.group[nodes[i]] = names[labels[i]];
    }
    return clusters;
}

/// For an unmixer that finds the count itself.
inline Unmixing unmix_whole(const Hierarchy& hierarchy, const AnyUnmixer& unmixer, std::optional<int> count,
                            const Context& context) {
    const Options& options = context.options;
    const Spectrum spectrum =
        solve(hierarchy.coarse, std::min<Index>(unmixer.vectors(), hierarchy.coarse.size()), context);
    Unmixing found = unmixer(spectrum, count, context);
    const int own = found.labels.maxCoeff() + 1,
              allowed = std::clamp(own, options.min_clusters,
                                   options.max_clusters.value_or(std::max(own, options.min_clusters)));
    if (!count && allowed != own) found = unmixer(spectrum, allowed, context);
    require(all_filled(found.labels, spectrum.copies, count.value_or(allowed), 0),
            "the unmixer left a cluster empty");
    return found;
}

inline int chosen_count(const Hierarchy& hierarchy, const Options& options) {
    const int first = hierarchy.candidates[0].count;
    return std::clamp(first, options.min_clusters,
                      std::max(options.min_clusters, options.max_clusters.value_or(first)));
}

inline void check_count(int count, const Model& model, const Hierarchy& hierarchy) {
    const Options& options = model.options;
    require(count >= 1, "clusters must be positive, but is ", count);
    require(count <= model.problem.size(), count, " clusters were asked, but there are only ",
            model.problem.size(), options.landmarks ? " landmarks" : " distinct points");
    const int groups = model.space.provenance.ties.count;
    require(groups == 0 || count <= groups, count, " clusters were asked, but min_gap of ", options.min_gap,
            " leaves only ", groups, " groups");
    require(count <= hierarchy.most, count, " clusters were asked, but only ", hierarchy.most,
            " were found with min_cluster_size of ", options.min_cluster_size);
}

/// Chooses the cut, solves, unmixes, lifts to the nodes and refines.
inline Labelling label(const Model& model, std::optional<int> count, const Context& context) {
    const Options& options = context.options;
    const Provenance& provenance = model.space.provenance;
    std::optional<Hierarchy> finer;
    const bool coarsened = model.hierarchy.coarse.size() < model.problem.size();
    if (count && coarsened &&
        nodes_for(*count) > nodes_for(options.clusters.value_or(options.min_clusters))) {
        Options asked = options;
        asked.clusters = asked.max_clusters = std::max(*count, options.min_clusters);
        finer = build_hierarchy(model.problem, Context(asked), provenance);
    }
    const Hierarchy& hierarchy = finer ? *finer : model.hierarchy;
    check_count(count.value_or(options.min_clusters), model, hierarchy);

    context.begin("unmix", 0.9);
    const double least_size = options.min_cluster_size / provenance.weight_unit;
    Labelling result;
    Partition clusters;
    if (model.unmixer.vectors() > 0) {
        const Unmixing found = unmix_whole(hierarchy, model.unmixer, count, context);
        clusters = {Buffer<int>(found.labels.size()), found.labels.maxCoeff() + 1};
        clusters.group.array() = found.labels;
        for (const Index mode : found.modes) {
            result.modes.push_back(static_cast<int>(
                std::find(hierarchy.group.begin(), hierarchy.group.end(), mode) - hierarchy.group.begin()));
        }
    } else {
        clusters = unmix_parts(hierarchy, model.unmixer,
                               count.value_or(std::min(hierarchy.most, chosen_count(hierarchy, options))),
                               least_size, context);
    }
    result.count = clusters.count;

    context.begin("refine", 0.95);
    const bool refine = options.refine && result.modes.empty();  // A mode has to stay in its own cluster.
    Memberships coarse = Memberships::of(std::move(clusters));
    if (refine) diffuse(hierarchy.coarse.graph, 4, result.count, least_size, coarse, context);
    result.memberships = coarse.lifted(hierarchy.group, context);
    if (refine && hierarchy.coarse.size() < model.problem.size() && provenance.ties.count == 0) {
        diffuse(model.problem.graph, 4, result.count, least_size, result.memberships, context);
    }
    if (!hierarchy.strays.empty()) {
        Buffer<char> flagged(hierarchy.coarse.size(), 0);
        for (const int node : hierarchy.strays) flagged[node] = 1;
        for (const int node : hierarchy.group) result.stray.push_back(flagged[node]);
    }
    return result;
}

}  // namespace eigencluster::detail
