#pragma once

#include <string_view>
#include <variant>

#include "matrix.hpp"

namespace eigencluster::cli {

/// Whether a file that starts with these bytes declares itself Matrix Market.
bool is_matrix_market(std::string_view start);

/// The coordinate format gives a graph: square, with finite weights of zero or more. The array format gives
/// any finite numbers. A symmetric array comes back with both triangles.
std::variant<Sparse, Dense<double>> read_matrix_market(std::string_view text);

}  // namespace eigencluster::cli
