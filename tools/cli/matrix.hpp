#pragma once

#include <cstddef>
#include <variant>
#include <vector>

// Plain containers, so that readers and writers compile without Eigen.
namespace eigencluster::cli {

/// Row-major.
template <class Scalar>
struct Dense {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<Scalar> values;

    Scalar operator()(std::size_t row, std::size_t column) const { return values[row * columns + column]; }
};

using Matrix = std::variant<Dense<float>, Dense<double>>;

inline std::size_t row_count(const Matrix& matrix) {
    return std::visit([](const auto& dense) { return dense.rows; }, matrix);
}

inline std::size_t column_count(const Matrix& matrix) {
    return std::visit([](const auto& dense) { return dense.columns; }, matrix);
}

inline double value_at(const Matrix& matrix, std::size_t row, std::size_t column) {
    return std::visit([&](const auto& dense) -> double { return dense(row, column); }, matrix);
}

/// Has the accessors that Eigen's `setFromTriplets` asks for.
struct Entry {
    int row_index;
    int column_index;
    double weight;

    int row() const { return row_index; }
    int col() const { return column_index; }
    double value() const { return weight; }
};

struct Sparse {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<Entry> entries;
};

}  // namespace eigencluster::cli
