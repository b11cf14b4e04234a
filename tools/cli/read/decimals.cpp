#include "read/decimals.hpp"

#include "message.hpp"
#include "read/cell.hpp"

namespace eigencluster::cli {

std::optional<double> Decimals::read(std::string_view cell, std::size_t line, std::size_t column) {
    if (given_) {
        const auto plain = parse_number(cell, *given_);
        return plain ? plain : parse_grouped_number(cell, *given_);
    }
    for (Use* use : {&point_, &comma_}) {
        const auto value = parse_number(cell, use->mark);
        if (!value) continue;
        if (!use->surely_decimal) observe(*use, cell, line, column);
        return value;
    }
    return std::nullopt;
}

void Decimals::observe(Use& use, std::string_view cell, std::size_t line, std::size_t column) {
    if (column >= unmarked_.size()) unmarked_.resize(column + 1);
    if (cell.find(use.mark) == std::string_view::npos) {
        unmarked_[column] = true;
        return;
    }
    use.surely_decimal = !parse_grouped_number(cell, use.mark == '.' ? ',' : '.');
    if (!use.example.empty()) return;
    use.example =
        "line " + std::to_string(line) + ", column " + std::to_string(column + 1) + " has " + excerpt(cell);
    use.column = column;
}

char Decimals::settle(char delimiter) const {
    if (given_) return *given_;
    constexpr auto fix = "; say which mark is decimal with --decimal point or --decimal comma";
    require(point_.example.empty() || comma_.example.empty(), comma_.example, ", but ", point_.example, fix);
    // Spreadsheets write semicolons where the comma is the decimal mark.
    const char usual = delimiter == ';' ? ',' : '.';
    const Use& use = comma_.example.empty() ? point_ : comma_;
    if (use.example.empty()) return usual;
    // 1.500 above 12 is no fixed number of decimals, and tabs and spaces tell nothing of the country.
    const bool doubtful =
        use.mark != usual || (delimiter != ',' && delimiter != ';' && unmarked_[use.column]);
    require(use.surely_decimal || !doubtful, use.example, ", which may be a fraction or thousands", fix);
    return use.mark;
}

}  // namespace eigencluster::cli
