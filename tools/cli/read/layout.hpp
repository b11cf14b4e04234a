#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "read/columns.hpp"

namespace eigencluster::cli {

/// What the user said about a text file. What is empty is found from the file.
struct TextFormat {
    std::optional<char> delimiter;
    std::optional<char> decimal_mark;
    std::optional<bool> header;
    std::size_t skip = 0;
    /// A missing number becomes NaN, and is no error. This holds for arrays too.
    bool skip_missing = false;
    /// A name that iconv knows. Empty: the bytes are taken as they are.
    std::string encoding{};
};

struct Layout {
    char delimiter = ',';
    std::vector<Column> columns;
    /// A row may lack the empty columns that trailing delimiters make, but no others.
    std::size_t least_cells = 0;
    std::size_t first_data_line = 0;
    /// Titles, units and the like, other than the header and comments.
    std::vector<std::size_t> skipped_lines;
    /// The last of those, or the header.
    std::size_t last_line_above = 0;
};

/// Finds the delimiter, the header and what each column holds from the first rows.
Layout find_layout(std::string_view text, const TextFormat& format);

}  // namespace eigencluster::cli
