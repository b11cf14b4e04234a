#include "read/dataset.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <memory>
#include <sstream>

#include "message.hpp"
#include "read/lines.hpp"
#include "read/matrix_market.hpp"
#include "read/npy.hpp"

namespace eigencluster::cli {
namespace {

/// Pipes are read into memory, so that every input has a size to check its header against.
std::unique_ptr<std::istream> open(const std::string& path) {
    auto file = std::make_unique<std::ifstream>();
    if (path != "-") {
        std::error_code error;
        const auto status = std::filesystem::status(path, error);
        require(!error, "cannot be read: ", error.message());
        require(!is_directory(status), "is a folder, not a file");
        file->open(path, std::ios::binary);
        require(file->is_open(), "cannot be opened for reading");
        if (is_regular_file(status)) return file;
    }
    auto memory = std::make_unique<std::stringstream>();
    *memory << (path == "-" ? std::cin.rdbuf() : file->rdbuf());
    memory->clear();
    return memory;
}

std::string read_start(std::istream& stream, std::streamoff size) {
    std::string bytes(static_cast<std::size_t>(size), '\0');
    stream.seekg(0).read(bytes.data(), size);
    require(!stream.fail(), "could not be read to its end");
    stream.seekg(0);
    return bytes;
}

void note_skipped_lines(const TextSource& source, std::vector<std::string>& notes) {
    const auto& skipped = source.layout.skipped_lines;
    if (!skipped.empty()) {
        std::string list;
        for (const auto line : skipped) list += (list.empty() ? "" : ", ") + std::to_string(line);
        notes.push_back((skipped.size() == 1 ? "skipped line " : "skipped lines ") + list +
                        " above the data");
    }
    // In a file of one column, an empty row and a missing number look the same.
    if (source.layout.columns.size() > 1) return;
    const auto gap = std::adjacent_find(source.lines.begin(), source.lines.end(),
                                        [](auto line, auto next) { return next > line + 1; });
    if (gap == source.lines.end()) return;
    notes.push_back("lines with no number got no label; the first is line " + std::to_string(*gap + 1));
}

void adopt(Dataset& data, TextTable table, const ColumnRequest& request) {
    data.selection = std::move(table.selection);
    data.values = std::move(table.points);
    data.weights = std::move(table.weights);
    data.source = std::move(table.source);
    if (request.coordinates.empty() && request.like == nullptr) data.notes = remarks(data.selection);
    note_skipped_lines(*data.source, data.notes);
}

template <class Scalar>
void adopt(Dataset& data, Dense<Scalar> array, const ColumnRequest& request) {
    data.selection = select(std::vector<Column>(array.columns), request);
    const auto& chosen = data.selection.coordinates;
    const auto weights = data.selection.weights;
    const bool all = chosen.size() == array.columns && std::is_sorted(chosen.begin(), chosen.end());
    const auto finite = [&](std::size_t row, std::size_t column) {
        const Scalar value = array(row, column);
        require(is_finite(value), "row ", row + 1, ", column ", column + 1, " (counting from 1) is ",
                is_nan(value) ? "NaN" : "infinite");
        return value;
    };
    Dense<Scalar> part{array.rows, chosen.size(), {}};
    if (!all) part.values.reserve(part.rows * part.columns);
    for (std::size_t row = 0; row < array.rows; ++row) {
        for (const auto column : chosen) {
            const Scalar value = finite(row, column);
            if (!all) part.values.push_back(value);
        }
        if (weights) data.weights.push_back(finite(row, *weights));
    }
    if (all) {
        data.values = std::move(array);
    } else {
        data.values = std::move(part);
        data.whole = std::move(array);
    }
}

void adopt(Dataset& data, Sparse graph, const ColumnRequest& /*request*/) { data.graph = std::move(graph); }

void read_into(Dataset& data, std::istream& stream, const TextFormat& format, const ColumnRequest& request) {
    const std::streamoff size = stream.seekg(0, std::ios::end).tellg();
    require(size > 0, "is empty");
    const auto start = read_start(stream, std::min<std::streamoff>(size, 32));
    const auto take = [&](auto&& contents) {
        adopt(data, std::forward<decltype(contents)>(contents), request);
    };
    data.matrix_market = is_matrix_market(start);
    if (starts_with(start, npy_signature)) {
        std::visit(take, read_npy(stream, static_cast<std::uint64_t>(size)));
    } else if (data.matrix_market) {
        std::visit(take, read_matrix_market(read_start(stream, size)));
    } else {
        take(read_text_table(read_start(stream, size), format, request));
    }
}

}  // namespace

std::string Dataset::place(std::size_t row, std::optional<std::size_t> column) const {
    auto text = source && row < rows() ? "line " + std::to_string(source->lines[row])
                                       : "row " + std::to_string(row + 1);
    if (!column) return text;
    const auto& chosen = selection.coordinates;
    return text + ", " + describe(selection.columns, *column < chosen.size() ? chosen[*column] : *column);
}

Dataset load(const std::string& path, const TextFormat& format, const ColumnRequest& request) {
    Dataset data;
    data.name = path == "-" ? "standard input" : path;
    try {
        read_into(data, *open(path), format, request);
    } catch (const InvalidInput& error) {
        refuse(data.name, ": ", error.what());
    }
    for (std::size_t row = 0; row < data.weights.size(); ++row) {
        if (data.weights[row] >= 0) continue;
        refuse(data.name, ": ", data.place(row), ", ",
               describe(data.selection.columns, *data.selection.weights), ": a weight cannot be negative");
    }
    return data;
}

}  // namespace eigencluster::cli
