#pragma once

#include "matrix.hpp"
#include "read/columns.hpp"

namespace eigencluster::cli {

/// Takes the columns that only number or date the rows out of an automatic selection and its `points`, and
/// marks their `Column::key`. Refuses one that may as well be a measurement.
void leave_out_keys(Selection& selection, Dense<double>& points);

}  // namespace eigencluster::cli
