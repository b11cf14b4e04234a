#include "read/bytes.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <iconv.h>
#include <zlib.h>

#include "message.hpp"
#include "read/lines.hpp"

namespace eigencluster::cli {
namespace {

constexpr std::size_t block_bytes = 1 << 16;

/// A few bytes must not fill the memory. `size` is that of the packed file, or 0 for a pipe.
std::uint64_t most_unpacked(std::uint64_t size) {
    constexpr std::uint64_t ratio = 200, always = std::uint64_t{1} << 28, piped = std::uint64_t{1} << 32;
    return size == 0 ? piped : std::max(always, ratio * size);
}

std::string encoding_of(std::string_view bytes, const std::string& given) {
    using namespace std::string_view_literals;
    if (bytes.starts_with(byte_order_mark)) return {};
    if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
    if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
    if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
    // Python's spelling is the one that most people know.
    return lowercase(given) == "latin-1" ? "ISO-8859-1" : given;
}

}  // namespace

std::unique_ptr<std::istream> open_input(const std::string& path) {
    bool is_regular = false;
    if (path != "-") {
        std::error_code error;
        const auto status = std::filesystem::status(path, error);
        require(!error, "cannot be read: ", error.message());
        require(!is_directory(status), "is a folder, not a file");
        is_regular = is_regular_file(status);
    }
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(
        path == "-" ? gzdopen(0, "rb") : gzopen(path.c_str(), "rb"), gzclose);
    require(file != nullptr, "cannot be opened for reading");
    gzbuffer(file.get(), block_bytes);
    const bool is_packed = gzdirect(file.get()) == 0;
    if (is_regular && !is_packed) return std::make_unique<std::ifstream>(path, std::ios::binary);

    const std::uint64_t most = most_unpacked(is_regular ? std::filesystem::file_size(path) : 0);
    auto memory = std::make_unique<std::stringstream>();
    memory->exceptions(std::ios::badbit);
    std::array<char, block_bytes> block{};
    std::uint64_t total = 0;
    for (int size = 0; (size = gzread(file.get(), block.data(), block_bytes)) > 0;) {
        total += static_cast<std::uint64_t>(size);
        require(!is_packed || total <= most, "unpacks to more than its limit of ", most >> 20,
                " MiB; unpack it first with gunzip");
        memory->write(block.data(), size);
    }
    int status = Z_OK;
    gzerror(file.get(), &status);
    require(status == Z_OK,
            is_packed ? "is a gzip file that is damaged or cut short" : "could not be read to its end");
    return memory;
}

std::string decoded(std::string bytes, const std::string& encoding) {
    const std::string from = encoding_of(bytes, encoding);
    if (from.empty()) return bytes;
    iconv_t opened = iconv_open("UTF-8", from.c_str());
    require(reinterpret_cast<std::intptr_t>(opened) != -1, "--encoding ", excerpt(from),
            " is not known; iconv --list has the names, such as cp1252 and utf-16le");
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(opened, iconv_close);
    std::string text;
    std::array<char, block_bytes> block{};
    char* in = bytes.data();
    // The round without input gives a last letter that was held back for its accents.
    for (std::size_t left = bytes.size(), flushes = 0; flushes == 0;) {
        flushes += left == 0 ? 1 : 0;
        char* out = block.data();
        std::size_t room = block.size();
        const bool failed =
            iconv(opened, left > 0 ? &in : nullptr, &left, &out, &room) == std::size_t(-1) && errno != E2BIG;
        text.append(block.data(), out);
        if (failed) refuse("line ", std::ranges::count(text, '\n') + 1, " is not valid ", from);
    }
    return text;
}

}  // namespace eigencluster::cli
