#pragma once

#include <algorithm>
#include <optional>

#include "../spectrum/solve.hpp"
#include "model.hpp"
#include "rivals.hpp"
#include "unmix_parts.hpp"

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

/// Rivals move single points, and belong to the default method. The rule's own count keeps the rule's
/// clusters.
inline bool has_rivals(const Model& model, int count) {
    return model.space.measured.edges && model.space.provenance.ties.count == 0 &&
           model.options.count_rule == CountRule::significance && model.unmixer.vectors() == 0 && count > 1 &&
           count <= most_vectors && count != model.hierarchy.candidates[0].count;
}

/// Replaces the memberships if a rival beats their labels.
inline void challenge(const Model& model, const Hierarchy& hierarchy, double least_size, Labelling& labelling,
                      const Context& context) {
    const Problem<float> ranks = rank_graph(model.space.measured, context);
    Partition cut{Buffer<int>(ranks.size()), labelling.count};
    for (Index i = 0; i < ranks.size(); ++i) cut.group[i] = labelling.memberships.label(i);
    std::optional<Partition> rival = best_rival(ranks, hierarchy, cut, model.unmixer, least_size, context);
    if (!rival) return;
    labelling.memberships = Memberships::of(std::move(*rival));
    // One step softens the borders. More would wear down small clusters, whose borders are most of them.
    if (context.options.refine)
        diffuse(ranks.graph, 1, labelling.count, least_size, labelling.memberships, context);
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
    if (has_rivals(model, result.count)) challenge(model, hierarchy, least_size, result, context);
    if (!hierarchy.strays.empty()) {
        Buffer<char> flagged(hierarchy.coarse.size(), 0);
        for (const int node : hierarchy.strays) flagged[node] = 1;
        for (const int node : hierarchy.group) result.stray.push_back(flagged[node]);
    }
    return result;
}

}  // namespace eigencluster::detail
