#include "read/dataset.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "message.hpp"
#include "read/bytes.hpp"
#include "read/edge_list.hpp"
#include "read/known_labels.hpp"
#include "read/lines.hpp"
#include "read/matrix_market.hpp"
#include "read/npy.hpp"
#include "read/other_formats.hpp"

namespace eigencluster::cli {
namespace {

std::string read_start(std::istream& stream, std::streamoff size) {
    std::string bytes(static_cast<std::size_t>(size), '\0');
    stream.seekg(0).read(bytes.data(), size);
    require(!stream.fail(), "could not be read to its end");
    stream.seekg(0);
    return bytes;
}

void note_titles(const std::vector<std::size_t>& skipped, std::vector<std::string>& notes) {
    if (skipped.empty()) return;
    std::string list;
    for (const auto line : skipped) list += (list.empty() ? "" : ", ") + std::to_string(line);
    notes.push_back((skipped.size() == 1 ? "skipped line " : "skipped lines ") + list + " above the data");
}

void note_skipped_lines(const TextSource& source, std::vector<std::string>& notes) {
    note_titles(source.layout.skipped_lines, notes);
    // In a file of one column, an empty row and a missing number look the same.
    if (source.layout.columns.size() > 1) return;
    const auto gap = std::adjacent_find(source.lines.begin(), source.lines.end(),
                                        [](auto line, auto next) { return next > line + 1; });
    if (gap == source.lines.end()) return;
    notes.push_back("lines with no number got no label; the first is line " + std::to_string(*gap + 1));
}

void adopt(Dataset& data, TextTable table, const ColumnRequest& request, bool /*skip_missing*/) {
    data.selection = std::move(table.selection);
    data.values = std::move(table.points);
    data.weights = std::move(table.weights);
    data.known = std::move(table.known);
    data.source = std::move(table.source);
    if (request.is_automatic()) data.notes = remarks(data.selection);
    if (table.swapped)
        data.notes.push_back("took " + describe(data.selection.columns, data.selection.coordinates[0]) +
                             " as the latitude");
    note_skipped_lines(*data.source, data.notes);
}

template <class Scalar>
void adopt(Dataset& data, Dense<Scalar> array, const ColumnRequest& request, bool skip_missing) {
    data.selection = select(std::vector<Column>(array.columns), request);
    const auto& chosen = data.selection.coordinates;
    const auto weights = data.selection.weights;
    const bool all = chosen.size() == array.columns && std::is_sorted(chosen.begin(), chosen.end());
    const auto finite = [&](std::size_t row, std::size_t column) {
        const Scalar value = array(row, column);
        require(skip_missing || request.holds == Holds::relations || is_finite(value), "row ", row + 1,
                ", column ", column + 1, " (counting from 1) is ", is_nan(value) ? "NaN" : "infinite",
                "; --skip-missing leaves such rows out");
        return value;
    };
    KnownLabels known;
    Dense<Scalar> part{array.rows, chosen.size(), {}};
    if (!all) part.values.reserve(part.rows * part.columns);
    for (std::size_t row = 0; row < array.rows; ++row) {
        for (const auto column : chosen) {
            const Scalar value = finite(row, column);
            if (!all) part.values.push_back(value);
        }
        if (weights) data.weights.push_back(finite(row, *weights));
        if (data.selection.known) known.add(double{array(row, *data.selection.known)});
    }
    data.known = std::move(known.labels);
    if (all) {
        data.values = std::move(array);
    } else {
        data.values = std::move(part);
        data.whole = std::move(array);
    }
}

void adopt(Dataset& data, Sparse graph, const ColumnRequest& /*request*/, bool /*skip_missing*/) {
    data.graph = std::move(graph);
}

/// Calls read_array(matrix), read_market(text) or read_text(text), as the first bytes tell.
template <class ReadArray, class ReadMarket, class ReadText>
void read_into(Dataset& data, const std::string& path, const std::string& encoding,
               const ReadArray& read_array, const ReadMarket& read_market, const ReadText& read_text) {
    data.name = path == "-" ? "standard input" : path;
    try {
        auto stream = open_input(path);
        const std::streamoff size = stream->seekg(0, std::ios::end).tellg();
        require(size > 0, "is empty");
        const auto start = read_start(*stream, std::min<std::streamoff>(size, 4096));
        if (start.starts_with(npy_signature))
            return read_array(read_npy(*stream, static_cast<std::uint64_t>(size)));
        refuse_binary_format(start);
        std::string text = read_start(*stream, size);
        stream.reset();
        text = decoded(std::move(text), encoding);
        refuse_other_text(text);
        data.matrix_market = is_matrix_market(text);
        if (data.matrix_market) return read_market(text);
        read_text(std::move(text));
    } catch (const InvalidInput& error) {
        refuse(data.name, ": ", error.what());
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
    const auto take = [&](auto&& contents) {
        adopt(data, std::forward<decltype(contents)>(contents), request, format.skip_missing);
    };
    read_into(
        data, path, format.encoding, [&](Matrix array) { std::visit(take, std::move(array)); },
        [&](const std::string& text) { std::visit(take, read_matrix_market(text)); },
        [&](std::string text) { take(read_text_table(std::move(text), format, request)); });
    for (std::size_t row = 0; row < data.weights.size(); ++row) {
        if (!is_finite(data.weights[row])) {  // The row is to be skipped, which its coordinates have to tell.
            std::visit(
                [&](auto& dense) {
                    dense.values[row * dense.columns] = std::numeric_limits<float>::quiet_NaN();
                },
                data.values);
            data.weights[row] = 1;
        }
        if (data.weights[row] >= 0) continue;
        refuse(data.name, ": ", data.place(row), ", ",
               describe(data.selection.columns, *data.selection.weights), ": a weight cannot be negative");
    }
    return data;
}

Dataset load_edges(const std::string& path, const TextFormat& format, const ColumnRequest& request) {
    Dataset data;
    const auto take = [&](EdgeList list) {
        data.graph = std::move(list.graph);
        data.nodes = std::move(list.nodes);
        data.notes = std::move(list.notes);
        note_titles(list.skipped_lines, data.notes);
    };
    read_into(
        data, path, format.encoding, [&](const Matrix& array) { take(read_edge_list(array, request)); },
        [](const std::string& /*text*/) {
            refuse("is a Matrix Market file, not an edge list; leave out --kind edges");
        },
        [&](const std::string& text) { take(read_edge_list(text, format, request)); });
    return data;
}

}  // namespace eigencluster::cli
