#include <sstream>

#include <nanobind/eigen/sparse.h>
#include <nanobind/stl/vector.h>

#include <eigencluster/result.hpp>

#include "python/data.hpp"

namespace eigencluster::python {
namespace {

using NoGil = nb::call_guard<nb::gil_scoped_release>;

/// A copy, so that an array does not keep the whole model alive.
template <class Owner, class Value>
auto copier(Value Owner::* field) {
    return [field](const Owner& owner) { return Value(owner.*field); };
}

nb::bytes save(const Result& result) {
    std::ostringstream out;
    {
        const nb::gil_scoped_release no_gil;
        result.save(out);
    }
    const std::string bytes = out.str();
    return nb::bytes(bytes.data(), bytes.size());
}

Result load(const nb::bytes& bytes, int threads) {
    std::istringstream in({bytes.c_str(), bytes.size()});
    const nb::gil_scoped_release no_gil;
    return Result::load(in, {threads});
}

void bind_diagram(nb::module_& module) {
    using Range = PersistenceDiagram::Range;
    const auto as_tuples = [](const std::vector<Range>& ranges) {
        nb::list tuples;
        for (const Range& range : ranges) tuples.append(nb::make_tuple(range.count, range.from, range.to));
        return tuples;
    };
    nb::class_<PersistenceDiagram>(module, "PersistenceDiagram",
                                   "The count of clusters against the kernel's epsilon.")
        .def(
            "ranges", [=](const PersistenceDiagram& diagram) { return as_tuples(diagram.ranges()); },
            "Each (count, low, high), for low < epsilon <= high, rising.")
        .def(
            "persistent", [=](const PersistenceDiagram& diagram) { return as_tuples(diagram.persistent()); },
            "The longest range of each count above 1, longest in log epsilon first.")
        .def("count_at", &PersistenceDiagram::count_at, nb::arg("epsilon"), "The count at one scale.")
        .def("labels_at", &PersistenceDiagram::labels_at, nb::arg("epsilon"), "The labels at one scale.");
}

}  // namespace

void bind_result(nb::module_& module) {
    bind_diagram(module);
    nb::class_<Prediction>(module, "Prediction")
        .def("labels", copier(&Prediction::labels))
        .def("membership", copier(&Prediction::membership))
        .def("outlier_score", copier(&Prediction::outlier_score))
        .def("memberships", &Prediction::memberships, NoGil());
    nb::class_<Result, Prediction>(module, "Result")
        .def_ro("count", &Result::count)
        .def_ro("dimension", &Result::dimension)
        .def("sizes", copier(&Result::sizes))
        .def("exemplars", copier(&Result::exemplars))
        .def("modes", copier(&Result::modes))
        .def("candidates",
             [](const Result& result) {
                 nb::dict scores;
                 for (const Candidate& candidate : result.candidates)
                     scores[nb::int_(candidate.count)] = candidate.score;
                 return scores;
             })
        .def("with_clusters", &Result::with_clusters, NoGil())
        .def(
            "predict",
            [](const Result& result, const Dense& points) {
                return with_view(points, [&](const auto& rows) { return result.predict(rows); });
            },
            NoGil())
        .def(
            "tree",
            [](const Result& result) {
                Tree tree = result.tree();
                return std::tuple(RowMatrix<double>(tree.linkage), std::move(tree.rows),
                                  std::move(tree.probability), std::move(tree.leaf));
            },
            NoGil())
        .def(
            "spectrum",
            [](const Result& result, int count) {
                Spectrum found = result.spectrum(count);
                return std::pair(std::move(found.values), std::move(found.vectors));
            },
            NoGil())
        .def("diagram", &Result::diagram, NoGil())
        .def("embedding", &Result::embedding, NoGil())
        .def("save", save)
        .def_static("load", load);
}

}  // namespace eigencluster::python
