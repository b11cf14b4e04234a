#pragma once

#include <algorithm>
#include <optional>

#include "unmixing.hpp"

namespace eigencluster {

/// Finds the modes of a Gaussian density estimate, by linking each row to its nearest denser row.
/// A link is cut if it is longer than three bandwidths and at least sqrt(n) points hang on it.
/// With a count, the links that best meet both are cut.
Unmixing seek_modes(const RowMatrix<double>& points, const Eigen::VectorXd& weights, std::optional<int> count,
                    const Context& context);

/// Seeks the modes of the density in the eigenmap, and so finds the count itself unless one is given.
struct ModeSeeking {
    /// Eigenvectors after the constant one.
    int coordinates = 2;

    /// An unmixer that has this method gets that many vectors of the whole graph, and the count if given.
    int vectors() const {
        detail::require(coordinates > 0 && coordinates <= 1000, "coordinates must be from 1 to 1000, but is ",
                        coordinates);
        return coordinates + 1;
    }

    Unmixing operator()(const Spectrum& spectrum, std::optional<int> count, const Context& context) const {
        detail::check_sizes(spectrum);
        // With several components the first vector is an indicator, which the others imply.
        const Index kept = std::max<Index>(1, spectrum.vectors.cols() - 1);
        return seek_modes(spectrum.vectors.rightCols(kept), spectrum.copies, count, context);
    }
};

}  // namespace eigencluster

#ifndef EIGENCLUSTER_COMPILED
#include "mode_seeking_impl.hpp"
#endif
