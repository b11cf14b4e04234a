// Slow and plain references for the stages.
#pragma once

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <eigencluster/laplacian/problem.hpp>
#include <eigencluster/spectrum/spectrum.hpp>
#include <numeric>
#include <vector>

#include "catch.hpp"

namespace support {

inline Eigen::MatrixXd all_distances(const Eigen::MatrixXd& points) {
    Eigen::MatrixXd distances(points.rows(), points.rows());
    for (Eigen::Index i = 0; i < points.rows(); ++i) {
        distances.col(i) = (points.rowwise() - points.row(i)).rowwise().norm();
    }
    return distances;
}

/// The `count` points with the least `distances`, nearest first.
inline std::vector<int> nearest(const Eigen::VectorXd& distances, Eigen::Index count) {
    std::vector<int> order(static_cast<std::size_t>(distances.size()));
    std::iota(order.begin(), order.end(), 0);
    std::partial_sort(order.begin(), order.begin() + count, order.end(),
                      [&](int a, int b) { return distances[a] < distances[b]; });
    order.resize(static_cast<std::size_t>(count));
    return order;
}

/// Numbers the groups that chains of steps under `gap` join.
inline Eigen::VectorXi chained(const Eigen::MatrixXd& distances, double gap) {
    Eigen::VectorXi labels = Eigen::VectorXi::Constant(distances.rows(), -1);
    for (int first = 0, count = 0; first < labels.size(); ++first) {
        if (labels[first] >= 0) continue;
        labels[first] = count;
        for (std::vector<int> open{first}; !open.empty();) {
            const int i = open.back();
            open.pop_back();
            for (int j = 0; j < labels.size(); ++j) {
                if (labels[j] >= 0 || distances(j, i) >= gap) continue;
                labels[j] = count;
                open.push_back(j);
            }
        }
        ++count;
    }
    return labels;
}

/// A value per edge as a matrix, with zero where there is no edge.
template <class Scalar>
Eigen::MatrixXd on_edges(const eigencluster::Edges<Scalar>& edges,
                         const eigencluster::Buffer<Scalar>& values) {
    Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(edges.size(), edges.size());
    for (Eigen::Index i = 0; i < edges.size(); ++i) {
        for (Eigen::Index e = edges.start[i]; e < edges.start[i + 1]; ++e) {
            matrix(i, edges.target[e]) += values[e];
        }
    }
    return matrix;
}

/// m^-1/2 (diag(W 1) - W) m^-1/2
template <class Scalar>
Eigen::MatrixXd symmetric_form(const eigencluster::Problem<Scalar>& problem) {
    const Eigen::MatrixXd weights = on_edges(*problem.graph.edges, problem.graph.weight);
    Eigen::MatrixXd matrix = -(weights + weights.transpose()) / 2;
    matrix.diagonal() = -matrix.rowwise().sum().eval();
    const Eigen::VectorXd factor = problem.mass.array().rsqrt();
    return factor.asDiagonal() * matrix * factor.asDiagonal();
}

template <class Scalar>
eigencluster::Spectrum dense_spectrum(const eigencluster::Problem<Scalar>& problem, Eigen::Index count) {
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(symmetric_form(problem));
    return {solver.eigenvalues().head(count),
            solver.eigenvectors().leftCols(count).array().colwise() / problem.mass.array().sqrt(),
            Eigen::VectorXd::Ones(problem.size())};
}

/// Checks that these are the least eigenpairs, and orthonormal. That holds for any basis of an eigenspace.
template <class Scalar>
void check_eigenpairs(const eigencluster::Problem<Scalar>& problem, const eigencluster::Spectrum& spectrum) {
    const Eigen::Index count = spectrum.values.size();
    const Eigen::MatrixXd matrix = symmetric_form(problem);
    const double scale = matrix.diagonal().maxCoeff();
    const Eigen::VectorXd expected = dense_spectrum(problem, count).values;
    for (Eigen::Index j = 0; j < count; ++j) {
        CAPTURE(j);
        CHECK_THAT(spectrum.values[j], WithinAbs(expected[j], 1e-6 * std::abs(expected[j]) + 1e-10 * scale));
    }
    const Eigen::MatrixXd vectors = spectrum.vectors.array().colwise() * problem.mass.array().sqrt();
    const Eigen::MatrixXd transposed = vectors.transpose(), images = matrix * vectors,
                          gram = transposed * vectors;
    CHECK((images - vectors * spectrum.values.asDiagonal()).norm() <= 1e-6 * scale);
    CHECK(gram.isIdentity(1e-8));
}

}  // namespace support
