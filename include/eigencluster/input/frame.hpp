#pragma once

#include <algorithm>
#include <cmath>

#include "../context.hpp"
#include "../detail/sequences.hpp"
#include "view.hpp"

namespace eigencluster::detail {

inline constexpr double pi = 3.14159265358979323846;
/// The mean radius, in meters.
inline constexpr double earth_radius = 6371008.8;

/// The Euclidean length, among the coordinates below, of a length in the metric's units.
inline double chord(double length, Metric metric) {
    if (metric != Metric::haversine) return length;
    return 2 * earth_radius * std::sin(std::min(pi / 2, length / (2 * earth_radius)));
}

template <class Given>
bool is_missing(const View<Given>& rows, Index i) {
    for (Index c = 0; c < rows.cols(); ++c) {
        if (!is_finite(rows(i, c))) return true;
    }
    return false;
}

/// Checks the rows and gives coordinates whose Euclidean distances rise with the metric's. Those of a row
/// that `skip_missing` leaves out are zero.
template <class Scalar, class Given>
RowMatrix<Scalar> coordinates(const View<Given>& rows, Metric metric, const Context& context) {
    require(metric != Metric::haversine || rows.cols() == 2,
            "the haversine metric needs 2 columns, latitude and longitude, but there are ", rows.cols());
    auto points = large_matrix<RowMatrix<Scalar>>(rows.rows(), metric == Metric::haversine ? 3 : rows.cols());
    const auto convert = [&](Index i) {
        Scalar* point = points.row(i).data();
        for (Index c = 0; c < rows.cols(); ++c) point[c] = static_cast<Scalar>(rows(i, c));
        const bool finite = all_finite(point, rows.cols());
        if (!finite && context.options.skip_missing) return void(points.row(i).setZero());
        for (Index c = 0; !finite && c < rows.cols(); ++c) {
            require(is_finite(rows(i, c)), "row ", i, ", column ", c, " is ",
                    is_nan(rows(i, c)) ? "NaN" : "infinite", "; skip_missing leaves such rows out");
        }
        if (metric == Metric::cosine) {
            const Scalar largest = points.row(i).cwiseAbs().maxCoeff();
            require(largest > 0, "row ", i,
                    " is a zero vector, which has no direction under the cosine metric");
            points.row(i) /= largest;
            points.row(i).normalize();
        } else if (metric == Metric::haversine) {
            require(std::abs(point[0]) <= 90, "row ", i, ", column 0 is ", point[0],
                    ", not a latitude from -90 to 90");
            require(std::abs(point[1]) <= 360, "row ", i, ", column 1 is ", point[1],
                    ", not a longitude from -360 to 360");
            const double latitude = point[0] * pi / 180, longitude = point[1] * pi / 180;
            point[0] = static_cast<Scalar>(earth_radius * std::cos(latitude) * std::cos(longitude));
            point[1] = static_cast<Scalar>(earth_radius * std::cos(latitude) * std::sin(longitude));
            point[2] = static_cast<Scalar>(earth_radius * std::sin(latitude));
        }
    };
    try {
        context.for_each(rows.rows(), std::max<Index>(1, (1 << 15) / points.cols()), convert);
    } catch (const InvalidInput&) {
        for (Index i = 0; i < rows.rows(); ++i)
            convert(i);  // Names the first bad row, whichever a thread met.
        throw;
    }
    return points;
}

/// Drops the constant columns and scales by a power of two, so that no square overflows. Both are exact.
/// There is no centering: distances are sums of squared differences, which an offset does not harm.
struct Frame {
    Metric metric = Metric::euclidean;
    /// Columns of the input.
    Index columns = 0;
    Buffer<int> varying, constant;
    Buffer<double> constant_value;
    /// Multiplies the coordinates.
    double scale = 1;
    /// Whether squared distances keep within a float's range.
    bool fits_float = true;

    template <class Scalar>
    void measure(const RowMatrix<Scalar>& points) {
        for (int c = 0; c < points.cols(); ++c) {
            Index i = 1;
            while (i < points.rows() && points(i, c) == points(0, c)) ++i;
            const bool keep = i < points.rows() || (varying.empty() && c + 1 == points.cols());
            (keep ? varying : constant).push_back(c);
            if (!keep) constant_value.push_back(points(0, c));
        }
        Buffer<double> sizes;
        sizes.reserve(static_cast<std::size_t>(points.rows()));
        for (Index i = 0; i < points.rows(); ++i) {
            Scalar size = 0;
            if (constant.empty() && points.cols() > 8) {
                size = points.row(i).cwiseAbs().maxCoeff();
            } else {
                for (const int c : varying) size = std::max(size, std::abs(points(i, c)));
            }
            if (size > 0) sizes.push_back(size);
        }
        if (sizes.empty()) return;
        int top = std::ilogb(sizes.array().maxCoeff()), bottom = std::ilogb(sizes.array().minCoeff());
        fits_float = top - bottom <= 60;
        if (top - bottom > 2 * half_range) {
            // Too wide even for doubles: serve the bulk, and clamp the rows that are far beyond it.
            top = std::min(top, std::ilogb(quantile(std::move(sizes), 0.5)) + 3 * half_range / 2);
            bottom = top - 2 * half_range;
        }
        scale = std::ldexp(1.0, std::clamp(-(bottom + (top - bottom) / 2), -1000, 1000));
    }

    template <class Scalar, class Given>
    RowMatrix<Scalar> apply(RowMatrix<Given> points, const Context& context) const {
        const double limit = std::ldexp(1.0, std::is_same_v<Scalar, float> ? 50 : half_range + 1);
        const auto fill = [&](RowMatrix<Scalar>& scaled) {
            context.for_each(points.rows(), std::max<Index>(1, (1 << 15) / points.cols()), [&](int i) {
                for (Index c = 0; c < varying.size(); ++c) {
                    scaled(i, c) =
                        static_cast<Scalar>(std::min(limit, std::max(-limit, scale * points(i, varying[c]))));
                }
            });
        };
        if constexpr (std::is_same_v<Scalar, Given>) {
            if (constant.empty()) {
                fill(points);
                return points;
            }
        }
        auto scaled = large_matrix<RowMatrix<Scalar>>(points.rows(), varying.size());
        fill(scaled);
        return scaled;
    }

    /// The scaled, squared distance that a new point has in the columns that were dropped.
    double squared_offset(const double* point) const {
        double sum = 0;
        for (Index c = 0; c < constant.size(); ++c)
            sum += std::pow(scale * (point[constant[c]] - constant_value[c]), 2);
        return std::min(sum, std::ldexp(1.0, 2 * half_range));
    }

private:
    /// Lengths are stored as floats, so coordinates stay within 2 to this power, either way.
    static constexpr int half_range = 100;
};

}  // namespace eigencluster::detail
