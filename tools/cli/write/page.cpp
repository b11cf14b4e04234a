#include "write/page.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>

#include "read/records.hpp"
#include "report/report.hpp"
#include "shared/column_names.hpp"
#include "view.hpp"
#include "write/command.hpp"

namespace eigencluster::cli {
namespace {

using Positions = Buffer<std::size_t>;

/// Calls take(place in `rows`, cells) for each of those rows of a text file.
template <class Take>
void read_again(const TextSource& source, const report::Rows& rows, const Take& take) {
    Records records(source.text, source.layout.delimiter, source.lines[0]);
    for (const int place : detail::sorted_by(rows.size(), [&](int at) { return rows[at]; })) {
        const Record* record = records.next(true);
        while (record->line < source.lines.begin()[rows[place]]) record = records.next(true);
        take(place,
             [&](std::size_t column) { return column < record->cells.size() ? record->cells[column] : ""; });
    }
}

RowMatrix<double> numbers_of(const Dataset& file, const Positions& columns, const report::Rows& rows) {
    RowMatrix<double> numbers(rows.size(), columns.size());
    const auto fill = [&](int place, const auto& value_in) {
        for (Index at = 0; at < columns.size(); ++at) numbers(place, at) = value_in(columns[at]);
    };
    if (file.source) {
        const char mark = file.source->decimal_mark;
        read_again(*file.source, rows, [&](int place, const auto& cell) {
            fill(place, [&](std::size_t column) {
                const auto plain = parse_number(cell(column), mark);
                return (plain ? plain : parse_grouped_number(cell(column), mark))
                    .value_or(std::numeric_limits<double>::quiet_NaN());
            });
        });
    }
    const Matrix& array = file.whole ? *file.whole : file.values;
    for (int place = 0; !file.source && place < rows.size(); ++place)
        fill(place, [&](std::size_t column) {
            return value_at(array, static_cast<std::size_t>(rows[place]), column);
        });
    return numbers;
}

Buffer<Buffer<std::string>> texts_of(const Dataset& file, const Positions& columns,
                                     const report::Rows& rows) {
    Buffer<Buffer<std::string>> texts(rows.size());
    for (Index place = 0; !file.nodes.empty() && place < rows.size(); ++place)
        texts[place].push_back(file.nodes.begin()[rows[place]].name);
    if (!file.source) return texts;
    read_again(*file.source, rows, [&](int place, const auto& cell) {
        for (const auto column : columns) texts[place].push_back(cell(column));
    });
    return texts;
}

/// A column that numbers the rows is a name to the reader, and one that dates them may be plotted too.
report::Table table_of(const Dataset& file, bool has_points) {
    report::Table table;
    const Selection& selection = file.selection;
    std::vector<bool> is_clustered(selection.columns.size());
    for (const auto column : selection.coordinates) is_clustered[column] = true;
    Positions numbers, texts;
    for (std::size_t index = 0; index < selection.columns.size(); ++index) {
        const Column& column = selection.columns[index];
        const std::string name = column.name.empty() ? describe({}, index) : column.name;
        const bool is_number = column.content == Content::number;
        if (is_clustered[index] ? has_points : is_number && column.key != Key::number) {
            numbers.push_back(index);
            table.number_names.push_back(name);
        }
        if (file.source && !is_clustered[index] &&
            (column.content == Content::text || column.key != Key::none || NameWords(name).has({"id"}) ||
             selection.known == index)) {
            texts.push_back(index);
            table.text_names.push_back(name);
        }
    }
    for (const auto column : has_points ? selection.coordinates : std::vector<std::size_t>())
        table.coordinates.push_back(
            static_cast<int>(std::ranges::lower_bound(numbers, column) - numbers.begin()));
    if (!file.nodes.empty()) table.text_names.emplace_back("node");
    table.numbers = [&file, numbers](const report::Rows& rows) { return numbers_of(file, numbers, rows); };
    table.texts = [&file, texts](const report::Rows& rows) { return texts_of(file, texts, rows); };
    return table;
}

void for_links(const Input& input, const report::TakeLink& take) {
    const Dataset& file = input.fitted.file;
    if (file.graph) {
        for (const Entry& entry : file.graph->entries) take(entry.row, entry.column, entry.value);
        return;
    }
    const auto& lists = input.neighbor_distances;
    const auto other = [&](int row, Index column) {
        return lists ? Index(value_at(file.values, std::size_t(row), std::size_t(column))) : column;
    };
    with_view(lists ? lists->values : file.values,
              [&](const auto& values) { report::take_entries(values, other, take); });
}

}  // namespace

void write_page(std::ostream& out, const Arguments& arguments, const Options& options, const Input& input,
                const Result& result, double fit_seconds) {
    const Dataset& file = input.fitted.file;
    report::Subject subject;
    subject.title = std::filesystem::path(file.name).filename().string();
    subject.notes = file.notes;
    subject.options = options;
    subject.seconds = fit_seconds;
    if (input.kind == Kind::points) {
        with_view(input.fitted.values(),
                  [&](const auto& view) { subject.points.emplace<std::decay_t<decltype(view)>>(view); });
    } else {
        subject.links = [&](const report::TakeLink& take) { for_links(input, take); };
    }
    subject.keeps_units = !input.standardizer;
    subject.links_are_distances = input.kind == Kind::distances || input.kind == Kind::neighbors;
    subject.table = table_of(file, input.kind == Kind::points);
    subject.place_name = file.source ? "line" : (file.nodes.empty() ? "row" : "first on line");
    subject.place = [&](int row) { return file.line_of(static_cast<std::size_t>(row)); };
    subject.command = [&](std::optional<int> count) {
        return command_for(arguments, options.count_rule, count);
    };
    report::write(out, subject, result);
}

}  // namespace eigencluster::cli
