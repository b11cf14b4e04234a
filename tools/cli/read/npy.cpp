#include "read/npy.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>
#include <string>
#include <type_traits>

#include "message.hpp"
#include "read/cell.hpp"
#include "read/lines.hpp"
#include "read/shape.hpp"

namespace eigencluster::cli {
namespace {

struct Header {
    /// Kind and size, such as f8.
    std::string type;
    bool swapped = false;
    bool fortran_order = false;
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::uint64_t data_bytes = 0;
};

std::string read_bytes(std::istream& stream, std::size_t count) {
    std::string bytes(count, '\0');
    stream.read(bytes.data(), static_cast<std::streamsize>(count));
    require(!stream.fail(), "ends too early for a .npy file");
    return bytes;
}

/// The text from the key's value to the end of the header, which is a Python dictionary.
std::string_view value_of(std::string_view dictionary, std::string_view key) {
    const auto colon = dictionary.find(':', dictionary.find(key));
    require(colon != std::string_view::npos, "has no '", key, "' in its .npy header");
    return trimmed(dictionary.substr(colon + 1));
}

std::vector<std::uint64_t> parse_shape(std::string_view value) {
    const auto end = value.find(')');
    require(value.starts_with("(") && end != std::string_view::npos, "has a damaged shape in its header");
    std::vector<std::uint64_t> shape;
    for (auto rest = trimmed(value.substr(1, end - 1)); !rest.empty();) {
        const auto comma = std::min(rest.find(','), rest.size());
        const auto length = parse_count(trimmed(rest.substr(0, comma)));
        require(length.has_value(), "has the impossible shape ", excerpt(value.substr(0, end + 1)));
        shape.push_back(*length);
        rest = trimmed(rest.substr(std::min(comma + 1, rest.size())));
    }
    return shape;
}

Header read_header(std::istream& stream, std::uint64_t size) {
    const auto start = read_bytes(stream, npy_signature.size() + 2);
    require(start.starts_with(npy_signature), "is not a .npy file");
    const int version = static_cast<unsigned char>(start[npy_signature.size()]);
    require(version >= 1 && version <= 3, "has .npy version ", version, ", but only 1 to 3 are known");
    const auto length_bytes = read_bytes(stream, version == 1 ? 2 : 4);
    std::size_t length = 0;
    for (const char byte : length_bytes | std::views::reverse)
        length = length * 256 + static_cast<unsigned char>(byte);
    const std::uint64_t offset = std::uint64_t{length} + start.size() + length_bytes.size();
    require(offset <= size && length <= 65535, "claims a header of ", length, " bytes, which is too long");
    const auto dictionary = read_bytes(stream, length);

    const auto description = value_of(dictionary, "descr");
    const auto end = description.find_first_of("'\"", 1);
    require(description.find_first_of("'\"") == 0 && end != std::string_view::npos && end > 2,
            "holds records, not plain numbers; save the array with astype(float)");
    const auto order = value_of(dictionary, "fortran_order");
    require(order.starts_with("True") || order.starts_with("False"), "has a damaged fortran_order");
    auto shape = parse_shape(value_of(dictionary, "shape"));
    require(shape.size() == 1 || shape.size() == 2, "has ", shape.size(),
            " axes; save one row per point, as with reshape(len(array), -1)");
    shape.resize(2, 1);
    check_claimed_shape(shape[0], shape[1]);
    return {std::string(description.substr(2, end - 2)),
            description[1] == (std::endian::native == std::endian::little ? '>' : '<'),
            order.starts_with("True"),
            static_cast<std::size_t>(shape[0]),
            static_cast<std::size_t>(shape[1]),
            size - offset};
}

template <class Stored>
void read_values(std::istream& stream, std::vector<Stored>& values, bool swapped) {
    char* const bytes = reinterpret_cast<char*>(values.data());
    const auto size = values.size() * sizeof(Stored);
    stream.read(bytes, static_cast<std::streamsize>(size));
    require(!stream.fail(), "could not be read to its end");
    for (std::size_t at = 0; swapped && at < size; at += sizeof(Stored)) {
        std::reverse(bytes + at, bytes + at + sizeof(Stored));
    }
}

template <class Stored, class Scalar>
Matrix read_as(std::istream& stream, const Header& header) {
    const std::uint64_t claimed = std::uint64_t{header.rows} * header.columns * sizeof(Stored);
    require(claimed == header.data_bytes, "claims ", header.rows, " x ", header.columns,
            " numbers, which is ", claimed, " bytes, but holds ", header.data_bytes);
    Dense<Scalar> matrix{header.rows, header.columns, std::vector<Scalar>(header.rows * header.columns)};
    if constexpr (std::is_same_v<Stored, Scalar>) {
        if (!header.fortran_order) {
            read_values(stream, matrix.values, header.swapped);
            return matrix;
        }
    }
    // In blocks, so that the file is never in memory beside its conversion.
    constexpr std::size_t block_size = 1 << 16;
    std::vector<Stored> block;
    const auto total = matrix.values.size();
    for (std::size_t at = 0; at < total;) {
        block.resize(std::min(block_size, total - at));
        read_values(stream, block, header.swapped);
        for (const Stored value : block) {
            const auto place =
                header.fortran_order ? at % header.rows * header.columns + at / header.rows : at;
            matrix.values[place] = static_cast<Scalar>(value);
            ++at;
        }
    }
    return matrix;
}

}  // namespace

Matrix read_npy(std::istream& stream, std::uint64_t size) {
    using Reader = std::pair<std::string_view, Matrix (*)(std::istream&, const Header&)>;
    constexpr std::array<Reader, 12> readers{{
        {"f2", read_as<_Float16, float>},
        {"f4", read_as<float, float>},
        {"f8", read_as<double, double>},
        {"i1", read_as<std::int8_t, float>},
        {"i2", read_as<std::int16_t, float>},
        {"i4", read_as<std::int32_t, double>},
        {"i8", read_as<std::int64_t, double>},
        {"b1", read_as<std::uint8_t, float>},
        {"u1", read_as<std::uint8_t, float>},
        {"u2", read_as<std::uint16_t, float>},
        {"u4", read_as<std::uint32_t, double>},
        {"u8", read_as<std::uint64_t, double>},
    }};
    const auto header = read_header(stream, size);
    for (const auto& [type, read] : readers) {
        if (type == header.type) return read(stream, header);
    }
    refuse("holds the type ", excerpt(header.type), ", which is not read; save the array with astype(float)");
}

}  // namespace eigencluster::cli
