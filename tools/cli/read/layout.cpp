#include "read/layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "message.hpp"
#include "read/records.hpp"

namespace eigencluster::cli {
namespace {

struct Row : Record {
    std::vector<Content> contents;

    bool holds(Content content) const { return std::ranges::contains(contents, content); }
    /// Without the empty cells at the end.
    std::size_t filled() const {
        auto size = cells.size();
        while (size > 0 && cells[size - 1].empty()) --size;
        return size;
    }
};

struct Sample {
    char delimiter;
    std::vector<Row> rows;
    /// The last comment before the first number, where NumPy and gnuplot put the names.
    Record caption;
};

Sample take_sample(std::string_view text, char delimiter, std::size_t skip) {
    constexpr std::size_t fewest_rows = 20;
    constexpr std::size_t most_rows = 1000;
    constexpr std::size_t most_bytes = 200'000;
    Sample sample{delimiter, {}, {}};
    Records records(text, delimiter, skip + 1);
    const auto bytes = records.bytes_left();
    bool numbers_began = false;
    while (const Record* record = records.next()) {
        if (record->comment) {
            if (!numbers_began) sample.caption = *record;
            continue;
        }
        Row row{*record, {}};
        for (const auto& cell : row.cells) row.contents.push_back(classify(cell));
        numbers_began = numbers_began || row.holds(Content::number);
        sample.rows.push_back(std::move(row));
        const auto enough = bytes - records.bytes_left() > most_bytes ? fewest_rows : most_rows;
        if (sample.rows.size() >= enough) break;
    }
    return sample;
}

/// Rows that the delimiter splits into cells with a number among them, and with no delimiter left over.
std::ptrdiff_t support(const Sample& sample) {
    return std::ranges::count_if(sample.rows, [](const Row& row) {
        if (row.cells.size() < 2 || !row.holds(Content::number)) return false;
        return row.cells[0].empty() || row.cells[0].back() != ',';
    });
}

Sample choose_delimiter(std::string_view text, std::size_t skip) {
    // Rarest first: a file with semicolons may have decimal commas, and any file may have spaces in names.
    std::vector<Sample> samples;
    std::ptrdiff_t best = 0;
    for (const char delimiter : {'\t', ';', '|', ',', ' '}) {
        samples.push_back(take_sample(text, delimiter, skip));
        best = std::max(best, support(samples.back()));
    }
    auto single = take_sample(text, ',', skip);
    const auto lone_numbers = std::ranges::count_if(
        single.rows, [](const Row& row) { return row.cells.size() == 1 && parse_number(row.cells[0]); });
    if (best <= lone_numbers) return single;
    return *std::ranges::find_if(samples, [&](auto& one) { return 2 * support(one) > best; });
}

std::size_t usual_width(const std::vector<Row>& rows) {
    std::map<std::size_t, std::size_t> votes;
    std::size_t width = 0;
    for (const auto& row : rows) {
        if (!row.holds(Content::number)) continue;
        const auto count = ++votes[row.cells.size()];
        if (count > votes[width]) width = row.cells.size();
    }
    return width;
}

/// By majority, so that one damaged cell is an error in its column and does not remove the column.
std::vector<Column> vote_on_contents(const std::vector<Row>& rows, std::size_t width, std::size_t first) {
    std::vector<Column> columns(width);
    for (std::size_t index = 0; index < width; ++index) {
        std::size_t numbers = 0;
        std::size_t texts = 0;
        for (auto row = first; row < rows.size(); ++row) {
            if (rows[row].cells.size() != width || !rows[row].holds(Content::number)) continue;
            numbers += rows[row].contents[index] == Content::number ? 1U : 0U;
            texts += rows[row].contents[index] == Content::text ? 1U : 0U;
        }
        if (texts > numbers) columns[index].content = Content::text;
        if (texts + numbers == 0) columns[index].content = Content::missing;
    }
    return columns;
}

/// The row's cells with that content in the columns of numbers.
std::size_t tally(const Row& row, const std::vector<Column>& columns, Content content) {
    std::size_t count = 0;
    for (std::size_t index = 0; index < std::min(columns.size(), row.cells.size()); ++index) {
        if (columns[index].content == Content::number && row.contents[index] == content) ++count;
    }
    return count;
}

/// The data starts after the last row that cannot be data, so a damaged first row is reported, not lost.
std::size_t find_first_data_row(const std::vector<Row>& rows, const std::vector<Column>& columns) {
    const auto expected = static_cast<std::size_t>(std::count_if(
        columns.begin(), columns.end(), [](auto& column) { return column.content == Content::number; }));
    std::size_t first = 0;
    std::size_t line_below_names = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const auto& row = rows[index];
        const auto numbers = tally(row, columns, Content::number);
        if (numbers == expected) break;
        const bool names = numbers == 0 && tally(row, columns, Content::text) > 0;
        const bool title = first == index && row.filled() == 1 && row.holds(Content::text);
        // With one column of numbers, a word right below the header is as likely a damaged value as a unit.
        if (expected == 1 && names && row.line == line_below_names) break;
        if (names) line_below_names = row.line + 1;
        if (names || title) first = index + 1;
    }
    return first;
}

/// Rows of units or of group names repeat themselves or have gaps, so the header has the most names.
const Row* find_header(const std::vector<Row>& rows, std::size_t first_data_row, std::size_t width) {
    const Row* header = nullptr;
    std::size_t most = 0;
    for (std::size_t index = 0; index < first_data_row; ++index) {
        std::set<std::string_view> names(rows[index].cells.begin(), rows[index].cells.end());
        names.erase("");
        const auto score = (rows[index].cells.size() == width ? width : 0) + names.size();
        if (score > most || (score == most && width == 1)) header = &rows[index];
        most = std::max(most, score);
    }
    return header;
}

/// Columns named 0, 1, 2 (as by pandas) or by years look like data.
void refuse_numbered_header(const std::vector<Row>& rows, const std::vector<Column>& columns) {
    if (rows.size() < 2 || rows[1].cells.size() != rows[0].cells.size()) return;
    std::vector<std::uint64_t> run;
    bool fractions_follow = false;
    for (std::size_t index = 0; index < std::min(columns.size(), rows[0].cells.size()); ++index) {
        if (columns[index].content != Content::number) continue;
        const auto count = parse_count(rows[0].cells[index]);
        if (!count || (!run.empty() && *count != run.back() + 1)) return;
        run.push_back(*count);
        fractions_follow = fractions_follow || rows[1].cells[index].find_first_of(".,") != std::string::npos;
    }
    if (run.size() < 2) return;
    const bool years = run[0] >= 1900 && run[0] <= 2100;
    const bool like_names = fractions_follow && (run[0] == 0 || run.size() >= 4);
    require(!years && !like_names, "line ", rows[0].line, " counts from ", run[0], " to ", run.back(),
            " and may be a header or data; say which with --header or --no-header");
}

/// pandas numbers the columns that have no name from 0. That is surely a header if it has the empty cell
/// above the index, or a word above a column of numbers.
bool is_default_header(const Row& row, const std::vector<Column>& columns) {
    if (row.cells.size() != columns.size()) return false;
    std::uint64_t numbered = 0;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (row.contents[index] == Content::number && parse_count(row.cells[index]) != numbered++)
            return false;
    }
    return row.cells[0].empty() ? numbered > 0 : numbered > 1 && tally(row, columns, Content::text) > 0;
}

/// Whether the first cells are all different whole numbers.
bool starts_with_index(const std::vector<Row>& rows, std::size_t first) {
    std::set<std::uint64_t> seen;
    for (auto row = first; row < rows.size(); ++row) {
        const auto number = rows[row].cells.empty() ? std::nullopt : parse_count(rows[row].cells[0]);
        if (!number || !seen.insert(*number).second) return false;
    }
    return seen.size() > 1;
}

/// Empty if the row above the data is only a title.
std::vector<std::string> names_in(const Row& header, const std::vector<Row>& rows, std::size_t first,
                                  const Layout& layout) {
    const Row& data = rows[first];
    auto names = header.cells;
    const auto width = layout.columns.size();
    if (names.size() >= layout.least_cells && header.filled() <= width) return names;
    // R leaves out the cell above its row names.
    const bool row_names = layout.columns[0].content == Content::text || starts_with_index(rows, first);
    if (names.size() + 1 == width && names.size() > 1 && row_names) {
        names.insert(names.begin(), "");
        return names;
    }
    const bool split_decimals = layout.delimiter == ',' && data.cells.size() == 2 &&
                                parse_count(data.cells[1]) && data.cells[0].find('.') == std::string::npos &&
                                layout.columns[0].content == Content::number;
    require(!split_decimals || names.size() != 1, "line ", header.line, " names one column, but line ",
            data.line, " has a comma; use --delimiter semicolon if that is a decimal comma, or --skip ",
            header.line, " if line ", header.line, " is a title");
    require(names.size() == 1 || layout.delimiter == ' ', "line ", header.line, " names ", names.size(),
            " columns, but the rows have ", width, "; mend it, or use --skip ", header.line,
            " if it is a title");
    return {};
}

}  // namespace

Layout find_layout(std::string_view text, const TextFormat& format) {
    const auto sample = format.delimiter ? take_sample(text, *format.delimiter, format.skip)
                                         : choose_delimiter(text, format.skip);
    const auto& rows = sample.rows;
    const auto width = usual_width(rows);
    require(width > 0,
            "has no rows of numbers; expected delimited text, .npy or Matrix Market, or an edge "
            "list with --kind edges");

    std::size_t first = format.header.value_or(false) ? 1 : 0;
    Layout layout{sample.delimiter, vote_on_contents(rows, width, first), width, 0, {}};
    if (!format.header) {
        first = find_first_data_row(rows, layout.columns);
        const auto top = std::ranges::find_if(rows, [](const Row& row) { return row.filled() > 1; });
        if (top != rows.end() && top - rows.begin() == static_cast<std::ptrdiff_t>(first) &&
            is_default_header(*top, layout.columns))
            ++first;
        layout.columns = vote_on_contents(rows, width, first);
        if (first == 0) refuse_numbered_header(rows, layout.columns);
    }
    require(first < rows.size(), "has no rows of numbers below its header");
    layout.first_data_line = rows[first].line;
    layout.last_line_above = first > 0 ? rows[first - 1].line : 0;
    while (layout.least_cells > 1 && layout.columns[layout.least_cells - 1].content == Content::missing) {
        --layout.least_cells;
    }

    const Row* header = find_header(rows, first, width);
    std::vector<std::string> names;
    if (header != nullptr) {
        names = names_in(*header, rows, first, layout);
    } else if (!format.header && sample.caption.cells.size() == width &&
               classify(sample.caption.cells.back()) == Content::text) {
        names = sample.caption.cells;
    }
    for (std::size_t index = 0; index < std::min(width, names.size()); ++index) {
        layout.columns[index].name = names[index];
    }
    for (std::size_t index = 0; index < first; ++index) {
        if (&rows[index] != header || names.empty()) layout.skipped_lines.push_back(rows[index].line);
    }
    return layout;
}

}  // namespace eigencluster::cli
