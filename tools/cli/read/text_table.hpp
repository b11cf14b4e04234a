#pragma once

#include <string>
#include <vector>

#include "matrix.hpp"
#include "read/columns.hpp"
#include "read/layout.hpp"

namespace eigencluster::cli {

/// What it takes to point at a row of a text file, and to write its rows out again.
struct TextSource {
    std::string text;
    Layout layout;
    char decimal_mark = '.';
    /// The line of each data row.
    std::vector<std::size_t> lines;
};

struct TextTable {
    TextSource source;
    Selection selection;
    Dense<double> points;
    std::vector<double> weights;
    std::vector<int> known;
    /// Longitude came before latitude.
    bool swapped = false;
};

/// Reads delimited text. Every number returned is finite, unless `skip_missing` lets it be NaN or it is a
/// relation.
TextTable read_text_table(std::string text, const TextFormat& format, const ColumnRequest& request);

}  // namespace eigencluster::cli
