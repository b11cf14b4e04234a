#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "matrix.hpp"
#include "read/layout.hpp"
#include "read/node_names.hpp"

namespace eigencluster::cli {

struct EdgeList {
    /// An entry for each row, with a finite weight of zero or more.
    Sparse graph;
    std::vector<Node> nodes;
    std::vector<std::size_t> skipped_lines;
    std::vector<std::string> notes;
};

/// Reads delimited text with a row per edge: two names or numbers, and perhaps a weight.
EdgeList read_edge_list(std::string_view text, const TextFormat& format, const ColumnRequest& request);

/// The same from an array, whose nodes are whole numbers.
EdgeList read_edge_list(const Matrix& array, const ColumnRequest& request);

/// Whether the rows are more like edges than points: pairs of whole numbers from one range, most of which
/// occur, with few pairs repeated or equal.
bool looks_like_edges(const Matrix& rows);

}  // namespace eigencluster::cli
