#pragma once

#include <eigencluster/detail/buffer.hpp>

namespace eigencluster::report {

/// The coordinates of points along their first principal axes, a column for each. The axes come from the
/// leading points, so give them in random order.
Eigen::MatrixXd principal_axes(const RowMatrix<float>& points, Index axes);

}  // namespace eigencluster::report
