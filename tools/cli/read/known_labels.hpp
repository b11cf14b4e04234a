#pragma once

#include <format>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "message.hpp"
#include "read/cell.hpp"

namespace eigencluster::cli {

/// Numbers the cells of the column of known labels, with -1 for those that are unknown.
class KnownLabels {
public:
    /// Equal numbers are one label however they are written, as 1 and 1.0 are. NaN is unknown.
    void add(double value) {
        if (is_nan(value)) return labels.push_back(-1);
        add_name(std::format("{}", value == 0 ? 0 : value));
    }

    /// Placeholders such as NA are unknown, but "none" may well be a class.
    void add(std::string_view cell) {
        constexpr std::size_t exact_digits = 15;
        if (const auto value = parse_number(cell); value && cell.size() <= exact_digits) return add(*value);
        if (classify(cell) == Content::missing && lowercase(cell) != "none") return labels.push_back(-1);
        // Taking these as one label or as two would each be wrong for some files.
        const std::string& first = spellings_.try_emplace(lowercase(cell), cell).first->second;
        if (first != cell)
            refuse("the known labels ", excerpt(first), " and ", excerpt(cell),
                   " differ only in letter case; spell them alike, or rename one");
        add_name(first);
    }

    std::vector<int> labels;

private:
    void add_name(std::string name) {
        labels.push_back(
            numbers_.try_emplace(std::move(name), static_cast<int>(numbers_.size())).first->second);
    }

    std::unordered_map<std::string, int> numbers_;
    /// By their lower case.
    std::unordered_map<std::string, std::string> spellings_;
};

}  // namespace eigencluster::cli
