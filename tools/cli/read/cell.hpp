#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace eigencluster::cli {

/// The whole text as a number, NaN and infinity included.
std::optional<double> parse_number(std::string_view text, char decimal_mark = '.');

/// As `parse_number`, for a number with separators between thousands, such as 1,234.5 or 1 234,5.
std::optional<double> parse_grouped_number(std::string_view text, char decimal_mark);

/// The whole text as a count: digits and nothing else.
std::optional<std::uint64_t> parse_count(std::string_view text);

enum class Content {
    /// Nothing, or a placeholder such as NA.
    missing,
    /// Meant as a number, even if it cannot be read as one: 1.5 and 1,5, but also $5 and (3).
    number,
    text,
};

Content classify(std::string_view cell);

}  // namespace eigencluster::cli
