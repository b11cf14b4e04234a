#pragma once

#include <vector>

#include "matrix.hpp"

namespace eigencluster::cli {

/// The coordinates of the rows along their first principal axes, a vector per axis. The axes come from the
/// leading rows, so give the rows in random order.
std::vector<std::vector<double>> principal_axes(const Matrix& points, const std::vector<std::size_t>& rows,
                                                std::size_t axes);

}  // namespace eigencluster::cli
