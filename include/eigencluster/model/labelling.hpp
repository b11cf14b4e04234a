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

/// The share of a part that keeps its company when its nodes go from the `old` clusters to new ones.
inline double agreement(const Eigen::VectorXi& old, const Eigen::VectorXi& now, const Eigen::VectorXd& copies,
                        Index count) {
    Eigen::MatrixXd table = Eigen::MatrixXd::Zero(count, count);
    for (Index i = 0; i < old.size(); ++i) table(old[i], now[i]) += copies[i];
    return table.rowwise().maxCoeff().sum() / table.sum();
}

/// Redraws the clusters within each part by unmixing its eigenvectors, where the new ones have at least
/// the given agreement with the old. A part with one cluster is a null vector, and needs no solve.
inline void unmix_parts(const Problem<float>& problem, const Partition& parts, const AnyUnmixer& unmixer,
                        double least_agreement, double least_size, Partition& clusters,
                        const Context& context) {
    // Beyond this many vectors the solve takes far longer than the rest of the fit.
    constexpr int most_vectors = 128;
    if (parts.count == clusters.count) return;
    const Buckets members(parts);
    const Buffer<int> place = members.places();
    Buffer<int> local(clusters.count, -1);
    for (int part = 0; part < parts.count; ++part) {
        const Members nodes = members[part];
        Buffer<int> names;
        Buffer<double> sizes;
        Eigen::VectorXi old(nodes.size());
        for (Index i = 0; i < nodes.size(); ++i) {
            const int name = clusters.group[nodes[i]];
            if (local[name] < 0) {
                local[name] = static_cast<int>(names.size());
                names.push_back(name);
                sizes.push_back(0);
            }
            sizes[old[i] = local[name]] += problem.graph.edges->copies[nodes[i]];
        }
        const auto count = static_cast<int>(names.size());
        if (count == 1 || count > most_vectors) continue;
        const Spectrum spectrum = solve_part(problem, parts, nodes, place, count, context);
        const Eigen::VectorXi labels = unmixer(spectrum, count, context).labels;
        // A few strays can take an eigenvector for themselves. The tree knows better.
        if (!all_filled(labels, spectrum.copies, count,
                        std::max(least_size, sizes.array().minCoeff() * 0.25)))
            continue;
        if (agreement(old, labels, spectrum.copies, count) < least_agreement) continue;
        for (Index i = 0; i < nodes.size(); ++i) clusters.group[nodes[i]] = names[labels[i]];
    }
}

/// The tree says how many clusters each part holds, and the eigenvectors say where they are.
inline Partition cut_and_unmix(const Hierarchy& hierarchy, const Model& model, int count, double least_size,
                               const Context& context) {
    Partition clusters = hierarchy.cut(count);
    const Partition significant = hierarchy.cut(count, Split::significant),
                    clear = hierarchy.cut(count, Split::clear);
    // Eigenvectors draw smoother borders than merging does, but left alone they cut long clusters across.
    // So they may only adjust what the tree is sure of, or what it found in an eigenmap already.
    constexpr double adjust = 0.85;
    const bool trust_tree =
        model.space.provenance.original && model.options.count_rule == CountRule::significance;
    unmix_parts(hierarchy.coarse, significant, model.unmixer, trust_tree ? adjust : 0, least_size, clusters,
                context);
    if (clear.count < significant.count)
        unmix_parts(hierarchy.coarse, clear, model.unmixer, adjust, least_size, clusters, context);
    return clusters;
}

inline int within_bounds(int count, const Options& options) {
    return std::max(options.min_clusters, std::min(count, options.max_clusters.value_or(count)));
}

/// For an unmixer that finds the count itself.
inline Unmixing unmix_whole(const Hierarchy& hierarchy, const AnyUnmixer& unmixer, std::optional<int> count,
                            double least_size, const Context& context) {
    const Options& options = context.options;
    const Spectrum spectrum =
        solve(hierarchy.coarse, std::min<Index>(unmixer.vectors(), hierarchy.coarse.size()), context);
    Unmixing found = unmixer(spectrum, count, context);
    const int own = found.labels.maxCoeff() + 1;
    for (int allowed = count.value_or(within_bounds(own, options));; --allowed) {
        if (!count && allowed != own) found = unmixer(spectrum, allowed, context);
        if (all_filled(found.labels, spectrum.copies, allowed, allowed == 1 ? 0 : least_size)) return found;
        require(!count && allowed > options.min_clusters, "the unmixer found no ", allowed,
                " clusters with min_cluster_size of ", options.min_cluster_size);
    }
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
        nodes_for(model.problem.size(), *count) >
            nodes_for(model.problem.size(), options.clusters.value_or(options.min_clusters))) {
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
        const Unmixing found = unmix_whole(hierarchy, model.unmixer, count, least_size, context);
        clusters = {Buffer<int>(found.labels.size()), found.labels.maxCoeff() + 1};
        clusters.group.array() = found.labels;
        for (const Index mode : found.modes) {
            result.modes.push_back(static_cast<int>(
                std::find(hierarchy.group.begin(), hierarchy.group.end(), mode) - hierarchy.group.begin()));
        }
    } else {
        clusters = cut_and_unmix(
            hierarchy, model,
            count.value_or(std::min(hierarchy.most, within_bounds(hierarchy.candidates[0].count, options))),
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
