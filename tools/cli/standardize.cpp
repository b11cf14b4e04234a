#include "standardize.hpp"

#include <algorithm>
#include <cmath>

namespace eigencluster::cli {

Standardizer::Standardizer(const Matrix& points, const std::vector<double>& weights)
    : columns_(column_count(points)) {
    const auto rows = row_count(points);
    for (std::size_t row = 0; row < rows; ++row) {
        if (!is_complete(points, row)) continue;
        for (std::size_t index = 0; index < columns_.size(); ++index) {
            columns_[index].unit = std::max(columns_[index].unit, std::abs(value_at(points, row, index)));
        }
    }
    // Welford's update leaves a constant column with a variance of exactly zero.
    double total = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        const double weight = weights.empty() ? 1 : weights[row];
        if (weight == 0 || !is_complete(points, row)) continue;
        total += weight;
        const double share = weight / total;
        for (std::size_t index = 0; index < columns_.size(); ++index) {
            auto& column = columns_[index];
            if (column.unit == 0) continue;
            const double step = value_at(points, row, index) / column.unit - column.mean;
            column.mean += share * step;
            column.variance = (1 - share) * (column.variance + share * step * step);
        }
    }
}

Matrix Standardizer::operator()(Matrix points) const {
    std::visit(
        [&](auto& dense) {
            using Scalar = std::decay_t<decltype(dense.values[0])>;
            auto value = dense.values.begin();
            while (value != dense.values.end()) {
                for (const auto& [unit, mean, variance] : columns_) {
                    if (detail::is_finite(*value))
                        *value = static_cast<Scalar>(
                            variance > 0 ? (*value / unit - mean) / std::sqrt(variance) : 0);
                    ++value;
                }
            }
        },
        points);
    return points;
}

}  // namespace eigencluster::cli
