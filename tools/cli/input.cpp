#include "input.hpp"

#include <algorithm>
#include <cmath>

#include "message.hpp"
#include "read/edge_list.hpp"

namespace eigencluster::cli {
namespace {

void check_indices(const Dataset& lists) {
    for (std::size_t row = 0; row < lists.rows(); ++row) {
        for (std::size_t column = 0; column < column_count(lists.values); ++column) {
            const double index = value_at(lists.values, row, column);
            if (index == std::floor(index) && index >= -1 && index < static_cast<double>(lists.rows()))
                continue;
            refuse(lists.name, ": ", lists.place(row, column), ": ", index, " is not an index from 0 to ",
                   lists.rows() - 1, ", or -1 for none");
        }
    }
}

Dataset load_dense(const std::string& path, const TextFormat& format, const ColumnRequest& request) {
    auto data = load(path, format, request);
    require(!data.graph, data.name, ": a sparse matrix can only hold affinities or distances");
    return data;
}

void check_some_complete(const Dataset& file) {
    for (std::size_t row = 0; row < file.rows(); ++row) {
        if (is_complete(file.values, row)) return;
    }
    refuse(file.name, ": every row has a missing number; --columns can leave out a column that has none");
}

ColumnRequest request_of(const Arguments& arguments) {
    ColumnRequest request = arguments.columns;
    request.doubts_edges = !arguments.kind && request.coordinates.empty();
    if (arguments.on_globe) request.holds = Holds::places;
    if (arguments.kind.value_or(Kind::points) != Kind::points) request.holds = Holds::relations;
    return request;
}

Dataset load_fitted(const Arguments& arguments) {
    const ColumnRequest request = request_of(arguments);
    if (arguments.kind == Kind::edges) return load_edges(arguments.file, arguments.format, arguments.columns);
    if (arguments.kind == Kind::points || arguments.kind == Kind::neighbors)
        return load_dense(arguments.file, arguments.format, request);
    Dataset file = load(arguments.file, arguments.format, request);
    require(!file.graph || request.coordinates.empty(), "--columns does not apply to a sparse matrix");
    require(!file.graph || !request.known, "--known does not apply to a sparse matrix");
    require(!file.graph || !file.graph->pattern || arguments.kind != Kind::distances, file.name,
            ": a pattern has no distances; leave out --kind distances");
    const auto& columns = file.selection.columns;
    const bool has_names = std::ranges::any_of(columns, [](auto& column) { return !column.name.empty(); });
    if (request.doubts_edges && !file.matrix_market && !has_names && looks_like_edges(file.values))
        file.notes.emplace_back(
            "the rows look like the edges of a graph, but were clustered as points; if they are edges, give "
            "--kind edges");
    return file;
}

}  // namespace

Rows read_like(const std::string& path, const TextFormat& format, const Selection* fitted,
               const std::optional<Standardizer>& standardizer) {
    Rows rows{load_dense(path, format, {{}, {}, fitted}), {}};
    if (standardizer) rows.standardized = (*standardizer)(rows.file.values);
    return rows;
}

Input read_input(const Arguments& arguments) {
    Input input;
    auto& file = input.fitted.file;
    file = load_fitted(arguments);
    input.kind = arguments.kind.value_or(file.matrix_market ? Kind::affinity : Kind::points);
    input.keeps_graph = !arguments.report.empty();
    check_applicable(arguments, input.kind);

    if (input.kind == Kind::neighbors) {
        check_indices(file);
        input.neighbor_distances =
            load_dense(arguments.neighbor_distances, arguments.format, request_of(arguments));
    }
    if (arguments.format.skip_missing) check_some_complete(file);
    if (arguments.standardize)
        input.fitted.standardized = input.standardizer.emplace(file.values, file.weights)(file.values);
    if (!arguments.predict.empty())
        input.predicted = read_like(arguments.predict, arguments.format, &file.selection, input.standardizer);
    return input;
}

}  // namespace eigencluster::cli
