#pragma once

#include <eigencluster/input/view.hpp>

#include "matrix.hpp"

namespace eigencluster::cli {

/// Gives call(view) for the library's view of the matrix.
template <class Call>
auto with_view(const Matrix& matrix, const Call& call) {
    return std::visit(
        [&](const auto& dense) {
            return call(rows(dense.values.data(), dense.rows, dense.columns,
                             dense.columns * sizeof(dense.values[0])));
        },
        matrix);
}

}  // namespace eigencluster::cli
