#include "write/row_writer.hpp"

#include <csv.h>

#include "read/cell.hpp"

namespace eigencluster::cli {

void RowWriter::text(std::string_view cell) {
    const bool formula = cell.find_first_of("=+-@\t\r\n") == 0 && cell.size() > 1 &&
                         !parse_number(cell, decimal_mark_) && !parse_grouped_number(cell, decimal_mark_);
    if (formula) return append('\'' + std::string(cell));
    append(cell);
}

void RowWriter::name(std::string_view cell) {
    if (cell.find_first_of("\t\r\n") != std::string_view::npos) return append(cell);
    row_.append(cell).push_back(delimiter_);
}

void RowWriter::append(std::string_view cell) {
    // Any delimiter is quoted, because the spreadsheet may be set to split at another one than ours.
    const auto special = [&](char byte) {
        return byte == '"' || byte == '\n' || byte == '\r' || byte == '\t' || byte == ';' ||
               byte == delimiter_ || (byte == ',' && !parse_number(cell, ','));
    };
    const bool like_comment = row_.empty() && cell.starts_with('#');
    if (like_comment || std::ranges::any_of(cell, special)) {
        const auto start = row_.size();
        row_.resize(start + csv_write(nullptr, 0, cell.data(), cell.size()));
        csv_write(&row_[start], row_.size() - start, cell.data(), cell.size());
    } else {
        row_ += cell;
    }
    row_ += delimiter_;
}

void RowWriter::end_row() {
    row_.back() = '\n';
    out_ << row_;
    row_.clear();
}

}  // namespace eigencluster::cli
