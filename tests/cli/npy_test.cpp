#include "read/npy.hpp"

#include <cmath>
#include <sstream>

#include "support/catch.hpp"

namespace eigencluster::cli {
namespace {

using namespace std::string_literals;

Matrix read_array(const std::string& type, const std::string& shape, const std::string& data,
                  const std::string& order = "False") {
    const auto header = "{'descr': " + type + ", 'fortran_order': " + order + ", 'shape': " + shape + ", }\n";
    const auto bytes = "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + data;
    std::istringstream stream(bytes);
    return read_npy(stream, bytes.size());
}

TEST_CASE("every numeric type is read in both byte orders") {
    const auto [type, big_endian, value, narrow] = GENERATE(table<std::string, std::string, double, bool>({
        {"b1", "\1", 1, true},
        {"i1", "\xFE", -2, true},
        {"u1", "\xFE", 254, true},
        {"i2", "\xFF\xFE", -2, true},
        {"u2", "\xFF\xFE", 65534, true},
        {"i4", "\xFF\xFF\xFF\xFE", -2, false},
        {"u4", "\xFF\xFF\xFF\xFE", 4294967294.0, false},
        {"i8", "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFE", -2, false},
        {"u8", "\x80\0\0\0\0\0\0\0"s, 0x1p63, false},
        {"f2", "\xC1\0"s, -2.5, true},
        {"f2", "\0\1"s, 0x1p-24, true},
        {"f2", "\x7C\0"s, HUGE_VAL, true},
        {"f4", "\xC0\x20\0\0"s, -2.5, true},
        {"f8", "\xC0\x04\0\0\0\0\0\0"s, -2.5, false},
    }));
    CAPTURE(type);
    for (const auto& matrix :
         {read_array("'>" + type + "'", "(1,)", big_endian),
          read_array("'<" + type + "'", "(1, 1)", {big_endian.rbegin(), big_endian.rend()})}) {
        CHECK(value_at(matrix, 0, 0) == value);
        CHECK(std::holds_alternative<Dense<float>>(matrix) == narrow);
    }
}

TEST_CASE("Fortran order is transposed across blocks") {
    constexpr std::size_t rows = 50'000;
    const auto matrix =
        read_array("'|u1'", "(50000, 2)", std::string(rows, '\1') + std::string(rows, '\2'), "True");
    std::vector<float> expected(2 * rows, 1);
    for (std::size_t row = 0; row < rows; ++row) expected[2 * row + 1] = 2;
    CHECK((std::get<Dense<float>>(matrix).values == expected));
}

TEST_CASE("a .npy header that the file cannot honor is refused") {
    const auto [type, shape, message] = GENERATE(table<std::string, std::string, std::string>({
        {"'<f8'", "(200000000, 1000000)", "but holds 4"},
        {"'|u1'", "(3,)", "but holds 4"},
        {"'|u1'", "(4294967296, 4294967296)", "the limit is 200000000"},
        {"'|u1'", "(1, 1000001)", "the limit is 1000000"},
        {"'|u1'", "(99999999999999999999999,)", "impossible shape"},
        {"'|u1'", "(-4,)", "impossible shape"},
        {"'|u1'", "(0, 2)", "no data"},
        {"'|u1'", "()", "0 axes"},
        {"'|u1'", "(1, 2, 2)", "reshape"},
        {"'<c8'", "(1,)", "\"c8\""},
        {"'|O'", "(1,)", "\"O\""},
        {"[('a', '<f4')]", "(1,)", "records"},
    }));
    CHECK_THROWS_WITH(read_array(type, shape, "abcd"), ContainsSubstring(message));
}

}  // namespace
}  // namespace eigencluster::cli
