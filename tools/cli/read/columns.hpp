#pragma once

#include <optional>
#include <string>
#include <vector>

#include "read/cell.hpp"

namespace eigencluster::cli {

struct Column {
    /// Empty without a header.
    std::string name;
    Content content = Content::number;
    /// Holds 0, 1, 2, ... or 1, 2, 3, ...
    bool counts_rows = false;
};

/// Such as `column 2 ("height")`.
std::string describe(const std::vector<Column>& columns, std::size_t index);

/// Which of a file's columns are used.
struct Selection {
    std::vector<Column> columns;
    std::vector<std::size_t> coordinates;
    std::optional<std::size_t> weights;
    std::optional<std::size_t> known{};
};

struct ColumnRequest {
    /// Names, numbers from 1, and ranges such as 2-5. Empty: every column of numbers.
    std::vector<std::string> coordinates;
    std::optional<std::string> weights;
    /// For a second file: take the columns that were taken from the first.
    const Selection* like = nullptr;
    /// The user did not say what the file holds, so a header such as source,target is an error.
    bool doubts_edges = false;
    std::optional<std::string> known{};
};

Selection select(std::vector<Column> columns, const ColumnRequest& request);

/// What the user should know about a selection that they did not make themselves.
std::vector<std::string> remarks(const Selection& selection);

}  // namespace eigencluster::cli
