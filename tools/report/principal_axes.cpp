#include "report/principal_axes.hpp"

#include <algorithm>

#include <eigencluster/detail/sequences.hpp>

namespace eigencluster::report {
namespace {

/// Power iteration on the centered rows, from which the axis is then removed. A picture needs no more.
Eigen::VectorXd extract_axis(Eigen::MatrixXd& centered) {
    constexpr int steps = 60;
    Eigen::VectorXd axis(centered.cols());
    for (Index entry = 0; entry < axis.size(); ++entry) axis[entry] = detail::noise(entry);
    for (int step = 0; step < steps; ++step) axis = (centered.transpose() * (centered * axis)).normalized();
    const Eigen::VectorXd along = centered * axis;
    // What is left is rounding error, and its direction would repeat an earlier axis.
    if (along.norm() < 1e-5) return 0 * axis;
    centered.noalias() -= along * axis.transpose();
    return axis;
}

}  // namespace

Eigen::MatrixXd principal_axes(const RowMatrix<float>& points, Index axes) {
    constexpr Index most_numbers = 1'000'000;
    Eigen::MatrixXd centered =
        points.topRows(std::min(points.rows(), std::max<Index>(most_numbers / points.cols(), 50)))
            .cast<double>();
    const Eigen::RowVectorXd center = centered.colwise().mean();
    centered.rowwise() -= center;
    const double size = centered.cwiseAbs().maxCoeff();
    if (size > 0) centered /= size;

    Eigen::MatrixXd coordinates(points.rows(), axes);
    for (Index axis = 0; axis < axes; ++axis) {
        const Eigen::VectorXd direction = extract_axis(centered);
        for (Index row = 0; row < points.rows(); ++row)
            coordinates(row, axis) = (points.row(row).cast<double>() - center).dot(direction);
    }
    return coordinates;
}

}  // namespace eigencluster::report
