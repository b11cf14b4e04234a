#pragma once

#include <vector>

#include "matrix.hpp"

namespace eigencluster::cli {

/// Shifts and scales columns as it takes to give those of one matrix mean 0 and variance 1.
class Standardizer {
public:
    struct Moments {
        /// The others are in this unit, so that squares neither overflow nor vanish.
        double unit = 0;
        double mean = 0;
        double variance = 0;
    };

    /// No weights: all are 1. Rows with a missing number do not count.
    Standardizer(const Matrix& points, const std::vector<double>& weights);
    explicit Standardizer(std::vector<Moments> columns) : columns_(std::move(columns)) {}

    /// Missing numbers stay so.
    Matrix operator()(Matrix points) const;

    const std::vector<Moments>& columns() const { return columns_; }

private:
    std::vector<Moments> columns_;
};

}  // namespace eigencluster::cli
