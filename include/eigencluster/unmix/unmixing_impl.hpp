#pragma once

#include "../detail/serial_products.hpp"
#include "unmixing.hpp"

namespace eigencluster::detail {

inline Eigen::VectorXi largest_in_rows(const Eigen::MatrixXd& scores) {
    Eigen::VectorXi labels(scores.rows());
    for (Index i = 0; i < scores.rows(); ++i) scores.row(i).maxCoeff(&labels[i]);
    return labels;
}

EIGENCLUSTER_DEFINITION Eigen::MatrixXd directions(const Spectrum& spectrum) {
    Eigen::MatrixXd columns = spectrum.vectors.transpose();
    for (Index i = 0; i < columns.cols(); ++i) columns.col(i).normalize();
    return columns;
}

EIGENCLUSTER_DEFINITION double lloyd(const Eigen::MatrixXd& points, const Eigen::VectorXd& weights,
                                     Index count, int steps, Eigen::VectorXi& labels) {
    for (int step = 0;; ++step) {
        Eigen::MatrixXd centers = Eigen::MatrixXd::Zero(count, points.rows());
        Eigen::VectorXd sizes = Eigen::VectorXd::Zero(count);
        for (Index i = 0; i < points.cols(); ++i) {
            centers.row(labels[i]) += weights[i] * points.col(i).transpose();
            sizes[labels[i]] += weights[i];
        }
        centers.array().colwise() /= sizes.array().max(1e-300);
        const Eigen::VectorXd norms = centers.rowwise().squaredNorm();
        const double cost = -sizes.dot(norms);
        if (step >= steps) return cost;

        Eigen::MatrixXd closeness = product(centers, points);
        closeness.colwise() -= norms / 2;
        Eigen::VectorXi next(points.cols());
        sizes.setZero();
        for (Index i = 0; i < points.cols(); ++i) {
            closeness.col(i).maxCoeff(&next[i]);
            sizes[next[i]] += 1;
        }
        if (next == labels || sizes.minCoeff() == 0) return cost;
        labels = next;
    }
}

EIGENCLUSTER_DEFINITION Unmixing unmix_by_pivots(const Spectrum& spectrum, const Buffer<int>& pivots,
                                                 int lloyd_steps) {
    // Elimination on the columns, until the pivot rows are the identity. The pivots' order keeps it stable.
    Unmixing result{{}, spectrum.vectors};
    Eigen::MatrixXd& mixed = result.indicators;
    for (Index j = 0; j < pivots.size(); ++j) {
        Index best = 0;
        if (!(mixed.row(pivots[j]).tail(pivots.size() - j).cwiseAbs().maxCoeff(&best) > 0)) {
            throw NumericalFailure("the vectors to unmix are not independent");
        }
        mixed.col(j).swap(mixed.col(j + best));
        mixed.col(j) /= double{mixed(pivots[j], j)};
        for (Index other = 0; other < mixed.cols(); ++other) {
            if (other != j) mixed.col(other) -= double{mixed(pivots[j], other)} * mixed.col(j);
        }
    }
    result.labels = largest_in_rows(mixed);
    if (lloyd_steps > 0)
        lloyd(directions(spectrum), spectrum.copies, pivots.size(), lloyd_steps, result.labels);
    return result;
}

}  // namespace eigencluster::detail
