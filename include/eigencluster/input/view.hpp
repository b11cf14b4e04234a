#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <iterator>
#include <type_traits>

#include "../detail/buffer.hpp"
#include "../options.hpp"

namespace eigencluster {

/// The caller's numbers, read in place.
template <class Scalar>
using View =
    Eigen::Map<const RowMatrix<Scalar>, Eigen::Unaligned, Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>>;

/// Views `count` points of `columns` adjacent numbers that start `stride` bytes apart, as the fields
/// of an array of structs do: `rows(&cloud[0].x, cloud.size(), 3, sizeof(cloud[0]))`.
template <class Scalar>
View<Scalar> rows(const Scalar* first, std::size_t count, std::size_t columns, std::size_t stride) {
    detail::require(first != nullptr || count == 0, "the pointer to the points is null");
    detail::require(stride % sizeof(Scalar) == 0 && stride / sizeof(Scalar) >= columns, "a stride of ",
                    stride, " bytes does not fit ", columns, " numbers of ", sizeof(Scalar), " bytes");
    return {first, Index(count), Index(columns), {Index(stride / sizeof(Scalar)), 1}};
}

namespace detail {

inline void check_shape(Index rows, Index columns) {
    require(rows >= 0 && rows <= limits::points, rows, " points are past the limit of ", limits::points);
    require(columns >= 0 && columns <= limits::columns, columns, " columns are past the limit of ",
            limits::columns);
    require(columns > 0 || rows == 0, "the points have no columns");
}

inline void check_edges(Index points, Index each) {
    require(each == 0 || points <= limits::edges / each, points, " points with ", each,
            " neighbors each are past the limit of ", limits::edges, " edges");
}

inline void check_weights(const Eigen::VectorXd& weights, Index rows) {
    require(weights.size() == rows, "there are ", weights.size(), " weights for ", rows, " rows");
    double sum = 0;
    for (Index i = 0; i < rows; ++i) {
        require(is_finite(weights[i]) && weights[i] >= 0, "the weight of row ", i, " is ", weights[i],
                ", but must be finite and not negative");
        sum += weights[i];
    }
    require(is_finite(sum), "the sum of the weights is infinite");
    require(sum > 0, "all weights are zero");
}

template <class Derived>
std::true_type is_dense(const Eigen::DenseBase<Derived>*);
std::false_type is_dense(...);

template <class T>
using Real = std::conditional_t<std::is_same_v<T, float>, float, double>;

/// Calls use(view) with a `float` or `double` view of an Eigen expression or a range of rows.
/// It copies only what does not lie in memory in that form.
template <class Input, class Use>
auto with_view(const Input& input, const Use& use) {
    if constexpr (decltype(is_dense(&input))::value) {
        using Scalar = Real<typename Input::Scalar>;
        check_shape(input.rows(), input.cols());
        if constexpr (std::is_same_v<Scalar, typename Input::Scalar> &&
                      (Input::Flags & Eigen::DirectAccessBit) != 0) {
            return use(View<Scalar>(input.data(), input.rows(), input.cols(),
                                    {input.rowStride(), input.colStride()}));
        } else {
            return with_view(RowMatrix<Scalar>(input.matrix().template cast<Scalar>()), use);
        }
    } else {
        using Scalar = Real<std::decay_t<decltype(*std::data(*std::begin(input)))>>;
        const auto count = static_cast<Index>(std::size(input));
        const Index columns = count == 0 ? 0 : static_cast<Index>(std::size(*std::begin(input)));
        check_shape(count, columns);
        RowMatrix<Scalar> matrix(count, columns);
        Index i = 0;
        for (const auto& row : input) {
            require(static_cast<Index>(std::size(row)) == columns, "row ", i, " has ", std::size(row),
                    " columns, but row 0 has ", columns);
            for (Index c = 0; c < columns; ++c) matrix(i, c) = static_cast<Scalar>(std::data(row)[c]);
            ++i;
        }
        return with_view(matrix, use);
    }
}

}  // namespace detail
}  // namespace eigencluster
