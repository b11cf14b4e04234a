#include "fit.hpp"

#include "explain.hpp"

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

Result fit_points(const AnyClusterer& clusterer, const Rows& points) {
    const auto& given = points.file.weights;
    const Eigen::VectorXd weights =
        Eigen::VectorXd::Map(given.data(), static_cast<Eigen::Index>(given.size()));
    return with_view(points.values(), [&](const auto& matrix) { return clusterer.fit(matrix, weights); });
}

Result fit_graph(const AnyClusterer& clusterer, const Sparse& graph) {
    const auto nodes = static_cast<Eigen::Index>(graph.rows);
    Eigen::SparseMatrix<double, Eigen::RowMajor, Index> matrix(nodes, nodes);
    matrix.setFromTriplets(graph.entries.begin(), graph.entries.end());
    return clusterer.fit_affinity(matrix);
}

Result fit_lists(const AnyClusterer& clusterer, const Matrix& lists, const Matrix& distances) {
    const auto indices =
        with_view(lists, [](const auto& matrix) -> Eigen::MatrixXi { return matrix.template cast<int>(); });
    return with_view(distances, [&](const auto& matrix) { return clusterer.fit_neighbors(indices, matrix); });
}

Result fit_by_kind(const AnyClusterer& clusterer, const Input& input) {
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

Result fit(const AnyClusterer& clusterer, const Input& input) {
    // The indices of neighbor lists were checked when they were read.
    const auto& checked = input.neighbor_distances ? *input.neighbor_distances : input.fitted.file;
    return explained(&checked, [&] { return fit_by_kind(clusterer, input); });
}

Prediction predict(const Result& result, const Rows& rows) {
    return explained(&rows.file, [&] {
        return with_view(rows.values(), [&](const auto& matrix) { return result.predict(matrix); });
    });
}

}  // namespace eigencluster::cli
