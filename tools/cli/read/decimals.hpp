#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace eigencluster::cli {

/// Reads the numbers of one file, whose decimal mark may be known only when all have been seen.
class Decimals {
public:
    explicit Decimals(std::optional<char> given_mark) : given_(given_mark) {}

    std::optional<double> read(std::string_view cell, std::size_t line, std::size_t column);

    /// The file's decimal mark. Throws if it has both, or if each use might separate thousands.
    char settle(char delimiter) const;

private:
    struct Use {
        char mark;
        /// The first cell with this mark, and where it is.
        std::string example;
        std::size_t column = 0;
        bool surely_decimal = false;
    };

    void observe(Use& use, std::string_view cell, std::size_t line, std::size_t column);

    std::optional<char> given_;
    Use point_{'.', {}};
    Use comma_{',', {}};
    /// By column: whether it has a number with no mark.
    std::vector<bool> unmarked_;
};

}  // namespace eigencluster::cli
