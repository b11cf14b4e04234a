#pragma once

#include "unmixing.hpp"

namespace eigencluster {

/// Berry and Sauer's unmixing: the pivots of an LU factorization pick one row from each cluster.
struct LuPivot {
    /// Steps of k-means from that start. They help where clusters overlap; the paper has none.
    int lloyd_steps = 10;

    void check() const { detail::check_lloyd_steps(lloyd_steps); }

    Unmixing operator()(const Spectrum& spectrum, const Context& /*context*/) const {
        check();
        detail::check_sizes(spectrum);
        Eigen::MatrixXd rest = spectrum.vectors;
        Buffer<int> pivots(rest.cols(), 0);
        for (Index j = 0; j < rest.cols(); ++j) {
            // Among all columns: in the constant vector alone, rounding would pick the row.
            int column = 0;
            if (!(rest.rightCols(rest.cols() - j).cwiseAbs().maxCoeff(&pivots[j], &column) > 0)) break;
            rest.col(j).swap(rest.col(j + column));
            for (Index later = j + 1; later < rest.cols(); ++later) {
                rest.col(later) -= rest(pivots[j], later) / rest(pivots[j], j) * rest.col(j);
            }
        }
        return detail::unmix_by_pivots(spectrum, pivots, lloyd_steps);
    }
};

}  // namespace eigencluster
