#include "read/text_table.hpp"

#include <cmath>

#include <eigencluster/options.hpp>
#include <limits>

#include "message.hpp"
#include "read/decimals.hpp"
#include "read/edge_layout.hpp"
#include "read/globe.hpp"
#include "read/known_labels.hpp"
#include "read/records.hpp"
#include "read/row_keys.hpp"

namespace eigencluster::cli {
namespace {

[[noreturn]] void refuse_cell(const Layout& layout, std::size_t line, std::size_t column,
                              const std::string& problem) {
    const bool may_be_above = line == layout.first_data_line;
    refuse("line ", line, ", ", describe(layout.columns, column), ": ", problem,
           may_be_above ? " (if this line is not data, see --header and --skip)" : "");
}

std::string_view cell_at(const Record& record, std::size_t column) {
    return column < record.cells.size() ? std::string_view(record.cells[column]) : "";
}

bool is_missing(std::string_view cell) {
    const auto value = parse_number(cell);
    return value ? !is_finite(*value) : classify(cell) == Content::missing;
}

std::string why_unreadable(std::string_view cell) {
    const std::string fix = "; fill it in, or leave such rows out with --skip-missing";
    if (cell.empty()) return "a number is missing" + fix;
    const auto shown = excerpt(cell);
    if (is_missing(cell))
        return shown + (parse_number(cell) ? " is not a finite number" : " is a missing number") + fix;
    for (const char mark : {'.', ','}) {
        if (!parse_grouped_number(cell, mark)) continue;
        return shown + " is read only with --decimal " + (mark == '.' ? "point" : "comma");
    }
    return shown + " is not a plain number; mend it, or leave the column out with --columns";
}

void check_shape(const Record& record, const Layout& layout) {
    if (record.broken) {
        refuse("line ", record.line, ": a quote is not closed; inside a quoted cell, write a quote twice");
    }
    const auto& cells = record.cells;
    const auto refuse_at = [&](std::size_t column) {
        refuse_cell(layout, record.line, column,
                    "the row has " + std::to_string(cells.size()) + (cells.size() == 1 ? " cell" : " cells") +
                        ", but the others have " + std::to_string(layout.columns.size()));
    };
    if (cells.size() < layout.least_cells) refuse_at(cells.size());
    for (auto column = layout.columns.size(); column < cells.size(); ++column) {
        if (!cells[column].empty()) refuse_at(column);
    }
}

/// Where the first column holds names, a line that starts with # may be the row of "#12" or "#ff0000".
void check_comment(const Record& comment, const Selection& selection) {
    if (selection.columns[0].content != Content::text) return;
    if (comment.cells.size() != selection.columns.size()) return;
    for (const auto column : selection.coordinates) {
        if (classify(comment.cells[column]) != Content::number) return;
    }
    refuse("line ", comment.line, ", column 1: this may be a comment or a row whose name starts with #; ",
           "remove the line, or put the name in quotes");
}

/// A column that was empty in the first rows must not be left out if it has numbers further down.
void check_still_empty(const Record& record, const Layout& layout, const std::vector<std::size_t>& empty) {
    for (const auto column : empty) {
        if (column >= record.cells.size() || record.cells[column].empty()) continue;
        if (classify(record.cells[column]) != Content::number) continue;
        refuse("line ", layout.first_data_line, ", ", describe(layout.columns, column),
               ": a number is missing, as line ", record.line, " has one; fill it in, or use --columns");
    }
}

/// In a wide table, columns of those names are more likely attributes, unless they come first.
void refuse_edge_header(const std::vector<Column>& columns) {
    const std::size_t most = columns.size() <= 4 ? columns.size() : 2;
    for (std::size_t second = 1; second < most; ++second) {
        const auto &from = columns[second - 1].name, &to = columns[second].name;
        require(!name_ends(from, to), "the columns ", excerpt(from), " and ", excerpt(to),
                " suggest an edge list; give --kind edges, or --kind points if the rows are points");
    }
}

/// Matrix Market that has lost its banner starts with its size, twice, and the number of its entries.
void refuse_bannerless_matrix(const TextTable& table) {
    const auto& points = table.points;
    const bool has_size = points.columns == 3 && points.rows > 3 && points(0, 0) == points(0, 1) &&
                          points(0, 2) == static_cast<double>(points.rows - 1);
    require(!has_size || table.source.layout.delimiter != ' ', "line ", table.source.lines[0],
            " looks like the size of a Matrix Market file with no banner; put \"%%MatrixMarket matrix "
            "coordinate real general\" above it, or give --kind points");
}

void refuse_totals(const TextSource& source) {
    Records records(source.text, source.layout.delimiter, source.lines.back());
    const Record& last = *records.next(true);
    for (std::size_t column = 0; column < last.cells.size(); ++column) {
        const auto word = lowercase(last.cells[column]);
        if (word != "total" && word != "total:" && word != "totals" && word != "grand total") continue;
        refuse("line ", last.line, ", column ", column + 1, ": ", excerpt(last.cells[column]),
               " seems to mark a row of totals; remove the row, or rename it if it is a point");
    }
}

}  // namespace

TextTable read_text_table(std::string text, const TextFormat& format, const ColumnRequest& request) {
    TextTable table;
    auto& source = table.source;
    source.text = std::move(text);
    source.layout = find_layout(source.text, format);
    const auto& layout = source.layout;
    if (request.doubts_edges) refuse_edge_header(layout.columns);
    table.selection = select(layout.columns, request);
    const auto& selection = table.selection;

    std::vector<std::size_t> empty_columns;
    for (std::size_t column = 0; request.is_automatic() && column < layout.columns.size(); ++column) {
        if (layout.columns[column].content == Content::missing && selection.known != column)
            empty_columns.push_back(column);
    }

    Decimals decimals(format.decimal_mark);
    const auto number = [&](const Record& record, std::size_t column) {
        const auto cell = cell_at(record, column);
        if (format.skip_missing && is_missing(cell)) return std::numeric_limits<double>::quiet_NaN();
        const auto value = decimals.read(cell, record.line, column);
        if (!value || (!is_finite(*value) && request.holds != Holds::relations))
            refuse_cell(layout, record.line, column, why_unreadable(cell));
        return *value;
    };

    Records records(source.text, layout.delimiter, format.skip + 1);
    KnownLabels known;
    while (const Record* record = records.next(format.skip_missing)) {
        if (record->comment) check_comment(*record, selection);
        const bool is_row = record->blank ? record->line > layout.last_line_above &&
                                                record->cells.size() >= layout.least_cells
                                          : record->line >= layout.first_data_line;
        if (record->comment || !is_row) continue;
        check_shape(*record, layout);
        check_still_empty(*record, layout, empty_columns);
        for (const auto column : selection.coordinates)
            table.points.values.push_back(number(*record, column));
        if (selection.weights) table.weights.push_back(number(*record, *selection.weights));
        if (selection.known) known.add(cell_at(*record, *selection.known));
        source.lines.push_back(record->line);
        require(source.lines.size() <= limits::points, "has more than the limit of ", limits::points,
                " rows");
    }
    source.decimal_mark = decimals.settle(layout.delimiter);
    refuse_totals(source);
    table.known = std::move(known.labels);
    table.points.rows = source.lines.size();
    table.points.columns = selection.coordinates.size();
    if (request.doubts_edges) refuse_bannerless_matrix(table);
    if (request.is_automatic() && request.holds != Holds::relations &&
        (!selection.on_globe || table.points.columns != 2))
        leave_out_keys(table.selection, table.points);
    table.swapped =
        selection.on_globe && put_latitude_first(table.selection, table.points, !request.is_automatic());
    return table;
}

}  // namespace eigencluster::cli
