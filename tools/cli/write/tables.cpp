#include "write/tables.hpp"

#include <set>

#include "read/records.hpp"
#include "write/row_writer.hpp"

namespace eigencluster::cli {
namespace {

void write_header(RowWriter& writer, const Dataset& file, const std::vector<AddedColumn>& added) {
    std::set<std::string> used;
    const std::vector<Column> of_nodes{{"node"}};
    const auto& columns = file.nodes.empty() ? file.selection.columns : of_nodes;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const auto& name = columns[index].name;
        writer.text(name.empty() ? "column_" + std::to_string(index + 1) : name);
        used.insert(name);
    }
    std::vector<std::string> names{"label", "membership", "outlier_score"};
    for (const auto& column : added) names.push_back(column.name);
    for (auto name : names) {
        while (!used.insert(name).second) name.insert(0, "new_");
        writer.text(name);
    }
    writer.end_row();
}

/// Gives a function that writes the cells of the file's next row.
std::function<void(RowWriter&)> copy_rows(const Dataset& file) {
    if (!file.nodes.empty())
        return [node = file.nodes.begin()](RowWriter& writer) mutable { writer.text((node++)->name); };
    if (file.source) {
        const auto& layout = file.source->layout;
        auto records =
            std::make_shared<Records>(file.source->text, layout.delimiter, file.source->lines.at(0));
        return [records, line = file.source->lines.begin(),
                width = layout.columns.size()](RowWriter& writer) mutable {
            const Record* record = records->next(true);
            while (record->line < *line) record = records->next(true);
            ++line;
            const auto& cells = record->cells;
            for (std::size_t index = 0; index < width; ++index) {
                writer.text(index < cells.size() ? std::string_view(cells[index]) : "");
            }
        };
    }
    return
        [&array = file.whole ? *file.whole : file.values, row = std::size_t{0}](RowWriter& writer) mutable {
            std::visit(
                [&](const auto& dense) {
                    for (std::size_t index = 0; index < dense.columns; ++index)
                        writer.number(dense(row, index));
                },
                array);
            ++row;
        };
}

RowWriter writer_like(std::ostream& out, const Dataset& file) {
    if (!file.source) return RowWriter(out);
    // Excel takes a file for UTF-8 only if it has the mark.
    if (file.source->text.starts_with(byte_order_mark)) out << byte_order_mark;
    const char delimiter = file.source->layout.delimiter;
    return RowWriter(out, delimiter == ' ' ? ',' : delimiter, file.source->decimal_mark);
}

}  // namespace

void write_labels(std::ostream& out, const Eigen::VectorXi& labels, const std::vector<Node>& nodes) {
    RowWriter writer(out, '\t');
    for (Index row = 0; row < labels.size(); ++row) {
        if (!nodes.empty()) writer.name(nodes[static_cast<std::size_t>(row)].name);
        writer.number(labels[row]);
        writer.end_row();
    }
}

void write_table(std::ostream& out, const Dataset& file, const Prediction& prediction,
                 const std::vector<AddedColumn>& added) {
    auto writer = writer_like(out, file);
    write_header(writer, file, added);
    const auto copy_row = copy_rows(file);
    for (Index row = 0; row < prediction.labels.size(); ++row) {
        copy_row(writer);
        writer.number(prediction.labels[row]);
        writer.number(prediction.membership[row]);
        writer.number(prediction.outlier_score[row]);
        for (const auto& column : added) writer.number(column.values[row]);
        writer.end_row();
    }
}

void write_memberships(std::ostream& out, const Prediction& prediction) {
    const auto matrix = prediction.memberships();
    // With no cluster there is no column, and so no table.
    if (matrix.cols() == 0) return;
    RowWriter writer(out);
    for (Index index = 0; index < matrix.cols(); ++index) writer.text("cluster_" + std::to_string(index));
    writer.end_row();
    for (Index row = 0; row < matrix.rows(); ++row) {
        for (Index index = 0; index < matrix.cols(); ++index) writer.number(matrix.coeff(row, index));
        writer.end_row();
    }
}

void write_tree(std::ostream& out, const Tree& tree) {
    RowWriter writer(out);
    for (const char* name : {"left", "right", "height", "leaves", "rows", "probability"}) writer.text(name);
    writer.end_row();
    for (Index merge = 0; merge < tree.linkage.rows(); ++merge) {
        const auto whole = [&](Index column) {
            writer.number(static_cast<Index>(tree.linkage(merge, column)));
        };
        whole(0);
        whole(1);
        writer.number(tree.linkage(merge, 2));
        whole(3);
        writer.number(tree.rows[merge]);
        writer.number(tree.probability[merge]);
        writer.end_row();
    }
}

}  // namespace eigencluster::cli
