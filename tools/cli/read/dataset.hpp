#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrix.hpp"
#include "read/node_names.hpp"
#include "read/text_table.hpp"

namespace eigencluster::cli {

/// The numbers of one file, whatever its format, and where they came from.
struct Dataset {
    /// The file, as messages name it.
    std::string name;
    Selection selection;
    /// The selected columns, all finite unless they are relations or rows are to be skipped. Empty for a
    /// sparse graph.
    Matrix values;
    std::vector<double> weights;
    /// A label per row, or -1. Empty without --known.
    std::vector<int> known;
    std::optional<Sparse> graph;
    /// Of an edge list.
    std::vector<Node> nodes;
    bool matrix_market = false;
    /// Delimited text only.
    std::optional<TextSource> source;
    /// An array with all its columns, if `values` has only some.
    std::optional<Matrix> whole;
    /// What was left out without being asked.
    std::vector<std::string> notes;

    std::size_t rows() const { return graph ? graph->rows : row_count(values); }
    /// The line of a row or of a node's first edge, or else its number from 1.
    std::size_t line_of(std::size_t row) const {
        return source ? source->lines[row] : (nodes.empty() ? row + 1 : nodes[row].line);
    }

    /// A row of `values`, and one of its columns, as the user finds them in the file.
    std::string place(std::size_t row, std::optional<std::size_t> column = {}) const;
};

/// Reads a file, or standard input for "-". The first bytes tell the format.
Dataset load(const std::string& path, const TextFormat& format, const ColumnRequest& request);

/// The same for an edge list.
Dataset load_edges(const std::string& path, const TextFormat& format, const ColumnRequest& request);

}  // namespace eigencluster::cli
