#include "read/matrix_market.hpp"

#include <cmath>

#include "fuzz.hpp"

using namespace eigencluster::cli;

void read_arbitrary(std::string_view bytes) {
    const auto matrix = read_matrix_market(bytes);
    if (const auto* graph = std::get_if<Sparse>(&matrix)) {
        for (const auto& entry : graph->entries) {
            ensure(static_cast<std::size_t>(entry.row) < graph->rows);
            ensure(static_cast<std::size_t>(entry.column) < graph->columns);
            ensure((std::isfinite(entry.value) || entry.row == entry.column) && entry.value >= 0);
        }
    } else {
        const auto& dense = std::get<Dense<double>>(matrix);
        ensure(dense.values.size() == dense.rows * dense.columns && dense.values.size() < bytes.size());
    }
}
