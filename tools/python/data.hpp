#pragma once

#include <cstdint>
#include <tuple>
#include <utility>
#include <variant>

#include <nanobind/eigen/dense.h>
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>

#include <Eigen/SparseCore>
#include <eigencluster/input/view.hpp>

// The user's arrays, read in place. The Python side has given them these types.
namespace eigencluster::python {

namespace nb = nanobind;

/// Of `float` or `double`, with any strides that are not negative.
using Dense = nb::ndarray<nb::ro, nb::ndim<2>, nb::device::cpu>;

template <class Scalar>
using Vector = nb::ndarray<const Scalar, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// The `indptr`, `indices` and `data` of a square matrix.
using Compressed = std::tuple<Vector<int>, Vector<int>, Vector<double>>;

/// Indices and distances.
using Lists = std::pair<nb::ndarray<const std::int64_t, nb::ndim<2>, nb::device::cpu>, Dense>;

using Data = std::variant<Dense, Compressed, Lists>;

template <class Scalar, class Array>
View<Scalar> view_as(const Array& array) {
    return {static_cast<const Scalar*>(array.data()),
            static_cast<Index>(array.shape(0)),
            static_cast<Index>(array.shape(1)),
            {array.stride(0), array.stride(1)}};
}

template <class Call>
auto with_view(const Dense& array, const Call& call) {
    if (array.dtype() == nb::dtype<float>()) return call(view_as<float>(array));
    detail::require(array.dtype() == nb::dtype<double>(), "the array must be of float32 or float64");
    return call(view_as<double>(array));
}

using SparseMap = Eigen::Map<const Eigen::SparseMatrix<double, Eigen::RowMajor>>;

/// SciPy does not check the arrays that a user builds a matrix from.
inline SparseMap sparse_view(const Compressed& matrix) {
    const auto& [starts, columns, values] = matrix;
    const auto size = static_cast<Index>(starts.size()) - 1,
               entries = static_cast<Index>(std::min(columns.size(), values.size()));
    const int *first = starts.data(), *last = first + size;
    const auto is_column = [&](int column) { return column >= 0 && column < size; };
    detail::require(size >= 0 && *first == 0 && std::is_sorted(first, last + 1) && *last <= entries &&
                        std::all_of(columns.data(), columns.data() + *last, is_column),
                    "the indices of the sparse matrix are damaged");
    return {size, size, *last, first, columns.data(), values.data()};
}

void bind_fit(nb::module_& module);
void bind_report(nb::module_& module);
void bind_representatives(nb::module_& module);
void bind_result(nb::module_& module);

}  // namespace eigencluster::python
