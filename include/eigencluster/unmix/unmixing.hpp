#pragma once

#include <optional>
#include <vector>

#include "../context.hpp"
#include "../spectrum/spectrum.hpp"

namespace eigencluster {

/// What an unmixer makes of a spectrum.
struct Unmixing {
    /// The cluster of each row, from 0.
    Eigen::VectorXi labels;
    /// The unmixed vectors C, a column per cluster, where the method has them.
    Eigen::MatrixXd indicators{};
    /// The row at the heart of each cluster, where the method seeks modes.
    std::vector<Index> modes{};
};

namespace detail {

inline void check_sizes(const Spectrum& spectrum) {
    const Eigen::MatrixXd& vectors = spectrum.vectors;
    require(vectors.cols() >= 1 && vectors.cols() <= vectors.rows(), "there are ", vectors.cols(),
            " vectors of ", vectors.rows(), " rows to unmix");
    require(all_finite(vectors.data(), vectors.size()), "the vectors to unmix must be finite");
    require_size(spectrum.copies.size(), vectors.rows(), "Spectrum::copies");
}

/// The rows at length 1, as columns. Degree and distance from a cluster's core then no longer count.
Eigen::MatrixXd directions(const Spectrum& spectrum);

/// Lloyd's steps on the columns of `points`. Stops before a step that would empty a cluster.
/// Returns the weighted sum of squared distances to the centers, up to a constant.
double lloyd(const Eigen::MatrixXd& points, const Eigen::VectorXd& weights, Index count, int steps,
             Eigen::VectorXi& labels);

inline void check_lloyd_steps(int steps) {
    require(steps >= 0, "lloyd_steps must be zero or more, but is ", steps);
}

/// C = Phi A^-1, where A is the pivot rows of Phi, and then labels.
Unmixing unmix_by_pivots(const Spectrum& spectrum, const Buffer<int>& pivots, int lloyd_steps);

}  // namespace detail
}  // namespace eigencluster

#ifndef EIGENCLUSTER_COMPILED
#include "unmixing_impl.hpp"
#endif
