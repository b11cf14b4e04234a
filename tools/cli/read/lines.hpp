#pragma once

#include <algorithm>
#include <string_view>

namespace eigencluster::cli {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

inline std::string_view trimmed(std::string_view text) {
    while (!text.empty() && (text.front() == ' ' || text.front() == '\t')) text.remove_prefix(1);
    while (!text.empty() && (text.back() == ' ' || text.back() == '\t')) text.remove_suffix(1);
    return text;
}

/// Walks a text whose lines end in LF, CRLF or CR.
class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text) {
        if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
    }

    bool done() const { return rest_.empty(); }
    std::size_t bytes_left() const { return rest_.size(); }
    /// Of the line that `next` returned last, from 1.
    std::size_t number() const { return number_; }

    std::string_view next() {
        const auto end = std::ranges::find_if(rest_, [](char byte) { return byte == '\n' || byte == '\r'; });
        const auto line = rest_.substr(0, static_cast<std::size_t>(end - rest_.begin()));
        rest_.remove_prefix(line.size());
        if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
        ++number_;
        return line;
    }

private:
    std::string_view rest_;
    std::size_t number_ = 0;
};

}  // namespace eigencluster::cli
