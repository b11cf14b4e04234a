#include "read/columns.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "message.hpp"
#include "read/lines.hpp"
#include "shared/column_names.hpp"

namespace eigencluster::cli {
namespace {

using Indices = std::vector<std::size_t>;

/// Letter case counts only where it tells columns apart.
Indices named(const std::vector<Column>& columns, std::string_view name) {
    Indices found;
    const auto folded = lowercase(name);
    for (const bool exact : {true, false}) {
        for (std::size_t index = 0; index < columns.size() && !name.empty(); ++index) {
            const auto& other = columns[index].name;
            if (exact ? other == name : lowercase(other) == folded) found.push_back(index);
        }
        if (!found.empty()) break;
    }
    return found;
}

Indices find(const std::vector<Column>& columns, std::string_view word, std::string_view flag) {
    auto found = named(columns, word);
    require(found.size() <= 1, flag, ": several columns are named ", excerpt(word), "; give a number");
    const auto dash = word.find('-');
    const auto first = parse_count(word.substr(0, dash));
    const auto last = dash == std::string_view::npos ? first : parse_count(word.substr(dash + 1));
    const bool in_range = first && last && *first >= 1 && *first <= *last && *last <= columns.size();
    if (!found.empty()) {
        const auto place = found[0] + 1;
        require(!in_range || *first == place, flag, ": ", excerpt(word), " is the name of column ", place,
                " and also a position; write a range, such as ", place, '-', place);
        return found;
    }
    require(first && last, flag, ": no column is named ", excerpt(word));
    require(in_range, flag, ": ", excerpt(word), " is not among the columns 1 to ", columns.size());
    found.resize(static_cast<std::size_t>(*last - *first + 1));
    std::iota(found.begin(), found.end(), static_cast<std::size_t>(*first - 1));
    return found;
}

bool has_names(const std::vector<Column>& columns) {
    return std::ranges::any_of(columns, [](auto& column) { return !column.name.empty(); });
}

/// pandas and R write their index first, with no name. Read and saved again, it has one that they made up.
void mark_index(std::vector<Column>& columns) {
    const auto is_index = [](const Column& column) {
        return column.name.empty() || column.name.starts_with("Unnamed: 0") || column.name == "...1";
    };
    const auto named_first = std::ranges::find_if_not(columns, is_index);
    if (named_first == columns.end()) return;
    std::for_each(columns.begin(), named_first, [](Column& column) { column.key = Key::number; });
}

Indices numeric(const Selection& selection) {
    Indices found;
    for (std::size_t index = 0; index < selection.columns.size(); ++index) {
        const Column& column = selection.columns[index];
        if (column.content == Content::number && column.key == Key::none && selection.weights != index &&
            selection.known != index)
            found.push_back(index);
    }
    if (!selection.on_globe) return found;
    Indices latitudes, longitudes;
    for (const auto index : found) {
        if (names_latitude(selection.columns[index].name)) latitudes.push_back(index);
        if (names_longitude(selection.columns[index].name)) longitudes.push_back(index);
    }
    if (latitudes.size() != 1 || longitudes.size() != 1 || latitudes == longitudes) return found;
    return {latitudes[0], longitudes[0]};
}

Indices requested(const Selection& selection, const std::vector<std::string>& words) {
    Indices found;
    std::set<std::size_t> seen;
    for (const auto& word : words) {
        for (const auto index : find(selection.columns, trimmed(word), "--columns")) {
            const auto column = describe(selection.columns, index);
            require(seen.insert(index).second, "--columns lists ", column, " twice");
            require(selection.weights != index, column, " is in both --columns and --weights");
            require(selection.known != index, column, " is in both --columns and --known");
            found.push_back(index);
        }
    }
    return found;
}

Indices matching(const Selection& selection, const Selection& fitted) {
    const auto& columns = selection.columns;
    const auto same_name = [](const Column& one, const Column& other) { return one.name == other.name; };
    if (std::equal(columns.begin(), columns.end(), fitted.columns.begin(), fitted.columns.end(), same_name)) {
        return fitted.coordinates;
    }
    if (has_names(columns) && has_names(fitted.columns)) {
        Indices found;
        for (const auto index : fitted.coordinates) {
            const auto& name = fitted.columns[index].name;
            const auto matches = named(columns, name);
            require(matches.size() == 1, "needs one column named ", excerpt(name), ", as in the fitted file");
            found.push_back(matches[0]);
        }
        return found;
    }
    if (columns.size() == fitted.columns.size()) return fitted.coordinates;
    auto found = numeric(selection);
    require(found.size() == fitted.coordinates.size(), "has ", found.size(),
            " columns of numbers, but the fit used ", fitted.coordinates.size());
    return found;
}

}  // namespace

std::string describe(const std::vector<Column>& columns, std::size_t index) {
    const bool has_name = index < columns.size() && !columns[index].name.empty();
    return "column " + std::to_string(index + 1) +
           (has_name ? " (" + excerpt(columns[index].name) + ")" : "");
}

std::string listed(const std::vector<std::size_t>& columns) {
    std::string list;
    for (std::size_t first = 0, end = 1; first < columns.size(); first = end++) {
        while (end < columns.size() && columns[end] == columns[end - 1] + 1) ++end;
        list += (first > 0 ? "," : "") + std::to_string(columns[first] + 1);
        if (end > first + 1) list += '-' + std::to_string(columns[end - 1] + 1);
    }
    return list;
}

Selection select(std::vector<Column> columns, const ColumnRequest& request) {
    mark_index(columns);
    Selection selection{std::move(columns), {}, {}};
    selection.on_globe = request.like != nullptr ? request.like->on_globe : request.holds == Holds::places;
    const auto single = [&](const std::optional<std::string>& word, const char* flag) {
        if (!word) return std::optional<std::size_t>();
        const auto found = find(selection.columns, *word, flag);
        require(found.size() == 1, flag, " takes one column");
        return std::optional(found[0]);
    };
    selection.weights = single(request.weights, "--weights");
    selection.known = single(request.known, "--known");
    require(!selection.known || selection.known != selection.weights,
            "--weights and --known name the same column");
    if (request.like != nullptr) {
        selection.coordinates = matching(selection, *request.like);
    } else if (request.coordinates.empty()) {
        selection.coordinates = numeric(selection);
    } else {
        selection.coordinates = requested(selection, request.coordinates);
    }
    require(!selection.coordinates.empty(), "has no column of numbers to cluster; check --delimiter");
    return selection;
}

void keep_coordinates(Selection& selection, Dense<double>& points, const std::vector<std::size_t>& kept) {
    std::vector<double> row(kept.size());
    auto next = points.values.begin();
    for (std::size_t index = 0; index < points.rows; ++index) {
        std::ranges::transform(kept, row.begin(), [&](auto at) { return points(index, at); });
        next = std::copy(row.begin(), row.end(), next);
    }
    points.values.erase(next, points.values.end());
    points.columns = kept.size();
    Indices coordinates = kept;
    for (auto& at : coordinates) at = selection.coordinates[at];
    selection.coordinates = std::move(coordinates);
}

std::vector<std::string> remarks(const Selection& selection) {
    constexpr std::size_t most = 10;
    std::vector<std::string> said;
    const auto& columns = selection.columns;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (selection.known == index || selection.weights == index) continue;
        const auto& column = columns[index];
        const auto which = describe(columns, index);
        if (column.content == Content::text) {
            said.push_back("left out " + which + ", which holds text");
        } else if (column.content == Content::missing && !column.name.empty()) {
            said.push_back("left out " + which + ", which is empty");
        } else if (column.content == Content::number && column.key != Key::none) {
            said.push_back("left out " + which + ", which " +
                           (column.key == Key::time ? "dates" : "numbers") + " the rows");
        } else if (column.content == Content::number && selection.on_globe &&
                   std::ranges::count(selection.coordinates, index) == 0) {
            said.push_back("left out " + which + ", which is neither latitude nor longitude");
        }
    }
    if (said.size() > most + 1) {
        said[most] = "and so on for " + std::to_string(said.size() - most) + " more columns";
        said.resize(most + 1);
    }
    return said;
}

}  // namespace eigencluster::cli
