#include "read/edge_list.hpp"

#include <cmath>

#include "fuzz.hpp"

using namespace eigencluster::cli;

void read_arbitrary(std::string_view bytes) {
    TextFormat format;
    ColumnRequest request;
    const auto variant = bytes.size() % 16;
    if (variant == 1 || variant == 2) format.header = variant == 1;
    if (variant == 3) request = {{"3", "1"}, "2", nullptr};

    const EdgeList list = read_edge_list(bytes, format, request);
    ensure(!list.graph.entries.empty() && list.graph.rows == list.nodes.size());
    for (const Entry& entry : list.graph.entries) {
        for (const int node : {entry.row, entry.column})
            ensure(static_cast<std::size_t>(node) < list.nodes.size());
        ensure(std::isfinite(entry.value) && entry.value >= 0);
    }
}
