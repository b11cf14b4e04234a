#pragma once

#include <algorithm>
#include <memory>

#include "model/cut.hpp"
#include "result.hpp"
#include "store/stored_result.hpp"

namespace eigencluster {
namespace detail {

struct RowMixes {
    Memberships rows;
    int clusters;
};

inline Spectrum coarse_spectrum(const Fit& fit, int asked) {
    const Problem<float>& coarse = fit.model.hierarchy.dendrogram.coarse;
    return solve(coarse, std::min<Index>(asked, coarse.size()), Context(fit.options));
}

}  // namespace detail

EIGENCLUSTER_DEFINITION Eigen::SparseMatrix<float, Eigen::RowMajor> Prediction::memberships() const {
    if (!mixes_) return {};
    Eigen::SparseMatrix<float, Eigen::RowMajor> matrix(mixes_->rows.entry.size(), mixes_->clusters);
    for (Index row = 0; row < matrix.rows(); ++row) {
        detail::Mix mix = mixes_->rows[row];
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

template <class IsolationOf>
void Result::describe(Prediction& rows, detail::RowMixes mixes, const Context& context,
                      const IsolationOf& isolation_of) const {
    const Index size = mixes.rows.entry.size();
    rows.labels.resize(size);
    rows.membership.resize(size);
    rows.outlier_score.resize(size);
    context.for_each(size, 4 * Context::light, [&](int row) {
        const detail::Share own = mixes.rows[row][0];
        const detail::Isolation isolation = isolation_of(row);
        rows.membership[row] = own.amount;
        rows.outlier_score[row] = isolation.score;
        rows.labels[row] = isolation.outlier ? -1 : own.cluster;
    });
    rows.mixes_ = std::make_shared<const detail::RowMixes>(std::move(mixes));
}

EIGENCLUSTER_DEFINITION Result::Result(std::shared_ptr<const detail::Fit> fit, std::optional<int> clusters,
                                       const Context& context)
    : Result(detail::cut_of(std::move(fit), clusters, context), context) {}

EIGENCLUSTER_DEFINITION Result::Result(detail::Cut cut, const Context& context)
    : cut_(std::make_shared<const detail::Cut>(std::move(cut))) {
    const detail::Model& model = cut_->fit->model;
    count = cut_->labelling.count;
    dimension = model.geometry.dimension;
    sizes = cut_->sizes.array();
    exemplars = cut_->exemplars;
    modes = cut_->modes;
    candidates = cut_->candidates();
    describe(*this, {cut_->labelling.memberships.lifted(model.rows.point, context), count}, context,
             [&](int row) { return cut_->isolation_at(model.rows.point[row]); });
    context.begin("done", 1);
}

EIGENCLUSTER_DEFINITION Result Result::of_skipped(Index rows) {
    Result result;
    result.describe(result, {{Buffer<int>(rows, 0), Buffer<detail::Mix>(1, detail::no_mix)}, 0}, Context(),
                    [](int /*row*/) { return detail::Isolation{1, true}; });
    return result;
}

EIGENCLUSTER_DEFINITION void Result::save(std::ostream& out, std::string_view attachment) const {
    detail::save(fitted(), attachment, out);
}

EIGENCLUSTER_DEFINITION Result Result::load(std::istream& in, const LoadOptions& options) {
    Options own;
    own.threads = options.threads;
    const Context context(own);
    auto [cut, attachment] = detail::load(in, options.skip_missing, context);
    if (options.attachment != nullptr) *options.attachment = std::move(attachment);
    return {std::move(cut), context};
}

EIGENCLUSTER_DEFINITION const detail::Cut& Result::fitted() const {
    detail::require(cut_ != nullptr, "this result is of no points");
    return *cut_;
}

EIGENCLUSTER_DEFINITION Result Result::with_clusters(int clusters) const {
    return {fitted().fit, clusters, Context(fitted().fit->options)};
}

template <class Scalar>
Prediction Result::predict_rows(const View<Scalar>& rows) const {
    const detail::Model& model = fitted().fit->model;
    detail::require(model.geometry.points != nullptr,
                    "predict needs a fit to points, not to a graph or to distances");
    const Context context(cut_->fit->options);
    const Index neighbors = model.rows.has_landmarks
                                ? 1
                                : detail::density_neighbor_count(model.geometry.neighbors, context.options);
    auto found = cut_->interpolate(
        rows.rows() == 0 ? RowMatrix<double>() : cut_->fit->locator.nearest(rows, neighbors, context),
        context);
    for (Index row = 0; context.options.skip_missing && row < rows.rows(); ++row) {
        if (!detail::is_missing(rows, row)) continue;
        found.first.table[row] = detail::no_mix;
        found.second[row] = cut_->isolation_at(-1);
    }
    Prediction prediction;
    describe(prediction, {std::move(found.first), cut_->labelling.count}, context,
             [&](int row) { return found.second[row]; });
    return prediction;
}

EIGENCLUSTER_DEFINITION Tree Result::tree() const {
    if (!cut_) return {};
    const detail::Model& model = cut_->fit->model;
    return detail::tree_of(model.hierarchy.dendrogram, model.rows.weight, model.rows.point);
}

EIGENCLUSTER_DEFINITION PersistenceDiagram Result::diagram() const {
    if (!cut_) return {};
    const detail::Model& model = cut_->fit->model;
    return {model.problem.graph, model.constraints.least_component, Context(cut_->fit->options),
            model.constraints.ties, model.rows.point};
}

EIGENCLUSTER_DEFINITION Eigen::VectorXd Result::eigenvalues(int asked) const {
    return cut_ ? detail::coarse_spectrum(*cut_->fit, asked).values : Eigen::VectorXd();
}

EIGENCLUSTER_DEFINITION Eigen::MatrixXf Result::embedding() const {
    if (!cut_) return {};
    const detail::Model& model = cut_->fit->model;
    const RowMatrix<float>& map = model.communities ? model.communities->leading.vectors : model.eigenmap;
    if (map.size() == 0) return {};
    return detail::rows_of(map, model.rows.point);
}

EIGENCLUSTER_DEFINITION Spectrum Result::spectrum(int asked) const {
    const detail::Model& model = fitted().fit->model;
    Buffer<int> nodes = model.rows.point;
    for (int& node : nodes) node = detail::at_or_none(model.hierarchy.dendrogram.leaf, node);
    const Spectrum coarse = detail::coarse_spectrum(*cut_->fit, asked);
    return {coarse.values, detail::rows_of(coarse.vectors, nodes), Eigen::VectorXd::Ones(nodes.size())};
}

}  // namespace eigencluster
