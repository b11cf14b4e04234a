#pragma once

#include <cstdint>

#include <eigencluster/options.hpp>

#include "message.hpp"

namespace eigencluster::cli {

/// Checks the size that a file's header claims, before anything is allocated for it.
inline void check_claimed_shape(std::uint64_t rows, std::uint64_t columns,
                                std::uint64_t most_columns = limits::columns) {
    require(rows > 0 && columns > 0, "holds no data: its shape is ", rows, " x ", columns);
    require(rows <= limits::points, "claims ", rows, " rows, but the limit is ", limits::points);
    require(columns <= most_columns, "claims ", columns, " columns, but the limit is ", most_columns);
}

}  // namespace eigencluster::cli
