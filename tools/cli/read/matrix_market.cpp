#include "read/matrix_market.hpp"

#include <algorithm>

#include "message.hpp"
#include "read/cell.hpp"
#include "read/lines.hpp"
#include "read/shape.hpp"

namespace eigencluster::cli {
namespace {

constexpr std::string_view banner_word = "matrixmarket";

/// Reads up to the banner, and gives it from its first letter. People lose or add a % or a space before it,
/// and put comments above it.
std::string_view find_banner(Lines& lines) {
    while (!lines.done()) {
        const auto line = trimmed(lines.next());
        const auto rest = line.substr(std::min(line.find_first_not_of("%# \t"), line.size()));
        if (lowercase(rest.substr(0, rest.find_first_of(" \t"))) == banner_word &&
            (line.starts_with("%%") ||
             lowercase(trimmed(rest.substr(banner_word.size()))).starts_with("matrix")))
            return rest;
        if (!line.empty() && line.size() == rest.size()) break;
    }
    return {};
}

/// The words of one line after another, without comments and empty lines.
class Words {
public:
    explicit Words(std::string_view text) : lines_(text), rest_(find_banner(lines_)) {}

    bool next_line() {
        if (!rest_.empty()) refuse("line ", line(), ": did not expect ", excerpt(rest_));
        while (rest_.empty() && !lines_.done()) {
            rest_ = trimmed(lines_.next());
            if (rest_.starts_with("%")) rest_ = {};
        }
        return !rest_.empty();
    }

    std::string_view word() {
        rest_ = trimmed(rest_);
        const auto found = rest_.substr(0, rest_.find_first_of(" \t"));
        if (found.empty()) refuse("line ", line(), " ends too early");
        rest_.remove_prefix(found.size());
        return found;
    }

    std::uint64_t count() {
        const auto text = word();
        const auto value = parse_count(text);
        if (!value) refuse("line ", line(), ": ", excerpt(text), " is not a whole number");
        return *value;
    }

    /// From 1 in the file, from 0 here.
    int index(std::uint64_t size) {
        const auto value = count();
        require(value >= 1 && value <= size, "line ", line(), ": index ", value, " is not from 1 to ", size);
        return static_cast<int>(value - 1);
    }

    /// One over a distance, or a distance that is masked, is infinite on the diagonal.
    double number(bool on_diagonal) {
        const auto text = word();
        const auto value = parse_number(text);
        if (value && (on_diagonal ? !is_nan(*value) : is_finite(*value))) return *value;
        refuse("line ", line(), ": ", excerpt(text), " is not a finite number");
    }

    /// Each entry takes at least a character and a line end.
    void expect_entries(std::uint64_t entries) const {
        require(entries <= limits::edges, "claims ", entries, " entries, but the limit is ", limits::edges);
        require(2 * entries <= lines_.bytes_left() + 1, "claims ", entries, " entries, but has only ",
                lines_.bytes_left(), " bytes for them");
    }

    void next_entry() {
        if (!next_line()) refuse("ends at line ", line(), ", before its last entry");
    }

    void finish() {
        if (next_line()) refuse("line ", line(), ": more entries than the header claims");
    }

    std::size_t line() const { return lines_.number(); }

private:
    Lines lines_;
    std::string_view rest_;
};

struct Banner {
    bool pattern;
    bool symmetric;
    std::size_t rows;
    std::size_t columns;
};

Sparse read_coordinates(Words& words, const Banner& banner) {
    // A few bytes must not make the fit allocate for millions of nodes.
    constexpr std::uint64_t most_isolated_nodes = 100'000;
    const auto entries = words.count();
    // Each counts twice, but for those on the diagonal.
    require(!banner.symmetric || entries <= (std::uint64_t{limits::edges} + banner.rows) / 2, "claims ",
            entries, " entries of one triangle, but the limit is ", limits::edges, " for both together");
    words.expect_entries(entries);
    require(banner.rows <= 2 * entries + most_isolated_nodes, "claims ", banner.rows, " nodes, but its ",
            entries, " entries leave more than ", most_isolated_nodes, " of them with no edge");
    Sparse graph{banner.rows, banner.columns, {}, banner.symmetric, banner.pattern};
    graph.entries.reserve(static_cast<std::size_t>(entries));
    bool above = false;
    bool below = false;
    for (std::uint64_t entry = 0; entry < entries; ++entry) {
        words.next_entry();
        const int from = words.index(banner.rows);
        const int to = words.index(banner.columns);
        const double weight = banner.pattern ? 1 : words.number(from == to);
        require(weight >= 0, "line ", words.line(), ": the entry at row ", from + 1, ", column ", to + 1,
                " is negative");
        graph.entries.push_back({from, to, weight});
        if (!banner.symmetric || from == to) continue;
        (from < to ? above : below) = true;
        require(!above || !below, "line ", words.line(),
                ": a symmetric file lists one triangle only; declare it general");
    }
    words.finish();
    return graph;
}

Dense<double> read_array(Words& words, const Banner& banner) {
    const std::uint64_t rows = banner.rows;
    words.expect_entries(banner.symmetric ? rows * (rows + 1) / 2 : rows * banner.columns);
    Dense<double> matrix{banner.rows, banner.columns, std::vector<double>(banner.rows * banner.columns)};
    for (std::size_t column = 0; column < banner.columns; ++column) {
        for (auto row = banner.symmetric ? column : 0; row < banner.rows; ++row) {
            words.next_entry();
            const double value = words.number(row == column);
            matrix.values[row * banner.columns + column] = value;
            if (banner.symmetric) matrix.values[column * banner.columns + row] = value;
        }
    }
    words.finish();
    return matrix;
}

std::string keyword(Words& words, std::initializer_list<std::string_view> known) {
    auto word = lowercase(words.word());
    if (std::ranges::contains(known, word)) return word;
    std::string expected;
    for (const auto one : known) expected.append(expected.empty() ? "" : " or ").append(one);
    refuse("line ", words.line(), ": expected ", expected, ", but found ", excerpt(word));
}

}  // namespace

bool is_matrix_market(std::string_view text) {
    Lines lines(text);
    return !find_banner(lines).empty();
}

std::variant<Sparse, Dense<double>> read_matrix_market(std::string_view text) {
    Words words(text);
    keyword(words, {banner_word});
    keyword(words, {"matrix"});
    const bool sparse = keyword(words, {"coordinate", "array"}) == "coordinate";
    const bool pattern =
        keyword(words, {"real", "double", "integer", "unsigned-integer", "pattern"}) == "pattern";
    const bool symmetric = keyword(words, {"general", "symmetric"}) == "symmetric";
    require(sparse || !pattern, "line ", words.line(), ": an array cannot be a pattern");
    require(words.next_line(), "has no line with its size");
    const auto rows = words.count();
    const auto columns = words.count();
    check_claimed_shape(rows, columns, sparse ? limits::points : limits::columns);
    require(rows == columns || !(sparse || symmetric), "line ", words.line(),
            ": the matrix must be square, but is ", rows, " x ", columns);
    const Banner banner{pattern, symmetric, static_cast<std::size_t>(rows),
                        static_cast<std::size_t>(columns)};
    if (sparse) return read_coordinates(words, banner);
    return read_array(words, banner);
}

}  // namespace eigencluster::cli
