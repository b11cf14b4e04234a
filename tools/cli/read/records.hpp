#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "read/lines.hpp"

struct csv_parser;  // NOLINT(readability-identifier-naming): libcsv's

namespace eigencluster::cli {

struct Record {
    /// Where it starts; a quoted cell may run over several lines.
    std::size_t line = 0;
    std::vector<std::string> cells;
    /// Starts with a mark such as #, which is not kept in the cells.
    bool comment = false;
    /// Opens a quote that is not closed properly, and so has no cells.
    bool broken = false;
    bool blank = false;
};

/// Splits text into records with libcsv, and passes over those that hold nothing.
class Records {
public:
    /// A space as the delimiter stands for any run of spaces and tabs.
    /// A line that starts with one of the `comment_marks` is a comment.
    Records(std::string_view text, char delimiter, std::size_t first_line,
            std::string_view comment_marks = "#");

    /// Null at the end. Valid until the next call. With `blank_too`, it also gives rows whose cells are all
    /// empty.
    const Record* next(bool blank_too = false);
    std::size_t bytes_left() const { return lines_.bytes_left(); }

private:
    void split(std::string_view line);
    bool feed(std::string_view line, bool strict);

    Lines lines_;
    char delimiter_;
    std::string_view comment_marks_;
    std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
    Record record_;
    /// Cells of the current record so far. The strings of earlier records are reused.
    std::size_t filled_ = 0;
    bool ended_ = false;
    std::string untabbed_;
};

}  // namespace eigencluster::cli
