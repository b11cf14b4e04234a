#include "read/records.hpp"

#include <algorithm>

#include <csv.h>
#include <eigencluster/options.hpp>

#include "message.hpp"
#include "read/cell.hpp"

namespace eigencluster::cli {
namespace {

void destroy(csv_parser* parser) {
    csv_free(parser);
    delete parser;
}

/// A spreadsheet's #N/A in the first column starts a row of data.
bool is_comment(std::string_view line, char delimiter, std::string_view marks) {
    return marks.find(line.front()) != std::string_view::npos &&
           classify(line.substr(0, line.find(delimiter))) != Content::missing;
}

}  // namespace

Records::Records(std::string_view text, char delimiter, std::size_t first_line,
                 std::string_view comment_marks)
    : lines_(text), delimiter_(delimiter), comment_marks_(comment_marks), parser_(new csv_parser{}, destroy) {
    csv_init(parser_.get(), 0);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(delimiter));
    // The default step of 128 bytes makes a long quoted cell quadratic.
    csv_set_blk_size(parser_.get(), std::size_t{1} << 16);
    while (!lines_.done() && lines_.number() + 1 < first_line) lines_.next();
}

const Record* Records::next(bool blank_too) {
    while (!lines_.done()) {
        const auto line = lines_.next();
        const auto content = trimmed(line);
        if (content.empty() &&
            (!blank_too || delimiter_ != '\t' || line.find('\t') == std::string_view::npos))
            continue;
        record_.line = lines_.number();
        record_.comment = !content.empty() && is_comment(content, delimiter_, comment_marks_);
        split(record_.comment ? content.substr(1) : line);
        const auto& cells = record_.cells;
        const bool filled = std::ranges::any_of(cells, [](auto& cell) { return !cell.empty(); });
        record_.blank = !filled && !record_.broken;
        if (!record_.blank || (blank_too && !record_.comment)) return &record_;
    }
    return nullptr;
}

void Records::split(std::string_view line) {
    filled_ = 0;
    ended_ = false;
    // A stray quote within one line, as in 5" pipe, is harmless. One that swallows further lines would
    // lose rows, so those have to follow the rules.
    bool valid = feed(line, false);
    if (!ended_) {
        Lines ahead = lines_;
        while (valid && !ended_ && !record_.comment && !ahead.done()) valid = feed(ahead.next(), true);
        if (ended_ && valid) lines_ = ahead;
    }
    const bool complete = ended_ && valid;
    if (!complete) csv_fini(parser_.get(), nullptr, nullptr, nullptr);
    record_.broken = !complete && !record_.comment;
    require(filled_ <= limits::columns, "line ", record_.line, " has more than the limit of ",
            limits::columns, " columns");
    record_.cells.resize(complete ? filled_ : 0);
}

bool Records::feed(std::string_view line, bool strict) {
    if (delimiter_ == ' ' && line.find('\t') != std::string_view::npos) {
        untabbed_ = line;
        std::ranges::replace(untabbed_, '\t', ' ');
        line = untabbed_;
    }
    const auto on_cell = [](void* bytes, std::size_t size, void* owner) {
        auto& self = *static_cast<Records*>(owner);
        if (bytes == nullptr && self.delimiter_ == ' ') return;
        if (self.filled_ > limits::columns) return;
        auto& cells = self.record_.cells;
        if (self.filled_ == cells.size()) cells.emplace_back();
        cells[self.filled_++] = trimmed({static_cast<const char*>(bytes), size});
    };
    const auto on_end = [](int, void* owner) { static_cast<Records*>(owner)->ended_ = true; };
    csv_set_opts(parser_.get(), strict ? CSV_EMPTY_IS_NULL | CSV_STRICT : CSV_EMPTY_IS_NULL);
    return csv_parse(parser_.get(), line.data(), line.size(), on_cell, on_end, this) == line.size() &&
           csv_parse(parser_.get(), "\n", 1, on_cell, on_end, this) == 1;
}

}  // namespace eigencluster::cli
