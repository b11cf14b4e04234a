#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <ostream>
#include <string>
#include <string_view>

namespace eigencluster::cli {

/// Writes delimited text that a spreadsheet opens as it was meant.
class RowWriter {
public:
    explicit RowWriter(std::ostream& out, char delimiter = ',', char decimal_mark = '.')
        : out_(out), delimiter_(delimiter), decimal_mark_(decimal_mark) {}

    /// Text that a spreadsheet would run as a formula gets a leading apostrophe.
    void text(std::string_view cell);

    /// For programs that match it against the input: as it is, unless it would break the row.
    void name(std::string_view cell);

    /// With the fewest digits that read back as the same value.
    template <class Number>
    void number(Number value) {
        std::array<char, 32> digits{};
        char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
        std::replace(digits.data(), end, '.', decimal_mark_);
        append({digits.data(), static_cast<std::size_t>(end - digits.data())});
    }

    void end_row();

private:
    void append(std::string_view cell);

    std::ostream& out_;
    char delimiter_;
    char decimal_mark_;
    std::string row_;
};

}  // namespace eigencluster::cli
