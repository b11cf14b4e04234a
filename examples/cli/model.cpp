#include "model.hpp"

#include <eigencluster/eigencluster.hpp>

#include "explain.hpp"
#include "policies.hpp"

namespace eigencluster::cli {
namespace {

template <class Scalar>
auto view(const Dense<Scalar>& dense) {
    return rows(dense.values.data(), dense.rows, dense.columns, dense.columns * sizeof(Scalar));
}

template <class Call>
auto with_view(const Matrix& matrix, const Call& call) {
    return std::visit([&](const auto& dense) { return call(view(dense)); }, matrix);
}

template <class Vector>
auto plain(const Vector& vector) {
    return std::vector<typename Vector::Scalar>(vector.data(), vector.data() + vector.size());
}

Assignment assignment_of(const std::shared_ptr<const Prediction>& prediction) {
    const auto memberships = [prediction] {
        const auto matrix = prediction->memberships();
        Sparse sparse{static_cast<std::size_t>(matrix.rows()), static_cast<std::size_t>(matrix.cols()), {}};
        for (int row = 0; row < matrix.rows(); ++row) {
            for (std::decay_t<decltype(matrix)>::InnerIterator entry(matrix, row); entry; ++entry) {
                sparse.entries.push_back({row, static_cast<int>(entry.col()), entry.value()});
            }
        }
        return sparse;
    };
    return {plain(prediction->labels), plain(prediction->membership), plain(prediction->outlier_score),
            memberships};
}

Result fit_points(const AnyClusterer& clusterer, const Rows& points) {
    const auto& given = points.file.weights;
    const Eigen::VectorXd weights =
        Eigen::VectorXd::Map(given.data(), static_cast<Eigen::Index>(given.size()));
    return with_view(points.values(), [&](const auto& matrix) {
        return given.empty() ? clusterer.fit(matrix) : clusterer.fit(matrix, weights);
    });
}

Result fit_graph(const AnyClusterer& clusterer, const Sparse& graph) {
    const auto nodes = static_cast<Eigen::Index>(graph.rows);
    Eigen::SparseMatrix<double> matrix(nodes, nodes);
    matrix.setFromTriplets(graph.entries.begin(), graph.entries.end());
    return clusterer.fit_affinity(matrix);
}

Result fit_lists(const AnyClusterer& clusterer, const Matrix& lists, const Matrix& distances) {
    const auto indices =
        with_view(lists, [](const auto& matrix) -> Eigen::MatrixXi { return matrix.template cast<int>(); });
    return with_view(distances, [&](const auto& matrix) { return clusterer.fit_neighbors(indices, matrix); });
}

Result fit(const AnyClusterer& clusterer, const Input& input) {
    const auto& file = input.fitted.file;
    if (input.kind == Kind::points) return fit_points(clusterer, input.fitted);
    if (input.neighbor_distances) return fit_lists(clusterer, file.values, input.neighbor_distances->values);
    if (file.graph) return fit_graph(clusterer, *file.graph);
    return with_view(file.values, [&](const auto& matrix) {
        return input.kind == Kind::affinity ? clusterer.fit_affinity(matrix)
                                            : clusterer.fit_distances(matrix);
    });
}

}  // namespace

Model::Model(std::shared_ptr<const Result> result)
    : count(result->count),
      dimension(result->dimension),
      sizes(plain(result->sizes)),
      assignment(assignment_of(result)),
      result_(std::move(result)) {
    for (const auto row : result_->modes) modes.push_back(static_cast<std::size_t>(row));
    for (const auto& one : result_->candidates) plausible_counts.push_back({one.count, one.score});
}

Model Model::with_clusters(int other_count) const {
    return Model(std::make_shared<Result>(result_->with_clusters(other_count)));
}

Assignment Model::predict(const Rows& rows) const {
    return assignment_of(std::make_shared<Prediction>(explained(&rows.file, [&] {
        return with_view(rows.values(), [&](const auto& matrix) { return result_->predict(matrix); });
    })));
}

std::vector<double> Model::eigenvalues(int how_many) const { return plain(result_->eigenvalues(how_many)); }

Dense<float> Model::embedding() const {
    const Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> matrix = result_->embedding();
    return {static_cast<std::size_t>(matrix.rows()), static_cast<std::size_t>(matrix.cols()), plain(matrix)};
}

std::vector<ScaleRange> Model::diagram() const {
    const auto persistence = result_->diagram();
    std::vector<ScaleRange> ranges;
    for (const auto& range : persistence.ranges()) ranges.push_back({range.count, range.from, range.to});
    return ranges;
}

Fit configure(const Method& method) {
    const auto configured = explained(nullptr, [&] { return make_clusterer(method); });
    return [configured](const Input& input, const Progress& progress) {
        auto clusterer = configured;
        clusterer.options.progress = progress;
        // The indices of neighbor lists were checked when they were read.
        const auto& checked = input.neighbor_distances ? *input.neighbor_distances : input.fitted.file;
        return Model(std::make_shared<Result>(explained(&checked, [&] { return fit(clusterer, input); })));
    };
}

}  // namespace eigencluster::cli
