#pragma once

#include <cstddef>
#include <eigencluster/detail/finite.hpp>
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

inline bool is_complete(const Matrix& matrix, std::size_t row) {
    for (std::size_t column = 0; column < column_count(matrix); ++column) {
        if (!detail::is_finite(value_at(matrix, row, column))) return false;
    }
    return true;
}

struct Entry {
    int row;
    int column;
    double value;
};

struct Sparse {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<Entry> entries;
    /// Each entry off the diagonal also stands for its mirror image.
    bool symmetric = false;
    /// The file gave no values, and each is 1.
    bool pattern = false;
};

}  // namespace eigencluster::cli
