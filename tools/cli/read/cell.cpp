#include "read/cell.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

#include <fast_float/fast_float.h>

#include "message.hpp"
#include "read/lines.hpp"

namespace eigencluster::cli {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr std::string_view narrow_space = "\xE2\x80\xAF";

/// Removes the first of the prefixes that the text starts with.
bool consume(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
    for (const auto prefix : prefixes) {
        if (!text.starts_with(prefix)) continue;
        text.remove_prefix(prefix.size());
        return true;
    }
    return false;
}

std::string_view take_digits(std::string_view& text) {
    const auto run = text.substr(0, text.find_first_not_of(digits));
    text.remove_prefix(run.size());
    return run;
}

bool is_placeholder(std::string_view cell) {
    constexpr std::array placeholders{"",     "na",      "n/a",     "null",  "none",  "-",      "?",     ".",
                                      "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"};
    return std::ranges::contains(placeholders, lowercase(cell));
}

/// Amounts, percentages and the like. Dates, times and version numbers are not.
bool is_decorated_number(std::string_view cell) {
    const auto decoration = [&] {
        // The last four are the euro, pound and yen signs, and the typographic minus.
        return consume(cell, {"$", "%", "(", ")", "-", "+", " ", "\xE2\x82\xAC", "\xC2\xA3", "\xC2\xA5",
                              "\xE2\x88\x92"});
    };
    const bool dotted_date = std::ranges::count(cell, '.') > 1 &&
                             cell.find_first_of(", \t") == std::string_view::npos &&
                             !parse_grouped_number(cell, ',');
    while (decoration()) continue;
    if (dotted_date || take_digits(cell).empty()) return false;
    while (consume(cell, {".", ",", "'", " ", "\t", no_break_space, narrow_space})) take_digits(cell);
    while (decoration()) continue;
    return cell.empty();
}

}  // namespace

std::optional<double> parse_number(std::string_view text, char decimal_mark) {
    if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
    double value = 0;
    const fast_float::parse_options format(fast_float::chars_format::general, decimal_mark);
    const auto parsed =
        fast_float::from_chars_advanced(text.data(), text.data() + text.size(), value, format);
    // Out of range gives zero or infinity, and the caller reports the latter.
    if (parsed.ec == std::errc::invalid_argument || parsed.ptr != text.data() + text.size())
        return std::nullopt;
    return value;
}

std::optional<double> parse_grouped_number(std::string_view text, char decimal_mark) {
    std::string plain = consume(text, {"-"}) ? "-" : "";
    const auto leading = take_digits(text);
    if (leading.empty() || leading.size() > 3 || leading.front() == '0') return std::nullopt;
    plain += leading;
    while (consume(text, {decimal_mark == '.' ? "," : ".", "'", " ", no_break_space, narrow_space})) {
        const auto group = take_digits(text);
        if (group.size() != 3) return std::nullopt;
        plain += group;
    }
    return parse_number(plain.append(text), decimal_mark);
}

std::optional<std::uint64_t> parse_count(std::string_view text) {
    std::uint64_t value = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value);
    if (parsed.ec != std::errc() || parsed.ptr != text.data() + text.size()) return std::nullopt;
    return value;
}

Content classify(std::string_view cell) {
    if (parse_number(cell) || parse_number(cell, ',') || is_decorated_number(cell)) return Content::number;
    return is_placeholder(cell) ? Content::missing : Content::text;
}

}  // namespace eigencluster::cli
