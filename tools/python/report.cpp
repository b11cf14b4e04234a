#include "report/report.hpp"

#include <sstream>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <eigencluster/input/sparse_view.hpp>

#include "python/data.hpp"
#include "python/settings.hpp"

namespace eigencluster::python {
namespace {

template <class Item>
Buffer<Item> buffer_of(nb::handle items) {
    Buffer<Item> buffer;
    for (const nb::handle item : items) buffer.push_back(nb::cast<Item>(item));
    return buffer;
}

/// From a `_report.Table`, which is asked for the drawn rows only.
report::Table table_of(nb::handle table) {
    const auto ask = [table](const char* method, const report::Rows& rows) {
        return table.attr(method)(std::vector<int>(rows.begin(), rows.end()));
    };
    return {buffer_of<std::string>(table.attr("number_names")),
            buffer_of<std::string>(table.attr("text_names")), buffer_of<int>(table.attr("coordinates")),
            [ask](const report::Rows& rows) {
                const nb::gil_scoped_acquire gil;
                return nb::cast<RowMatrix<double>>(ask("numbers", rows));
            },
            [ask](const report::Rows& rows) {
                const nb::gil_scoped_acquire gil;
                Buffer<Buffer<std::string>> texts;
                for (const nb::handle row : ask("texts", rows)) texts.push_back(buffer_of<std::string>(row));
                return texts;
            }};
}

void for_links(const Data& data, const report::TakeLink& take) {
    if (const auto* matrix = std::get_if<Compressed>(&data)) {
        detail::SparseView{sparse_view(*matrix), false}.for_entries(
            [&](Index row, Index column, double value) { take(int(row), int(column), value); });
        return;
    }
    const auto* lists = std::get_if<Lists>(&data);
    with_view(lists != nullptr ? lists->second : std::get<Dense>(data), [&](const auto& values) {
        const auto other = [&](int row, Index column) {
            return lists != nullptr ? view_as<std::int64_t>(lists->first)(row, column) : column;
        };
        report::take_entries(values, other, take);
    });
}

std::string page_of(const Result& result, const nb::dict& parameters, std::string_view kind, const Data& data,
                    nb::handle table, const std::string& title) {
    report::Subject subject;
    subject.title = title;
    subject.options = clusterer_of(parameters).options;
    if (kind == "points") {
        with_view(std::get<Dense>(data),
                  [&](const auto& view) { subject.points.emplace<std::decay_t<decltype(view)>>(view); });
    } else {
        subject.links = [&](const report::TakeLink& take) { for_links(data, take); };
    }
    subject.links_are_distances = kind == "distances";
    subject.table = table_of(table);
    subject.place_name = "row";
    subject.place = [](int row) { return static_cast<std::size_t>(row); };
    subject.command = [](std::optional<int> count) {
        return count ? "model.with_clusters(" + std::to_string(*count) + ").labels_" : "model.labels_";
    };
    const nb::gil_scoped_release no_gil;
    std::ostringstream page;
    report::write(page, subject, result);
    return page.str();
}

}  // namespace

void bind_report(nb::module_& module) { module.def("report", page_of); }

}  // namespace eigencluster::python
