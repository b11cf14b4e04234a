#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrix.hpp"
#include "read/cell.hpp"

namespace eigencluster::cli {

/// What a column tells of a row, if it is no measurement.
enum class Key { none, number, time };

struct Column {
    /// Empty without a header.
    std::string name;
    Content content = Content::number;
    Key key = Key::none;
};

/// Such as `column 2 ("height")`.
std::string describe(const std::vector<Column>& columns, std::size_t index);

/// Positions from 0 as --columns takes them, such as 1,3-5.
std::string listed(const std::vector<std::size_t>& columns);

/// Which of a file's columns are used.
struct Selection {
    std::vector<Column> columns;
    std::vector<std::size_t> coordinates;
    std::optional<std::size_t> weights;
    std::optional<std::size_t> known{};
    /// The coordinates are latitude and longitude.
    bool on_globe = false;
};

/// What the numbers of a table are.
enum class Holds {
    points,
    places,
    /// Distances, affinities or neighbors. The library knows which of those may be infinite.
    relations,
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
    Holds holds = Holds::points;

    bool is_automatic() const { return coordinates.empty() && like == nullptr; }
};

Selection select(std::vector<Column> columns, const ColumnRequest& request);

/// Keeps those of the coordinates, in that order.
void keep_coordinates(Selection& selection, Dense<double>& points, const std::vector<std::size_t>& kept);

/// What the user should know about a selection that they did not make themselves.
std::vector<std::string> remarks(const Selection& selection);

}  // namespace eigencluster::cli
