#include "read/edge_list.hpp"

#include <algorithm>
#include <cmath>
#include <eigencluster/options.hpp>
#include <set>

#include "message.hpp"
#include "read/decimals.hpp"
#include "read/edge_layout.hpp"

namespace eigencluster::cli {
namespace {

bool is_node_number(double value) {
    return is_finite(value) && value >= 0 && value < 0x1p53 && value == std::floor(value);
}

/// One pass over the rows of a text.
class EdgeReader {
public:
    EdgeReader(std::string_view text, const TextFormat& format, const ColumnRequest& request)
        : layout_(find_edge_layout(text, format)), names_(text.size()), decimals_(format.decimal_mark) {
        selection_ = select_edge_columns(layout_.columns, request, list_.notes);
        Records records(text, layout_.delimiter, layout_.first_data_line, edge_comments);
        while (const Record* record = records.next()) {
            if (!record->comment) add(*record);
        }
        decimals_.settle(layout_.delimiter);
        if (layout_.columns[selection_.coordinates[0]].content == Content::text) check_remarks(text, format);
        if (!format.header && layout_.columns[selection_.coordinates[0]].name.empty()) check_first_row();
    }

    EdgeList finish() && {
        list_.nodes = std::move(names_).finish(list_.graph);
        list_.skipped_lines = layout_.skipped_lines;
        return std::move(list_);
    }

private:
    void add(const Record& row) {
        require(!row.broken, "line ", row.line,
                ": a quote is not closed; inside a quoted cell, write a quote twice");
        const auto node = [&](std::size_t column) {
            if (column >= row.cells.size() || row.cells[column].empty())
                refuse("line ", row.line, ", ", describe(layout_.columns, column),
                       ": a node is missing; to list a node with no edge, name it twice");
            const std::string& name = row.cells[column];
            if (layout_.columns[column].content != Content::number || parse_count(name))
                return names_.add(name, row.line);
            // Among numbers, NaN is no name, and 7.0 is the 7 of a column that pandas held as floats.
            const auto value = parse_number(name);
            if (value ? !is_finite(*value) : classify(name) == Content::missing)
                refuse("line ", row.line, ", ", describe(layout_.columns, column), ": ", excerpt(name),
                       " is a missing node; fill it in or remove the row");
            return names_.add(
                value && is_node_number(*value) ? std::to_string(static_cast<std::uint64_t>(*value)) : name,
                row.line);
        };
        const int from = node(selection_.coordinates[0]), to = node(selection_.coordinates[1]);
        list_.graph.entries.push_back({from, to, weight_in(row)});
        require(list_.graph.entries.size() <= limits::edges, "has more than the limit of ", limits::edges,
                " edges");
    }

    double weight_in(const Record& row) {
        const auto& cells = row.cells;
        for (auto column = layout_.columns.size(); column < cells.size(); ++column) {
            require(cells[column].empty(), "line ", row.line, " has ", cells.size(),
                    " cells, but the first rows have ", layout_.columns.size());
        }
        if (!selection_.weights) {
            if (cells.size() > 2 && cells[2].size() > 2 && cells[2].starts_with("{"))
                refuse("line ", row.line,
                       ": the attributes in braces cannot be read; write the weight as a plain number");
            const bool is_ragged = layout_.delimiter == ' ' && layout_.least_cells == 2 && cells.size() > 2;
            require(!is_ragged, "line ", row.line, " has ", cells.size(),
                    " cells, but most have 2; put a name with spaces in quotes");
            return 1;
        }
        const std::size_t column = *selection_.weights;
        if (column >= cells.size()) return 1;
        const auto weight = decimals_.read(cells[column], row.line, column);
        if (weight && is_finite(*weight) && *weight >= 0) return *weight;
        refuse("line ", row.line, ", ", describe(layout_.columns, column), ": ", excerpt(cells[column]),
               " is not a weight, which is a finite number of zero or more; mend it, or leave the column out "
               "with --columns");
    }

    /// Among names, a line that starts with # may be the edge of a hashtag.
    void check_remarks(std::string_view text, const TextFormat& format) const {
        Records records(text, layout_.delimiter, format.skip + 1, edge_comments);
        while (const Record* record = records.next()) {
            if (!record->comment || record->cells.size() != layout_.least_cells) continue;
            const std::string& end =
                record->cells[std::min(selection_.coordinates[1], record->cells.size() - 1)];
            require(!end.starts_with("#") && !names_.find(end), "line ", record->line,
                    " may be a comment or an edge of a node whose name starts with its sign; remove the "
                    "line, or put the name in quotes");
        }
    }

    /// A header of unknown names reads as an edge between two nodes that have no other.
    void check_first_row() {
        const auto& entries = list_.graph.entries;
        const std::size_t column = selection_.coordinates[0];
        if (layout_.columns[column].content != Content::text || entries[0].column != 1) return;
        std::vector<int> degree(2 * entries.size());
        for (const Entry& entry : entries) {
            for (const int node : {entry.row, entry.column}) ++degree[static_cast<std::size_t>(node)];
        }
        const auto is_apart = [&](const Entry& entry) {
            return degree[static_cast<std::size_t>(entry.row)] +
                       degree[static_cast<std::size_t>(entry.column)] ==
                   2;
        };
        if (!is_apart(entries[0]) || entries.size() == 1) return;
        require(std::any_of(entries.begin() + 1, entries.end(), is_apart), "line ", layout_.first_data_line,
                " names two nodes that occur nowhere else, and may be a header or an edge; say which with "
                "--header or --no-header");
        list_.notes.push_back("took line " + std::to_string(layout_.first_data_line) +
                              " as an edge; give --header if it names the columns");
    }

    Layout layout_;
    NodeNames names_;
    Decimals decimals_;
    Selection selection_;
    EdgeList list_;
};

}  // namespace

EdgeList read_edge_list(std::string_view text, const TextFormat& format, const ColumnRequest& request) {
    return EdgeReader(text, format, request).finish();
}

EdgeList read_edge_list(const Matrix& array, const ColumnRequest& request) {
    const std::size_t rows = row_count(array), columns = column_count(array);
    require(columns >= 2 && (columns <= 3 || !request.coordinates.empty()), "has ", columns,
            " columns, but an edge list has a row per edge, with two nodes and perhaps a weight");
    EdgeList list;
    const Selection selection = select_edge_columns(std::vector<Column>(columns), request, list.notes);
    NodeNames names(8 * rows);
    list.graph.entries.reserve(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        const auto node = [&](std::size_t column) {
            const double value = value_at(array, row, column);
            require(is_node_number(value), "row ", row + 1, ", column ", column + 1, " (counting from 1) is ",
                    value, ", but a node is a whole number of zero or more");
            return names.add(std::to_string(static_cast<std::uint64_t>(value)), row + 1);
        };
        const double weight = selection.weights ? value_at(array, row, *selection.weights) : 1;
        require(is_finite(weight) && weight >= 0, "row ", row + 1, " (counting from 1) has a weight of ",
                weight, ", but it must be finite and not negative");
        const int from = node(selection.coordinates[0]), to = node(selection.coordinates[1]);
        list.graph.entries.push_back({from, to, weight});
    }
    list.nodes = std::move(names).finish(list.graph);
    return list;
}

bool looks_like_edges(const Matrix& rows) {
    const std::size_t count = row_count(rows), columns = column_count(rows);
    if (count < 5 || columns < 2 || columns > 3) return false;
    std::vector<unsigned char> side;  // Per number, a bit for each column that it is in.
    std::set<std::pair<double, double>> first_pairs;
    constexpr std::size_t sampled = 10'000;
    std::size_t loops = 0;
    for (std::size_t row = 0; row < count; ++row) {
        for (const std::size_t column : {0U, 1U}) {
            const double value = value_at(rows, row, column);
            if (!is_node_number(value) || value > 8 * static_cast<double>(count)) return false;
            const auto number = static_cast<std::size_t>(value);
            if (number >= side.size()) side.resize(number + 1);
            side[number] |= column == 0 ? 1U : 2U;
        }
        const std::pair pair(value_at(rows, row, 0), value_at(rows, row, 1));
        loops += pair.first == pair.second ? 1U : 0U;
        if (row < sampled) first_pairs.insert(pair);
    }
    const auto numbers_in = [&](int bits) {
        return static_cast<std::size_t>(std::ranges::count(side, bits));
    };
    const std::size_t nodes = side.size() - numbers_in(0);
    return 4 * nodes >= side.size() && 10 * numbers_in(3) >= nodes && 10 * loops < nodes &&
           5 * first_pairs.size() >= 4 * std::min(count, sampled);
}

}  // namespace eigencluster::cli
