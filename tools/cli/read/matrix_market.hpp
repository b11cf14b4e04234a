#pragma once

#include <string_view>
#include <variant>

#include "matrix.hpp"

namespace eigencluster::cli {

/// Whether the text declares itself Matrix Market.
bool is_matrix_market(std::string_view text);

/// The coordinate format gives a graph: square, with finite weights of zero or more. The array format gives
/// any finite numbers. A symmetric array comes back with both triangles. The diagonal of either may be
/// infinite.
std::variant<Sparse, Dense<double>> read_matrix_market(std::string_view text);

}  // namespace eigencluster::cli
