#include "read/edge_layout.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "message.hpp"

namespace eigencluster::cli {
namespace {

/// In lower case, and with only its letters and digits.
std::string folded(std::string_view name) {
    std::string plain = lowercase(name);
    plain.erase(std::remove_if(plain.begin(), plain.end(),
                               [](char c) { return c == '_' || c == ' ' || c == '-' || c == '.'; }),
                plain.end());
    return plain;
}

/// The first rows under one delimiter, and how many of them have the usual number of cells.
struct EdgeSample {
    char delimiter;
    std::vector<Record> rows{};
    std::size_t width = 0, votes = 0;

    EdgeSample(std::string_view text, char mark, std::size_t skip) : delimiter(mark) {
        constexpr std::size_t most_rows = 200;
        std::map<std::size_t, std::size_t> widths;
        Records records(text, mark, skip + 1, edge_comments);
        for (const Record* record = records.next(); record != nullptr && rows.size() < most_rows;
             record = records.next()) {
            if (record->comment) continue;
            Record& row = rows.emplace_back(*record);
            while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
            if (row.cells.size() < 2) continue;
            ++votes;
            if (++widths[row.cells.size()] >= widths[width]) width = row.cells.size();
        }
    }

    /// What most rows hold in a column.
    Content content(std::size_t column) const {
        const auto rows_with = [&](Content kind) {
            return std::ranges::count_if(rows, [&](const Record& row) {
                return column < row.cells.size() && classify(row.cells[column]) == kind;
            });
        };
        const auto numbers = rows_with(Content::number), texts = rows_with(Content::text);
        return numbers + texts == 0 ? Content::missing : (numbers >= texts ? Content::number : Content::text);
    }

    /// Whether a row has words in all the columns where the others have numbers, and there is such a column.
    bool has_words_for_numbers(const Record& row) const {
        bool any = false;
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            if (row.cells[column].empty() || content(column) != Content::number) continue;
            if (classify(row.cells[column]) != Content::text) return false;
            any = true;
        }
        return any;
    }
};

EdgeSample choose_edge_delimiter(std::string_view text, const TextFormat& format) {
    if (format.delimiter) return {text, *format.delimiter, format.skip};
    // Rarest first: names may hold commas and spaces.
    std::vector<EdgeSample> samples;
    std::size_t best = 0;
    for (const char delimiter : {'\t', ';', '|', ',', ' '})
        best = std::max(best, samples.emplace_back(text, delimiter, format.skip).votes);
    return std::move(
        *std::ranges::find_if(samples, [&](auto& one) { return 2 * one.votes > best || best == 0; }));
}

/// The first two names that are those of ends, wherever they stand.
std::vector<std::size_t> named_ends(const std::vector<std::string>& names) {
    const std::size_t most = std::min<std::size_t>(names.size(), 32);
    for (std::size_t from = 0; from < most; ++from) {
        for (std::size_t to = 0; to < most; ++to) {
            if (name_ends(names[from], names[to])) return {from, to};
        }
    }
    return {};
}

/// The rows above the data: titles, and perhaps a header last.
std::size_t rows_above(const EdgeSample& sample) {
    const auto& rows = sample.rows;
    std::size_t first = 0;
    constexpr std::size_t most_titles = 20;
    while (first + 1 < std::min(rows.size(), most_titles) &&
           (rows[first].cells.size() < 2 || sample.has_words_for_numbers(rows[first])))
        ++first;
    // The header of pandas for columns with no names.
    if (first < rows.size() && rows[first].cells.size() > 2 && rows[first].cells[0].empty() &&
        rows[first].cells[1] == "0" && rows[first].cells[2] == "1")
        return first + 1;
    // Among names, only a known header shows where the titles end. A later one may be an edge.
    for (std::size_t row = first; row < std::min(rows.size(), first + 3); ++row) {
        if (!named_ends(rows[row].cells).empty()) return row + 1;
    }
    return first;
}

}  // namespace

bool name_ends(std::string_view first, std::string_view second) {
    using Pair = std::pair<std::string_view, std::string_view>;
    constexpr std::array<Pair, 9> pairs{{{"source", "target"},
                                         {"source", "destination"},
                                         {"from", "to"},
                                         {"src", "dst"},
                                         {"src", "dest"},
                                         {"src", "tgt"},
                                         {"node1", "node2"},
                                         {"nodea", "nodeb"},
                                         {"id1", "id2"}}};
    const std::string one = folded(first), other = folded(second);
    return std::ranges::any_of(pairs, [&](const Pair& pair) {
        if (!one.starts_with(pair.first) || !other.starts_with(pair.second)) return false;
        const auto rest = one.substr(pair.first.size());
        return rest == other.substr(pair.second.size()) &&
               (rest.empty() || rest == "id" || rest == "node" || rest == "nodeid");
    });
}

Layout find_edge_layout(std::string_view text, const TextFormat& format) {
    const EdgeSample sample = choose_edge_delimiter(text, format);
    const auto& rows = sample.rows;
    require(sample.width > 0, "has no edges; expected a row for each, with two nodes and perhaps a weight");
    const std::size_t first = format.header ? std::size_t{*format.header} : rows_above(sample);
    require(first < rows.size(), "has no edges below its header");

    std::size_t width = 2;
    for (auto row = first; row < rows.size(); ++row) width = std::max(width, rows[row].cells.size());
    const bool has_header =
        first > 0 && (rows[first - 1].cells.size() == sample.width || rows[first - 1].cells.size() == width ||
                      !named_ends(rows[first - 1].cells).empty());
    if (has_header) width = std::max(width, rows[first - 1].cells.size());
    Layout layout{sample.delimiter, std::vector<Column>(width), sample.width, rows[first].line, {}};
    for (std::size_t column = 0; column < std::min<std::size_t>(width, 1000); ++column) {
        layout.columns[column].content = sample.content(column);
        if (has_header && column < rows[first - 1].cells.size())
            layout.columns[column].name = rows[first - 1].cells[column];
    }
    for (std::size_t row = 0; row + (has_header ? 1 : 0) < first; ++row)
        layout.skipped_lines.push_back(rows[row].line);
    return layout;
}

Selection select_edge_columns(std::vector<Column> columns, const ColumnRequest& request,
                              std::vector<std::string>& notes) {
    const bool asked = !request.coordinates.empty();
    std::vector<std::string> names;
    names.reserve(columns.size());
    for (const Column& column : columns) names.push_back(column.name);
    // pandas and R write their row numbers as a first column with no name.
    const std::size_t first = names.size() > 2 && names[0].empty() && !names[1].empty() ? 1 : 0;
    std::vector<std::size_t> ends = named_ends(names);
    if (ends.empty()) ends = {first, first + 1};
    ColumnRequest own = request;
    for (const auto end : asked ? std::vector<std::size_t>() : ends)
        own.coordinates.push_back(std::to_string(end + 1) + '-' + std::to_string(end + 1));

    Selection selection = select(std::move(columns), own);
    auto& chosen = selection.coordinates;
    if (chosen.size() == 3 && !selection.weights) {
        selection.weights = chosen.back();
        chosen.pop_back();
    }
    require(chosen.size() == 2, "--columns takes the two ends of an edge, and perhaps its weight");
    if (asked || selection.weights) return selection;

    const auto weight = std::ranges::find_if(names, [](auto& name) { return folded(name) == "weight"; });
    const std::size_t third =
        weight != names.end() ? static_cast<std::size_t>(weight - names.begin()) : first + 2;
    const bool may_weigh = third < names.size() && third != ends[0] && third != ends[1];
    if (may_weigh && weight != names.end()) {
        selection.weights = third;
    } else if (may_weigh && selection.columns[third].content == Content::number &&
               (names[third].empty() || third + 1 == names.size())) {
        selection.weights = third;
        if (!names[third].empty())
            notes.push_back("took " + describe(selection.columns, third) +
                            " as the weights; --columns can leave it out");
    }
    const std::size_t used = first + 2 + (selection.weights ? 1 : 0);
    if (names.size() > used && !selection.weights)
        notes.emplace_back("used two columns, and no weights; --weights can name them");
    if (names.size() > used && selection.weights)
        notes.push_back("used only the ends, and the weights in " + describe(selection.columns, third));
    return selection;
}

}  // namespace eigencluster::cli
