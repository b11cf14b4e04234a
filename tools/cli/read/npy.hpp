#pragma once

#include <cstdint>
#include <istream>
#include <string_view>

#include "matrix.hpp"

namespace eigencluster::cli {

inline constexpr std::string_view npy_signature = "\x93NUMPY";

/// Reads a NumPy array of `size` bytes, header included. Types that `float` holds exactly become `float`,
/// and a 1-D array becomes one column.
Matrix read_npy(std::istream& stream, std::uint64_t size);

}  // namespace eigencluster::cli
