#pragma once

#include "matrix.hpp"
#include "read/columns.hpp"

namespace eigencluster::cli {

/// Puts two columns in the order latitude, longitude, if their names tell it. `asked`: the user gave the
/// order. Returns whether it swapped them.
bool put_latitude_first(Selection& selection, Dense<double>& points, bool asked);

}  // namespace eigencluster::cli
