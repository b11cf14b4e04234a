#include "read/other_formats.hpp"

#include <algorithm>
#include <array>

#include "message.hpp"
#include "read/cell.hpp"
#include "read/lines.hpp"

namespace eigencluster::cli {
namespace {

struct Format {
    /// What the file starts with, and what stands somewhere in its first bytes.
    std::string_view signature, mark;
    const char* name;
    const char* fix;
    /// Its first bytes may all be text.
    bool has_text_header = false;
};

constexpr auto as_table = "save the table as CSV or .npy";
constexpr auto as_sheet = "save the sheet as CSV";
constexpr auto as_cloud = "save the points as ASCII, CSV or .npy";
constexpr auto unpack = "unpack it first, or use gzip";

constexpr std::array<Format, 21> other_formats{{
    {"PK\3\4", ".npy", "a NumPy .npz archive",
     "save one array with numpy.save, or a sparse one with scipy.io.mmwrite"},
    {"PK\3\4", "[Content_Types]", "an Excel .xlsx workbook", as_sheet},
    {"PK\3\4", "xl/", "an Excel .xlsx workbook", as_sheet},
    {"PK\3\4", "docProps/", "an Excel .xlsx workbook", as_sheet},
    {"PK\3\4", "_rels/", "an Excel .xlsx workbook", as_sheet},
    {"PK\3\4", "opendocument", "an OpenDocument spreadsheet", as_sheet},
    {"PK\3\4", "", "a zip archive, as .npz and .xlsx files are",
     "unpack it, or save the table as CSV or .npy"},
    {"\xD0\xCF\x11\xE0", "", "an Excel .xls workbook", as_sheet},
    {"PAR1", "", "a Parquet file", as_table},
    {"ARROW1", "", "an Arrow or Feather file", as_table},
    {"\x89HDF", "", "an HDF5 file", as_table},
    {"MATLAB", "", "a MATLAB file", as_table},
    {"SQLite", "", "an SQLite database", as_table},
    {"\x80\4", "", "a Python pickle", as_table},
    {"\x80\5", "", "a Python pickle", as_table},
    {"ply", "format binary", "a binary PLY file", as_cloud, true},
    {"", "\nDATA binary", "a binary PCD file", as_cloud, true},
    {"LASF", "", "a LAS file", as_cloud},
    {"BZh", "", "packed with bzip2", unpack},
    {"\xFD\x37zXZ", "", "packed with xz", unpack},
    {"\x28\xB5\x2F\xFD", "", "packed with zstd", unpack},
}};

/// A label, and then nothing but index:value. Times of day have that form too, with two digits for a value.
bool is_libsvm(std::string_view line) {
    bool beyond_times = false;
    line = line.substr(0, line.find('#'));
    for (bool first = true; !(line = trimmed(line)).empty(); first = false) {
        const auto word = line.substr(0, line.find_first_of(" \t"));
        line.remove_prefix(word.size());
        const auto colon = word.find(':');
        if ((first && colon == std::string_view::npos) || word.starts_with("qid:")) continue;
        if (colon == std::string_view::npos) return false;
        const auto value = word.substr(colon + 1);
        if (!parse_count(word.substr(0, colon)) || !parse_number(value)) return false;
        beyond_times = beyond_times || colon > 2 || value.size() < 2 || !parse_count(value.substr(0, 2)) ||
                       (value.size() > 2 && value[2] != '.');
    }
    return beyond_times;
}

}  // namespace

void refuse_binary_format(std::string_view start) {
    // A header may well start with PAR1.
    const bool is_binary = std::ranges::any_of(
        start, [](unsigned char byte) { return byte < '\t' || (byte > '\r' && byte < ' '); });
    for (const Format& format : other_formats) {
        require(!(is_binary || format.has_text_header) || !start.starts_with(format.signature) ||
                    start.find(format.mark) == std::string_view::npos,
                "is ", format.name, ", which is not read; ", format.fix);
    }
}

void refuse_other_text(std::string_view text) {
    constexpr std::size_t first_bytes = 4096, first_lines = 50;
    // A stray one may stand in a cell.
    const auto start = text.substr(0, first_bytes);
    require(std::ranges::count(start, '\0') < 4,
            "is not text, .npy or gzip; if it is UTF-16 with no byte-order mark, give --encoding utf-16le");
    std::size_t rows = 0, sparse_rows = 0;
    for (Lines lines(text); !lines.done() && rows < first_lines;) {
        const auto line = trimmed(lines.next());
        if (line.starts_with("#") || line.find_first_of(" \t,;|") == std::string_view::npos) continue;
        ++rows;
        sparse_rows += is_libsvm(line) ? 1U : 0U;
    }
    require(2 * sparse_rows <= rows,
            "is in libsvm format (label index:value ...), which is not read; save it as .npy, as with "
            "numpy.save(name, sklearn.datasets.load_svmlight_file(path)[0].toarray())");
}

}  // namespace eigencluster::cli
