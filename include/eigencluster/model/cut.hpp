#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <vector>

#include "../hierarchy/diagram.hpp"
#include "outliers.hpp"

namespace eigencluster::detail {

/// What tells whether a row is an outlier.
struct Isolation {
    double log_radius;
    bool stray;
};

/// A model at one count, with the heaviest cluster first.
struct Cut {
    std::shared_ptr<const Fit> fit;
    Labelling labelling;
    Eigen::VectorXd sizes;
    OutlierScale outlier_scale;

    Cut(std::shared_ptr<const Fit> fitted, std::optional<int> clusters, const Context& context)
        : fit(std::move(fitted)), labelling(label(*fit, clusters, context)), sizes(labelling.count) {
        const RowMap& rows = fit->model.rows;
        Buffer<double> weights(labelling.count, 0);
        for (int point = 0; point < rows.weight.size(); ++point)
            weights[labelling.memberships.label(point)] += rows.weight[point];
        const Buffer<int> rank = ranks_by_size(weights);
        for (Mix& mix : labelling.memberships.table) {
            for (Share& share : mix) share.cluster = rank[share.cluster];
        }
        for (int cluster = 0; cluster < labelling.count; ++cluster) sizes[rank[cluster]] = weights[cluster];
        outlier_scale = {fit->model.geometry, labelling};
    }

    Isolation isolation_at(int point) const {
        return {fit->model.geometry.log_radius[point],
                !labelling.stray.empty() && labelling.stray[point] != 0};
    }

    std::vector<Index> mode_rows() const {
        if (labelling.modes.empty()) return {};
        Buffer<int> nodes = fit->model.rows.point;
        for (const int row : fit->model.rows.followers) nodes[row] = -1;
        std::vector<Index> rows(static_cast<std::size_t>(labelling.count));
        for (const int node : labelling.modes) {
            rows[static_cast<std::size_t>(labelling.memberships.label(node))] =
                std::find(nodes.begin(), nodes.end(), node) - nodes.begin();
        }
        return rows;
    }

    /// The model's candidates within the bounds. A count that was not `given` comes first.
    std::vector<Candidate> candidates(bool given) const {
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
                if (Key::squared(nearest) == 0 || fit->model.rows.has_landmarks) continue;
                isolation[row].log_radius = std::log(mean) / 2;
                for (const double key : keys.row(row))
                    blender.add(mix_at(key), std::exp(static_cast<float>(5.0 * (nearest - key) / mean)));
                mixes.table[row] = blender.take();
            }
        });
        return {std::move(mixes), std::move(isolation)};
    }
};

}  // namespace eigencluster::detail
