#include <eigencluster/neighbors/representatives.hpp>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include "python/data.hpp"
#include "python/settings.hpp"

namespace eigencluster::python {
namespace {

/// Plain arrays, which Dask can send and measure.
using Sample = std::tuple<RowMatrix<double>, Eigen::VectorXd, Eigen::VectorXd>;

Sample packed(detail::Representatives sample) {
    return {std::move(sample.points), std::move(sample.copies), std::move(sample.log_need)};
}

detail::Representatives unpacked(Sample&& sample) {
    auto& [points, copies, log_need] = sample;
    return {std::move(points), std::move(copies), std::move(log_need)};
}

/// With no `guide`, all rows have the same need, and are checked as a fit checks them.
Sample sample_block(const nb::dict& parameters, const Dense& block,
                    const std::optional<RowMatrix<double>>& guide, double rate, Index extra) {
    const Context context(clusterer_of(parameters).options);
    const nb::gil_scoped_release no_gil;
    return with_view(block, [&](const auto& rows) {
        if (!guide) detail::coordinates<double>(rows, context.options.metric, context);
        const Eigen::VectorXd need = guide ? detail::Sparseness(*guide, context).log_need(rows, context)
                                           : Eigen::VectorXd::Zero(rows.rows());
        return packed(detail::sample_of(rows, {}, need, {rate, extra}));
    });
}

Sample merge_samples(std::vector<Sample> samples, double rate, Index extra) {
    std::vector<detail::Representatives> parts;
    parts.reserve(samples.size());
    for (Sample& sample : samples) parts.push_back(unpacked(std::move(sample)));
    return packed(detail::merged(parts, {rate, extra}));
}

}  // namespace

void bind_representatives(nb::module_& module) {
    using namespace nb::literals;
    module.def("sample_block", sample_block, "parameters"_a, "block"_a, "guide"_a.none(), "rate"_a,
               "extra"_a);
    module.def("merge_samples", merge_samples, nb::call_guard<nb::gil_scoped_release>());
    module.def("distinct_rows", [](Sample even, Index extra) {
        return detail::distinct_rows(unpacked(std::move(even)), extra);
    });
    module.def("sample_weights", [](Sample sample, double rate, Index extra) {
        return detail::weights_of(unpacked(std::move(sample)), {rate, extra});
    });
}

}  // namespace eigencluster::python
