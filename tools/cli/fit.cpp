#include "fit.hpp"

#include <numeric>
#include <utility>

#include "explain.hpp"
#include "view.hpp"

namespace eigencluster::cli {
namespace {

Eigen::VectorXi known_in(const Dataset& file) {
    return Eigen::VectorXi::Map(file.known.data(), static_cast<Index>(file.known.size()));
}

Result fit_points(const AnyClusterer& clusterer, const Rows& points) {
    const auto& given = points.file.weights;
    const Eigen::VectorXd weights =
        Eigen::VectorXd::Map(given.data(), static_cast<Eigen::Index>(given.size()));
    return with_view(points.values(), [&](const auto& matrix) {
        return clusterer.fit(matrix, weights, known_in(points.file));
    });
}

/// A graph's entries by row. The library takes them in any order and repeated, so one pass does what
/// Eigen's `setFromTriplets` needs three for.
class CompressedRows {
public:
    CompressedRows(const std::vector<Entry>& entries, Index rows)
        : start_(rows + 2, 0), column_(Index(entries.size())), value_(column_.size()) {
        for (const Entry& entry : entries) ++start_[entry.row + 2];
        std::partial_sum(start_.begin(), start_.end(), start_.begin());
        for (const Entry& entry : entries) {
            const int place = start_[entry.row + 1]++;
            column_[place] = entry.column;
            value_[place] = entry.value;
        }
    }

    Eigen::Map<const Eigen::SparseMatrix<double, Eigen::RowMajor>> matrix() const {
        return {start_.size() - 2, start_.size() - 2, column_.size(),
                start_.data(),     column_.data(),    value_.data()};
    }

private:
    Buffer<int> start_, column_;
    Buffer<double> value_;
};

Result fit_sparse(const AnyClusterer& clusterer, Sparse& graph, Kind kind, bool keep) {
    auto& entries = graph.entries;
    for (std::size_t e = 0, given = entries.size(); graph.symmetric && e < given; ++e) {
        const auto [row, column, value] = entries[e];
        if (row == column) continue;
        if (kind == Kind::distances) {
            entries.push_back({column, row, value});
        } else {  // The fit takes the mean of the matrix and its transpose, so one triangle twice over is the
                  // whole.
            entries[e].value *= 2;
        }
    }
    const CompressedRows rows(entries, static_cast<Index>(graph.rows));
    if (!keep) std::exchange(entries, {});
    return kind == Kind::distances ? clusterer.fit_distances(rows.matrix())
                                   : clusterer.fit_affinity(rows.matrix());
}

Result fit_lists(const AnyClusterer& clusterer, const Matrix& lists, const Matrix& distances) {
    const auto indices =
        with_view(lists, [](const auto& matrix) -> Eigen::MatrixXi { return matrix.template cast<int>(); });
    return with_view(distances, [&](const auto& matrix) { return clusterer.fit_neighbors(indices, matrix); });
}

Result fit_by_kind(const AnyClusterer& clusterer, Input& input) {
    auto& file = input.fitted.file;
    if (input.kind == Kind::points) return fit_points(clusterer, input.fitted);
    if (input.neighbor_distances) return fit_lists(clusterer, file.values, input.neighbor_distances->values);
    if (file.graph) return fit_sparse(clusterer, *file.graph, input.kind, input.keeps_graph);
    return with_view(file.values, [&](const auto& matrix) {
        return input.kind == Kind::affinity ? clusterer.fit_affinity(matrix, known_in(file))
                                            : clusterer.fit_distances(matrix, known_in(file));
    });
}

}  // namespace

AnyClusterer make_clusterer(const Arguments& arguments) {
    return explained(nullptr, [&] { return tools::make_clusterer(arguments.method, flag_of); });
}

Result fit(const AnyClusterer& clusterer, Input& input) {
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
