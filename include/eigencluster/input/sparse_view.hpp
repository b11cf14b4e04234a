#pragma once

#include <Eigen/SparseCore>
#include <type_traits>

#include "view.hpp"

namespace eigencluster::detail {

/// A square sparse matrix in the user's memory. Entries may come in any order, and more than once.
struct SparseView {
    using Rows = Eigen::SparseMatrix<double, Eigen::RowMajor, int>;

    Eigen::Map<const Rows> stored;
    /// Whether its rows are the user's columns.
    bool transposed;

    Index size() const { return stored.rows(); }

    /// Calls visit(row, column, value) for each entry, as the user numbers it.
    template <class Visit>
    void for_entries(const Visit& visit) const {
        for (Index i = 0; i < size(); ++i) {
            for (Eigen::Map<const Rows>::InnerIterator entry(stored, i); entry; ++entry)
                visit(transposed ? entry.col() : i, transposed ? i : entry.col(), entry.value());
        }
    }
};

/// Each node's entries, from its row and from its column.
class BothWays {
public:
    explicit BothWays(const SparseView& matrix) : rows_(matrix.stored), columns_(matrix.stored.transpose()) {}

    Index count(Index i) const { return rows_.row(i).nonZeros() + columns_.row(i).nonZeros(); }

    /// Calls take(other node, value) for each that is off the diagonal.
    template <class Take>
    void operator()(int i, const Take& take) const {
        const auto walk = [&](auto entry) {
            for (; entry; ++entry) {
                if (entry.index() != i) take(entry.index(), entry.value());
            }
        };
        walk(Eigen::Map<const SparseView::Rows>::InnerIterator(rows_, i));
        walk(SparseView::Rows::InnerIterator(columns_, i));
    }

private:
    const Eigen::Map<const SparseView::Rows>& rows_;
    SparseView::Rows columns_;
};

template <class Matrix>
inline constexpr bool is_sparse = std::is_base_of_v<Eigen::SparseMatrixBase<Matrix>, Matrix>;

template <class Matrix>
inline constexpr bool is_compressed = std::is_base_of_v<Eigen::SparseCompressedBase<Matrix>, Matrix>;

template <class Matrix>
constexpr bool is_in_place() {
    if constexpr (is_compressed<Matrix>) {
        return std::is_same_v<typename Matrix::Scalar, double> &&
               std::is_same_v<typename Matrix::StorageIndex, int>;
    } else {
        return false;
    }
}

/// Gives call(view). A sparse matrix or map of `double` with `int` indices is read in place, and any other
/// matrix through a copy. A dense one loses its zeros. `name` is what messages call it.
template <class Matrix, class Call>
auto with_sparse_view(const Matrix& matrix, const char* name, const Call& call) {
    require(matrix.rows() == matrix.cols(), name, " must be square, but this is ", matrix.rows(), " by ",
            matrix.cols());
    check_shape(matrix.rows(), 1);
    if constexpr (is_in_place<Matrix>()) {
        check_edges(matrix.nonZeros(), 1);
        return call(SparseView{{matrix.rows(), matrix.cols(), matrix.nonZeros(), matrix.outerIndexPtr(),
                                matrix.innerIndexPtr(), matrix.valuePtr(), matrix.innerNonZeroPtr()},
                               !Matrix::IsRowMajor});
    } else if constexpr (is_sparse<Matrix>) {
        if constexpr (is_compressed<Matrix>) check_edges(matrix.nonZeros(), 1);
        using Copy = Eigen::SparseMatrix<double, Matrix::IsRowMajor ? Eigen::RowMajor : Eigen::ColMajor, int>;
        return with_sparse_view(Copy(matrix.template cast<double>()), name, call);
    } else {
        check_edges(matrix.rows(), matrix.cols());
        const auto& dense = matrix.eval();
        SparseView::Rows sparse(dense.rows(), dense.cols());  // Not sparseView, which drops a NaN.
        for (Index i = 0; i < dense.rows(); ++i) {
            sparse.startVec(i);
            for (Index j = 0; j < dense.cols(); ++j) {
                const auto value = static_cast<double>(dense(i, j));
                if (!is_finite(value) || value != 0) sparse.insertBack(i, j) = value;
            }
        }
        sparse.finalize();
        return with_sparse_view(sparse, name, call);
    }
}

}  // namespace eigencluster::detail
