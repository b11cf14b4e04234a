#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <vector>

#include "../hierarchy/diagram.hpp"
#include "exemplars.hpp"
#include "outliers.hpp"
#include "within_limits.hpp"

namespace eigencluster::detail {

/// Whether a row is an outlier.
struct Isolation {
    float score;
    bool outlier;
};

/// A model at one count, with the heaviest cluster first.
struct Cut {
    std::shared_ptr<const Fit> fit;
    /// Whether the count was asked for.
    bool given = false;
    Labelling labelling{};
    /// Per point. The second is empty without `label_outliers`.
    Buffer<float> score{};
    Buffer<Standing> outlier{};
    /// Per cluster.
    Buffer<OutlierScale> scales{};
    Buffer<double> sizes{};
    std::vector<Index> exemplars{}, modes{};

    Isolation isolation_at(int point) const {
        return point < 0 ? Isolation{1, true}
                         : Isolation{score[point], !outlier.empty() && outlier[point] == Standing::flagged};
    }

    /// The model's candidates within the bounds. A count that was not given comes first.
    std::vector<Candidate> candidates() const {
        const Options& options = fit->options;
        std::vector<Candidate> list;
        for (const Candidate& candidate : fit->model.hierarchy.candidates) {
            if (within_bounds(candidate.count, options) == candidate.count) list.push_back(candidate);
        }
        if (given && !list.empty()) return list;
        auto own = std::find_if(list.begin(), list.end(),
                                [&](const Candidate& c) { return c.count == labelling.count; });
        if (own == list.end())
            own = list.insert(list.begin(), {labelling.count, list.empty() ? 0 : list[0].score});
        std::rotate(list.begin(), own, own + 1);
        list.resize(std::min(list.size(), most_candidates));
        return list;
    }

    /// The mixes and the isolation of new points, from a row of keys of its nearest fitted points for each.
    std::pair<Memberships, Buffer<Isolation>> interpolate(const RowMatrix<double>& keys,
                                                          const Context& context) const {
        const auto mix_at = [&](double key) -> const Mix& { return labelling.memberships[Key::index(key)]; };
        Memberships mixes{iota(keys.rows()), Buffer<Mix>(keys.rows())};
        Buffer<Isolation> isolation(keys.rows());
        context.for_blocks(keys.rows(), Context::light, [&](Index begin, Index end) {
            Blender blender;
            for (Index row = begin; row < end; ++row) {
                const double nearest = keys(row, 0), mean = keys.row(row).mean();
                isolation[row] = isolation_at(Key::index(nearest));
                mixes.table[row] = mix_at(nearest);
                if (Key::squared(nearest) == 0 || fit->model.rows.has_landmarks || labelling.count == 0)
                    continue;
                for (const double key : keys.row(row))
                    blender.add(mix_at(key), std::exp(static_cast<float>(5.0 * (nearest - key) / mean)));
                mixes.table[row] = blender.take();
                const OutlierScale& scale = scales[mixes.table[row][0].cluster];
                const Index counted = scale.nearest < usual_density_neighbors
                                          ? std::min<Index>(scale.nearest, keys.cols())
                                          : keys.cols();
                const float own =
                    scale(std::log(keys.row(row).head(counted).mean()) / 2, std::log(nearest) / 2);
                isolation[row] = {own,
                                  fit->options.label_outliers && (own > fit->options.outlier_threshold ||
                                                                  labelling.is_stray(Key::index(nearest)))};
            }
        });
        return {std::move(mixes), std::move(isolation)};
    }
};

/// Numbers the clusters from the heaviest down. `exemplars` has a point for each.
inline Cut ranked(Cut cut, const Buffer<int>& exemplars) {
    const Buffer<int> rank = ranks_by_size(cut.sizes);
    const auto reorder = [&](auto values) {
        auto ordered = values;
        for (Index c = 0; c < values.size(); ++c) ordered[rank[c]] = values[c];
        return ordered;
    };
    Labelling& labelling = cut.labelling;
    for (Mix& mix : labelling.memberships.table) {
        for (Share& share : mix) share.cluster = share.amount > 0 ? rank[share.cluster] : share.cluster;
    }
    std::sort(labelling.modes.begin(), labelling.modes.end(),
              [&](int a, int b) { return labelling.memberships.label(a) < labelling.memberships.label(b); });
    cut.scales = reorder(cut.scales);
    cut.sizes = reorder(cut.sizes);
    cut.exemplars = rows_at(cut.fit->model.rows, reorder(exemplars));
    cut.modes = rows_at(cut.fit->model.rows, labelling.modes);
    return cut;
}

/// Gives the cut a labelling, and the scores and outliers that follow from it. Returns its clusters' points.
inline Buckets score_points(Cut& cut, Labelling suggested, std::optional<int> clusters,
                            const Context& context) {
    const Fit& fit = *cut.fit;
    const Geometry& geometry = fit.model.geometry;
    cut.labelling = within_limits(fit, std::move(suggested), clusters, context);
    const Labelling& labelling = cut.labelling;
    Buckets members = members_of(labelling, context);
    cut.scales = scales_of(geometry, members, labelling.count, context);
    cut.score = Buffer<float>(geometry.log_radius.size(), 1);
    context.for_each(labelling.count > 0 ? cut.score.size() : 0, 4 * Context::light,
                     [&](int i) { cut.score[i] = cut.scales[labelling.memberships.label(i)](geometry, i); });
    if (fit.options.label_outliers) cut.outlier = outliers_among(fit, labelling, members, cut.score);
    return members;
}

/// The labelling with the points of its background clusters as strays, if it has such and others.
inline std::optional<Labelling> without_background(const Cut& cut, const Buckets& members) {
    const Geometry& geometry = cut.fit->model.geometry;
    Buffer<int> patches;
    for (int cluster = 0; !cut.outlier.empty() && geometry.has_lengths && cluster < cut.labelling.count;
         ++cluster) {
        // A group that reaches the least size only by the noise around it is too small.
        const Members points = members[cluster];
        const bool is_padded = !cut.given && std::any_of(points.begin(), points.end(), [&](int i) {
            return cut.outlier[i] == Standing::spared;
        });
        if (is_padded ||
            is_background(geometry, cut.labelling, points, cut.scales[cluster].nearest, cut.outlier))
            patches.push_back(cluster);
    }
    if (patches.empty() || patches.size() == cut.labelling.count) return {};
    Labelling labelling = cut.labelling;
    if (labelling.stray.empty()) labelling.stray = Buffer<char>(cut.score.size(), 0);
    for (const int patch : patches) {
        for (const int i : members[patch]) labelling.stray[i] = 1;
    }
    return labelling;
}

/// Labelling -> limits -> outliers -> sizes and exemplars.
inline Cut cut_of(std::shared_ptr<const Fit> fitted, std::optional<int> clusters, const Context& context) {
    Cut cut{std::move(fitted), clusters.has_value()};
    const Fit& fit = *cut.fit;
    Buckets members = score_points(cut, suggested_labelling(fit, clusters, context), clusters, context);
    if (auto cleaned = without_background(cut, members))
        members = score_points(cut, std::move(*cleaned), clusters, context);
    const Labelling& labelling = cut.labelling;

    cut.sizes = Buffer<double>(labelling.count, 0);
    Buffer<int> exemplars(labelling.count);
    context.for_each(labelling.count, 16, [&](int cluster) {
        Buffer<int> kept;
        double size = 0;
        for (const int i : members[cluster]) {
            if (cut.isolation_at(i).outlier) continue;
            kept.push_back(i);
            size += fit.model.rows.weight[i];
        }
        cut.sizes[cluster] = size;
        exemplars[cluster] = exemplar_of(fit.model, labelling, all_of(kept), cut.score);
    });
    return ranked(std::move(cut), exemplars);
}

}  // namespace eigencluster::detail
