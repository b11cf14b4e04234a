#pragma once

#include <Eigen/Core>
#include <cmath>
#include <vector>

#include "random.hpp"

namespace support {

/// Points, and the group that each was drawn from.
struct Groups {
    Eigen::MatrixXd points;
    Eigen::VectorXi labels;
    int count = 0;

    Eigen::Index size() const { return labels.size(); }

    /// Appends one more group.
    void add(const Eigen::MatrixXd& group) {
        points.conservativeResize(size() + group.rows(), group.cols());
        points.bottomRows(group.rows()) = group;
        labels.conservativeResize(points.rows());
        labels.tail(group.rows()).setConstant(count++);
    }
};

/// Moves the points along their first two columns.
inline Eigen::MatrixXd moved(Eigen::MatrixXd points, double x, double y = 0) {
    points.col(0).array() += x;
    if (points.cols() > 1) points.col(1).array() += y;
    return points;
}

inline Eigen::MatrixXd stacked(const Eigen::MatrixXd& top, const Eigen::MatrixXd& bottom) {
    Eigen::MatrixXd both(top.rows() + bottom.rows(), top.cols());
    both.topRows(top.rows()) = top;
    both.bottomRows(bottom.rows()) = bottom;
    return both;
}

inline Eigen::MatrixXd side_by_side(const Eigen::MatrixXd& left, const Eigen::MatrixXd& right) {
    return stacked(left.transpose(), right.transpose()).transpose();
}

template <class Matrix>
Matrix picked(const Matrix& matrix, const std::vector<int>& rows) {
    Matrix chosen(static_cast<Eigen::Index>(rows.size()), matrix.cols());
    Eigen::Index next = 0;
    for (const int row : rows) chosen.row(next++) = matrix.row(row);
    return chosen;
}

inline Groups picked(const Groups& groups, const std::vector<int>& rows) {
    return {picked(groups.points, rows), picked(groups.labels, rows), groups.count};
}

/// Lists each row i `copies[i]` times.
inline std::vector<int> repeats(const Eigen::VectorXd& copies) {
    std::vector<int> rows;
    for (int i = 0; i < copies.size(); ++i) rows.insert(rows.end(), static_cast<std::size_t>(copies[i]), i);
    return rows;
}

inline Eigen::MatrixXd rounded(const Eigen::MatrixXd& points, double step) {
    return (points.array() / step).round() * step;
}

inline Eigen::MatrixXd standardized(Eigen::MatrixXd points) {
    for (auto column : points.colwise()) {
        column.array() -= column.mean();
        column *= std::sqrt(static_cast<double>(points.rows())) / column.norm();
    }
    return points;
}

inline double distance_to_nearest(const Eigen::MatrixXd& points, const Eigen::MatrixXd& place) {
    return std::sqrt((points.rowwise() - place.row(0)).rowwise().squaredNorm().minCoeff());
}

/// Places in a cube, no two of them within `gap`.
inline Eigen::MatrixXd scattered(Random& random, int count, int columns, double gap, double side) {
    Eigen::MatrixXd places = random.uniform_matrix(1, columns, 0, side);
    while (places.rows() < count) {
        const Eigen::MatrixXd place = random.uniform_matrix(1, columns, 0, side);
        if (distance_to_nearest(places, place) > gap) places = stacked(places, place);
    }
    return places;
}

/// The whole-numbered points of a cube.
inline Eigen::MatrixXd lattice(int side, int columns) {
    Eigen::MatrixXd points(std::lround(std::pow(side, columns)), columns);
    for (int i = 0; i < points.rows(); ++i) {
        for (int c = 0, rest = i; c < columns; ++c, rest /= side) points(i, c) = rest % side;
    }
    return points;
}

/// A Gaussian at each center. The sizes repeat if there are fewer of them.
inline Groups blobs(Random& random, const Eigen::MatrixXd& centers, const std::vector<int>& sizes,
                    double sigma = 1) {
    Eigen::VectorXd copies(centers.rows());
    for (int c = 0; c < copies.size(); ++c) copies[c] = sizes[static_cast<std::size_t>(c) % sizes.size()];
    const auto count = static_cast<int>(centers.rows());
    Groups groups =
        picked(Groups{centers, Eigen::VectorXi::LinSpaced(count, 0, count - 1), count}, repeats(copies));
    groups.points += random.normal_matrix(groups.size(), centers.cols(), sigma);
    return groups;
}

/// The origin, and the places at `distance` along the first two axes.
inline Eigen::MatrixXd corners(double distance, int columns = 2) {
    Eigen::MatrixXd centers = Eigen::MatrixXd::Zero(3, columns);
    centers(1, 0) = centers(2, 1) = distance;
    return centers;
}

/// Unit Gaussians, by default well apart.
inline Groups three_blobs(Random& random, int each, int columns = 2, double distance = 14) {
    return blobs(random, corners(distance, columns), {each});
}

inline Eigen::MatrixXd arc(Random& random, int size, double from, double to, double noise) {
    Eigen::MatrixXd points = random.normal_matrix(size, 2, noise);
    for (int i = 0; i < size; ++i) {
        const double angle = random.uniform(from, to);
        points(i, 0) += std::cos(angle);
        points(i, 1) += std::sin(angle);
    }
    return points;
}

inline Groups moons(Random& random, int each, double noise = 0.05) {
    Groups groups;
    groups.add(arc(random, each, 0, pi, noise));
    groups.add(moved(arc(random, each, pi, 2 * pi, noise), 1, 0.5));
    return groups;
}

/// Copies of a patch in a row along the first column, `step` from start to start.
inline Groups in_a_row(const Eigen::MatrixXd& patch, int count, double step) {
    Groups groups;
    for (int i = 0; i < count; ++i) groups.add(moved(patch, i * step));
    return groups;
}

}  // namespace support
