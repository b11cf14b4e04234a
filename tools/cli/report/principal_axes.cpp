#include "report/principal_axes.hpp"

#include <algorithm>
#include <random>

#include <Eigen/Core>

namespace eigencluster::cli {
namespace {

/// Power iteration on the centered rows, from which the axis is then removed. A picture needs no more.
Eigen::VectorXd extract_axis(Eigen::MatrixXd& centered) {
    constexpr int steps = 60;
    std::mt19937 random(1);
    Eigen::VectorXd axis(centered.cols());
    for (double& entry : axis) entry = std::normal_distribution<>()(random);
    for (int step = 0; step < steps; ++step) axis = (centered.transpose() * (centered * axis)).normalized();
    const Eigen::VectorXd along = centered * axis;
    // What is left is rounding error, and its direction would repeat an earlier axis.
    if (along.norm() < 1e-12) return 0 * axis;
    centered.noalias() -= along * axis.transpose();
    return axis;
}

}  // namespace

std::vector<std::vector<double>> principal_axes(const Matrix& points, const std::vector<std::size_t>& rows,
                                                std::size_t axes) {
    constexpr std::size_t most_numbers = 1'000'000;
    const auto width = column_count(points);
    const auto point = [&](std::size_t row) {
        Eigen::RowVectorXd values(width);
        for (std::size_t index = 0; index < width; ++index)
            values.data()[index] = value_at(points, row, index);
        return values;
    };
    Eigen::MatrixXd centered(std::min(rows.size(), std::max<std::size_t>(most_numbers / width, 50)), width);
    for (Eigen::Index at = 0; at < centered.rows(); ++at) {
        centered.row(at) = point(rows[static_cast<std::size_t>(at)]);
    }
    const Eigen::RowVectorXd center = centered.colwise().mean();
    centered.rowwise() -= center;
    const double size = centered.cwiseAbs().maxCoeff();
    if (size > 0) centered /= size;

    std::vector<Eigen::VectorXd> directions(std::min(axes, width));
    for (auto& direction : directions) direction = extract_axis(centered);
    std::vector<std::vector<double>> coordinates(directions.size());
    for (const auto row : rows) {
        const Eigen::RowVectorXd offset = point(row) - center;
        for (std::size_t axis = 0; axis < directions.size(); ++axis) {
            coordinates[axis].push_back(offset.dot(directions[axis]));
        }
    }
    return coordinates;
}

}  // namespace eigencluster::cli
