#pragma once

#include <vector>

#include "matrix.hpp"

namespace eigencluster::cli {

/// Shifts and scales columns as it takes to give those of one matrix mean 0 and variance 1.
class Standardizer {
public:
    /// No weights: all are 1.
    Standardizer(const Matrix& points, const std::vector<double>& weights);

    Matrix operator()(Matrix points) const;

private:
    struct Moments {
        /// The others are in this unit, so that squares neither overflow nor vanish.
        double unit = 0;
        double mean = 0;
        double variance = 0;
    };

    std::vector<Moments> columns_;
};

}  // namespace eigencluster::cli
