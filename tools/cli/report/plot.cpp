#include "report/plot.hpp"

#include "report/principal_axes.hpp"

namespace eigencluster::cli {
namespace {

constexpr std::size_t most_axes = 4;

template <class Value>
Axis axis(std::string name, const std::vector<std::size_t>& rows, const Value& value) {
    Axis result{std::move(name), {}};
    for (const auto row : rows) result.values.push_back(static_cast<double>(value(row)));
    return result;
}

Axis row_numbers(const std::vector<std::size_t>& rows) {
    return axis("row", rows, [](std::size_t row) { return row + 1; });
}

Plot own_columns(const Rows& points, const std::vector<std::size_t>& rows) {
    const auto& file = points.file;
    const auto& chosen = file.selection.coordinates;
    Plot plot{"The file's own columns.", {}, !points.standardized && chosen.size() > 1};
    for (std::size_t index = 0; index < chosen.size(); ++index) {
        auto name = file.selection.columns[chosen[index]].name.substr(0, 200);
        if (name.empty()) name = describe({}, chosen[index]);
        plot.axes.push_back(
            axis(name, rows, [&](std::size_t row) { return value_at(file.values, row, index); }));
    }
    if (chosen.size() == 1) plot.axes.push_back(row_numbers(rows));
    return plot;
}

Plot projection(const std::string& subject, const Matrix& points, const std::vector<std::size_t>& rows) {
    Plot plot{
        "Principal axes of " + subject + ". Clusters that overlap here may part on other axes.", {}, true};
    for (auto& values : principal_axes(points, rows, most_axes)) {
        plot.axes.push_back({"principal axis " + std::to_string(plot.axes.size() + 1), std::move(values)});
    }
    return plot;
}

}  // namespace

Plot make_plot(const Input& input, const Result& result, const std::vector<std::size_t>& rows) {
    const auto& values = input.fitted.values();
    const bool points = input.kind == Kind::points;
    if (points && column_count(values) <= most_axes) {
        auto plot = own_columns(input.fitted, rows);
        // Latitude comes first in the file, but goes up on a map.
        if (input.on_globe) std::swap(plot.axes[0], plot.axes[1]);
        return plot;
    }
    if (const RowMatrix<float> map = result.embedding(); map.cols() > 1) {
        const Dense<float> dense{static_cast<std::size_t>(map.rows()),
                                 static_cast<std::size_t>(map.cols()),
                                 {map.data(), map.data() + map.size()}};
        return projection("the eigenmap", dense, rows);
    }
    if (input.kind != Kind::neighbors && column_count(values) > 1) {
        return projection(points ? "the data" : "the matrix's rows", values, rows);
    }
    const auto score = [&](std::size_t row) { return result.outlier_score[Index(row)]; };
    return {"A graph has no coordinates, so each node is drawn at its row and outlier score.",
            {row_numbers(rows), axis("outlier score", rows, score)},
            false};
}

}  // namespace eigencluster::cli
