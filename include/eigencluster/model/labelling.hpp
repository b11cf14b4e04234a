#pragma once

#include <algorithm>
#include <optional>

#include "../coarsen/coarsen.hpp"
#include "../spectrum/solve.hpp"
#include "community_labels.hpp"
#include "memberships.hpp"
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

    bool is_stray(Index node) const { return !stray.empty() && stray[node] != 0; }
};

/// The tree says how many clusters each part holds, and the eigenvectors say where they are.
inline Partition cut_and_unmix(const Dendrogram& tree, const Fit& fit, int count, double least_size,
                               const Context& context) {
    Partition clusters = tree.cut(count);
    const Partition significant = tree.cut(count, Merge::significant), clear = tree.cut(count, Merge::clear);
    // Eigenvectors draw smoother borders than merging does, but left alone they cut long clusters across.
    // So they may only adjust what the tree is sure of, or what it found in an eigenmap already.
    constexpr double adjust = 0.85;
    const bool trust_tree = fit.model.geometry.embedded && tree.judged;
    unmix_parts(tree.coarse, significant, fit.unmixer, trust_tree ? adjust : 0, least_size, clusters,
                context);
    if (clear.count < significant.count)
        unmix_parts(tree.coarse, clear, fit.unmixer, adjust, least_size, clusters, context);
    return clusters;
}

inline int within_bounds(int count, const Options& options) {
    return std::max(options.min_clusters, std::min(count, options.max_clusters.value_or(count)));
}

/// For an unmixer that finds the count itself.
inline Unmixing unmix_whole(const Dendrogram& tree, const AnyUnmixer& unmixer, std::optional<int> count,
                            double least_size, const Context& context) {
    const Options& options = context.options;
    const Spectrum spectrum =
        solve(tree.coarse, std::min<Index>(unmixer.vectors(), tree.coarse.size()), context);
    Unmixing found = unmixer(spectrum, count, context);
    const int own = found.labels.maxCoeff() + 1;
    for (int allowed = count.value_or(within_bounds(own, options));; --allowed) {
        if (!count && allowed != own) found = unmixer(spectrum, allowed, context);
        if (all_filled(found.labels, spectrum.copies, allowed, allowed == 1 ? 0 : least_size)) return found;
        require(!count && allowed > options.min_clusters, "the unmixer found no ", allowed,
                " clusters with min_cluster_size of ", options.min_cluster_size);
    }
}

inline void check_count(int count, const Model& model, const Options& options) {
    require(count >= 1, "clusters must be positive, but is ", count);
    require(count <= model.problem.size(), count, " clusters were asked, but there are only ",
            model.problem.size(), options.landmarks ? " landmarks" : " distinct points");
    const int groups = model.constraints.ties.count;
    require(groups == 0 || count <= groups, count, " clusters were asked, but min_gap of ", options.min_gap,
            " leaves only ", groups, " groups");
}

/// Rivals move single points, and belong to the default method. The rule's own count keeps the rule's
/// clusters.
inline bool has_rivals(const Fit& fit, int count) {
    const Model& model = fit.model;
    return model.geometry.embedded && model.geometry.has_lengths && model.constraints.ties.count == 0 &&
           model.hierarchy.dendrogram.judged && fit.unmixer.vectors() == 0 && count > 1 &&
           count <= most_vectors && count != model.hierarchy.candidates[0].count;
}

/// Replaces the memberships if a rival beats their labels.
inline void challenge(const Fit& fit, const Dendrogram& tree, double least_size, Labelling& labelling,
                      const Context& context) {
    const Problem<float>& ranks = fit.ranks.graph(context);
    Partition cut{Buffer<int>(ranks.size()), labelling.count};
    for (Index i = 0; i < ranks.size(); ++i) cut.group[i] = labelling.memberships.label(i);
    std::optional<Partition> rival = best_rival(fit.ranks, tree, cut, fit.unmixer, least_size, context);
    if (!rival) return;
    labelling.memberships = Memberships::of(std::move(*rival));
    // One step softens the borders. More would wear down small clusters, whose borders are most of them.
    if (context.options.refine)
        diffuse(ranks.graph, 1, labelling.count, least_size, labelling.memberships, context);
}

/// A dendrogram with more leaves, if the model's has too few to serve the count.
inline std::optional<Dendrogram> finer_dendrogram(const Fit& fit, int count, const Context& context) {
    const Model& model = fit.model;
    const Index points = model.problem.size();
    if (model.hierarchy.dendrogram.coarse.size() == points ||
        leaves_for(points, count) == leaves_for(points, 1))
        return {};
    return by_rule({model.problem, model.geometry, model.constraints, fit.judge, context, count}).dendrogram;
}

inline Buffer<char> strays_of(const Dendrogram& tree) {
    if (tree.strays.empty()) return {};
    Buffer<char> flagged(tree.coarse.size(), 0), stray;
    for (const int leaf : tree.strays) flagged[leaf] = 1;
    for (const int leaf : tree.leaf) stray.push_back(flagged[leaf]);
    return stray;
}

inline Labelling label_network(const Fit& fit, std::optional<int> given, const Context& context) {
    const Model& model = fit.model;
    const Dendrogram& tree = model.hierarchy.dendrogram;
    const int count = given.value_or(within_bounds(model.hierarchy.candidates[0].count, context.options));
    check_count(count, model, context.options);
    context.begin("unmix", 0.9);
    const Partition clusters = network_clusters(fit, count, context);
    context.begin("refine", 0.95);
    return {clusters.count,
            context.options.refine ? memberships_in(model.communities->network, clusters, context)
                                   : Memberships::of(clusters),
            {},
            strays_of(tree)};
}

/// Chooses the cut, solves, unmixes, lifts to the nodes and refines. It gives fewer clusters than were asked
/// if the tree has no more of the least size.
inline Labelling label(const Fit& fit, std::optional<int> count, const Context& context) {
    const Options& options = context.options;
    const Model& model = fit.model;
    if (model.communities) return label_network(fit, count, context);
    const std::optional<Dendrogram> finer =
        finer_dendrogram(fit, count.value_or(options.min_clusters), context);
    const Dendrogram& tree = finer ? *finer : model.hierarchy.dendrogram;
    check_count(count.value_or(options.min_clusters), model, options);
    if (count) count = std::min(*count, tree.most_clusters);

    context.begin("unmix", 0.9);
    const double least_size = model.constraints.least_size;
    Labelling result;
    Partition clusters;
    if (fit.unmixer.vectors() > 0) {
        const Unmixing found = unmix_whole(tree, fit.unmixer, count, least_size, context);
        clusters = {Buffer<int>(found.labels.size()), found.labels.maxCoeff() + 1};
        clusters.group.array() = found.labels;
        for (const Index mode : found.modes) {
            result.modes.push_back(
                static_cast<int>(std::find(tree.leaf.begin(), tree.leaf.end(), mode) - tree.leaf.begin()));
        }
    } else {
        clusters = cut_and_unmix(
            tree, fit,
            count.value_or(
                std::min(tree.most_clusters, within_bounds(model.hierarchy.candidates[0].count, options))),
            least_size, context);
    }
    result.count = clusters.count;

    context.begin("refine", 0.95);
    const bool refine = options.refine && result.modes.empty();  // A mode has to stay in its own cluster.
    Memberships coarse = Memberships::of(std::move(clusters));
    if (refine) diffuse(tree.coarse.graph, 4, result.count, least_size, coarse, context);
    result.memberships = coarse.lifted(tree.leaf, context);
    if (refine && tree.coarse.size() < model.problem.size() && model.constraints.ties.count == 0) {
        diffuse(model.problem.graph, 4, result.count, least_size, result.memberships, context);
    }
    if (has_rivals(fit, result.count)) challenge(fit, tree, least_size, result, context);
    result.stray = strays_of(tree);
    return result;
}

}  // namespace eigencluster::detail
