#pragma once

#include "unmixing.hpp"

namespace eigencluster {

/// Berry and Sauer's unmixing: the pivots of an LU factorization pick one row from each cluster.
struct LuPivot {
    /// Steps of k-means from that start. They help where clusters overlap; the paper has none.
    int lloyd_steps = 10;

    Unmixing operator()(const Spectrum& spectrum, const Context& /*context*/) const {
        Eigen::MatrixXd rest = spectrum.vectors;  // Eigen's row-pivoted LU takes square matrices only.
        Buffer<int> pivots(rest.cols(), 0);
        for (Index j = 0; j < rest.cols(); ++j) {
            if (!(rest.col(j).cwiseAbs().maxCoeff(&pivots[j]) > 0)) break;
            for (Index later = j + 1; later < rest.cols(); ++later) {
                rest.col(later) -= rest(pivots[j], later) / rest(pivots[j], j) * rest.col(j);
            }
        }
        return detail::unmix_by_pivots(spectrum, pivots, lloyd_steps);
    }
};

}  // namespace eigencluster
