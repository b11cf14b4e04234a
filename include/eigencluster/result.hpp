#pragma once

#include <Eigen/SparseCore>
#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "model/outliers.hpp"

namespace eigencluster {

/// Clusters for some rows. Each vector has one entry per row.
class Prediction {
public:
    /// Cluster 0 is the largest. Outliers are -1, but only under `Options::label_outliers`.
    Eigen::VectorXi labels;
    /// The row's largest membership, which is in its own cluster.
    Eigen::VectorXf membership;
    /// From 0, as dense as its cluster usually is, toward 1.
    Eigen::VectorXf outlier_score;

    /// Rows by clusters. A row keeps its four largest memberships, and they sum to 1.
    Eigen::SparseMatrix<float, Eigen::RowMajor> memberships() const {
        Eigen::SparseMatrix<float, Eigen::RowMajor> matrix(labels.size(), clusters_);
        for (Index row = 0; row < mixes_.entry.size(); ++row) {
            detail::Mix mix = mixes_[row];
            std::stable_sort(mix.begin(), mix.end(),
                             [](const auto& a, const auto& b) { return a.cluster < b.cluster; });
            matrix.startVec(row);
            for (const detail::Share& share : mix) {
                if (share.amount > 0) matrix.insertBack(row, share.cluster) = share.amount;
            }
        }
        matrix.finalize();
        return matrix;
    }

private:
    friend class Result;
    detail::Memberships mixes_;
    int clusters_ = 0;
};

/// A finished fit. Its methods are safe to call from many threads at once, and copies share the model.
class Result : public Prediction {
public:
    int count = 0;
    /// The data's intrinsic dimension.
    double dimension = 0;
    /// The summed weight of each cluster's rows, outliers included.
    Eigen::VectorXd sizes;
    /// The row at each cluster's mode, if the unmixer seeks modes.
    std::vector<Index> modes;
    /// The counts that the data supports. The first is the one that is chosen when none is given.
    std::vector<Candidate> candidates;

    /// The result of no rows.
    Result() = default;

    Result(std::shared_ptr<const detail::Model> model, std::optional<int> clusters, const Context& context)
        : model_(std::move(model)), labelling_(detail::label(*model_, clusters, context)) {
        const detail::Space& space = model_->space;
        count = labelling_.count;
        dimension = space.dimension;
        number_by_size();
        list_candidates(clusters.has_value());
        scale_ = {space, labelling_};
        mixes_ = labelling_.memberships.lifted(model_->space.point_of_row, context);
        describe(*this, context, [&](int row) { return evidence_at(space.point_of_row[row]); });
        context.begin("done", 1);
    }

    /// The same fit cut into another number of clusters, with no new search for neighbors.
    /// `min_clusters` and `max_clusters` do not apply.
    Result with_clusters(int clusters) const { return {fitted(), clusters, Context(fitted()->options)}; }

    /// Clusters for new points, in any form that `fit` takes. A fitted point gets its fitted answer,
    /// and any other the weighted mean of its neighbors' memberships.
    template <class Input>
    Prediction predict(const Input& points) const {
        const detail::Space& space = fitted()->space;
        detail::require(space.locator != nullptr,
                        "predict needs a fit to points, not to a graph or to distances");
        const Context context(model_->options);
        const Index neighbors = space.has_landmarks ? 1 : space.radius_neighbors;
        return interpolate(detail::with_view(points,
                                             [&](const auto& rows) {
                                                 return rows.rows() == 0 ? RowMatrix<double>()
                                                                         : space.locator->nearest(
                                                                               rows, neighbors, context);
                                             }),
                           context);
    }

    /// The count against epsilon, for the graph that was clustered.
    PersistenceDiagram diagram() const {
        if (!model_) return {};
        const Provenance& provenance = model_->space.provenance;
        return {model_->problem.graph, detail::least_component(provenance, model_->options),
                Context(model_->options), provenance.ties, model_->space.point_of_row};
    }

    /// The values of `spectrum` alone.
    Eigen::VectorXd eigenvalues(int asked) const {
        return model_ ? coarse_spectrum(asked).values : Eigen::VectorXd();
    }

    /// The rows in the eigenmap through which they were clustered. Empty if they were clustered directly.
    Eigen::MatrixXf embedding() const {
        if (!model_ || model_->space.eigenmap.size() == 0) return {};
        return detail::rows_of(model_->space.eigenmap, model_->space.point_of_row);
    }

    /// The least eigenpairs of the coarse graph, with a row for each input row. Fewer than asked if it has
    /// fewer nodes.
    Spectrum spectrum(int asked) const {
        Buffer<int> nodes = fitted()->space.point_of_row;
        for (int& node : nodes) node = model_->hierarchy.group[node];
        const Spectrum coarse = coarse_spectrum(asked);
        return {coarse.values, detail::rows_of(coarse.vectors, nodes), Eigen::VectorXd::Ones(nodes.size())};
    }

private:
    /// What tells whether a row is an outlier.
    struct Evidence {
        double log_radius;
        bool stray;
    };

    const std::shared_ptr<const detail::Model>& fitted() const {
        detail::require(model_ != nullptr, "this result is of no points");
        return model_;
    }

    Spectrum coarse_spectrum(int asked) const {
        const Problem<float>& coarse = model_->hierarchy.coarse;
        return solve(coarse, std::min<Index>(asked, coarse.size()), Context(model_->options));
    }

    Evidence evidence_at(int point) const {
        const detail::Space& space = model_->space;
        return {space.log_radius[point], !labelling_.stray.empty() && labelling_.stray[point] != 0};
    }

    void number_by_size() {
        const detail::Space& space = model_->space;
        Buffer<double> weights(count, 0);
        for (int point = 0; point < space.weight.size(); ++point)
            weights[labelling_.memberships.label(point)] += space.weight[point];
        const Buffer<int> rank = detail::ranks_by_size(weights);
        for (detail::Mix& mix : labelling_.memberships.table) {
            for (detail::Share& share : mix) share.cluster = rank[share.cluster];
        }
        sizes.resize(count);
        for (int cluster = 0; cluster < count; ++cluster) sizes[rank[cluster]] = weights[cluster];

        if (labelling_.modes.empty()) return;
        Buffer<int> nodes = model_->space.point_of_row;
        for (const int row : space.followers) nodes[row] = -1;
        modes.resize(static_cast<std::size_t>(count));
        for (const int node : labelling_.modes) {
            modes[static_cast<std::size_t>(labelling_.memberships.label(node))] =
                std::find(nodes.begin(), nodes.end(), node) - nodes.begin();
        }
    }

    void list_candidates(bool given) {
        const Options& options = model_->options;
        for (const Candidate& candidate : model_->hierarchy.candidates) {
            if (candidate.count >= options.min_clusters &&
                candidate.count <= options.max_clusters.value_or(candidate.count))
                candidates.push_back(candidate);
        }
        if (given && !candidates.empty()) return;
        auto own = std::find_if(candidates.begin(), candidates.end(),
                                [&](const Candidate& c) { return c.count == count; });
        if (own == candidates.end())
            own =
                candidates.insert(candidates.begin(), {count, candidates.empty() ? 0 : candidates[0].score});
        std::rotate(candidates.begin(), own, own + 1);
        candidates.resize(std::min(candidates.size(), detail::most_candidates));
    }

    /// Fills the public vectors of a prediction from its mixes.
    template <class EvidenceOf>
    void describe(Prediction& rows, const Context& context, const EvidenceOf& evidence_of) const {
        const Options& options = model_->options;
        const Index size = rows.mixes_.entry.size();
        rows.clusters_ = count;
        rows.labels.resize(size);
        rows.membership.resize(size);
        rows.outlier_score.resize(size);
        context.for_each(size, 4 * Context::light, [&](int row) {
            const detail::Share own = rows.mixes_[row][0];
            const Evidence evidence = evidence_of(row);
            rows.membership[row] = own.amount;
            rows.outlier_score[row] = scale_(evidence.log_radius, own.cluster);
            const bool outlier = evidence.stray || rows.outlier_score[row] > options.outlier_threshold;
            rows.labels[row] = options.label_outliers && outlier ? -1 : own.cluster;
        });
    }

    Prediction interpolate(const RowMatrix<double>& keys, const Context& context) const {
        using detail::Key;
        const auto mix_at = [&](double key) -> const detail::Mix& {
            return labelling_.memberships[Key::index(key)];
        };
        Prediction rows;
        rows.mixes_ = {detail::iota(keys.rows()), Buffer<detail::Mix>(keys.rows())};
        Buffer<Evidence> evidence(keys.rows());
        context.for_blocks(keys.rows(), Context::light, [&](Index begin, Index end) {
            detail::Blender blender;
            for (Index row = begin; row < end; ++row) {
                const double nearest = keys(row, 0), mean = keys.row(row).mean();
                evidence[row] = evidence_at(Key::index(nearest));
                rows.mixes_.table[row] = mix_at(nearest);
                if (Key::squared(nearest) == 0 || model_->space.has_landmarks) continue;
                evidence[row].log_radius = std::log(mean) / 2;
                for (const double key : keys.row(row))
                    blender.add(mix_at(key), std::exp(static_cast<float>(5.0 * (nearest - key) / mean)));
                rows.mixes_.table[row] = blender.take();
            }
        });
        describe(rows, context, [&](int row) { return evidence[row]; });
        return rows;
    }

    std::shared_ptr<const detail::Model> model_;
    detail::Labelling labelling_;
    detail::OutlierScale scale_;
};

}  // namespace eigencluster
