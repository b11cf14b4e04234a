#include <chrono>
#include <optional>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>

#include <eigencluster/estimate.hpp>

#include "python/data.hpp"
#include "python/settings.hpp"

namespace eigencluster::python {
namespace {

/// Runs Python's signal handlers now and then, and tells `on_stage` of each new stage. What either raises
/// passes through the fit.
class Watcher {
public:
    explicit Watcher(nb::handle on_stage) : on_stage_(on_stage) {}

    bool operator()(std::string_view stage, double fraction) {
        // Another thread may hold the GIL for 5 ms each time.
        constexpr std::chrono::milliseconds interval(50);
        const bool tells = !on_stage_.is_none() && std::exchange(stage_, stage) != stage;
        if (!tells && Clock::now() - checked_ < interval) return true;
        const nb::gil_scoped_acquire gil;
        if (tells) on_stage_(nb::str(stage.data(), stage.size()), fraction);
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
        checked_ = Clock::now();
        return true;
    }

private:
    using Clock = std::chrono::steady_clock;

    nb::handle on_stage_;
    std::string_view stage_;
    Clock::time_point checked_ = Clock::now();
};

/// Gives work(clusterer), which runs without the GIL.
template <class Work>
auto released(const nb::dict& parameters, nb::handle on_stage, const Work& work) {
    tools::AnyClusterer clusterer = clusterer_of(parameters);
    clusterer.options.progress = Watcher(on_stage);
    const nb::gil_scoped_release no_gil;
    return work(clusterer);
}

template <class Scalar>
Eigen::VectorX<Scalar> copy_of(const std::optional<Vector<Scalar>>& given) {
    if (!given) return {};
    return Eigen::VectorX<Scalar>::Map(given->data(), static_cast<Index>(given->size()));
}

Result fit(const nb::dict& parameters, std::string_view kind, const Data& data,
           const std::optional<Vector<double>>& weights, const std::optional<Vector<int>>& known_labels,
           nb::handle on_stage) {
    return released(parameters, on_stage, [&](const tools::AnyClusterer& clusterer) {
        const Eigen::VectorXi known = copy_of(known_labels);
        const auto fit_matrix = [&](const auto& matrix) {
            return kind == "affinity" ? clusterer.fit_affinity(matrix, known)
                                      : clusterer.fit_distances(matrix, known);
        };
        if (const auto* matrix = std::get_if<Compressed>(&data)) return fit_matrix(sparse_view(*matrix));
        if (const auto* lists = std::get_if<Lists>(&data)) {
            return with_view(lists->second, [&](const auto& distances) {
                return clusterer.fit_neighbors(view_as<std::int64_t>(lists->first), distances, known);
            });
        }
        if (kind != "points") return with_view(std::get<Dense>(data), fit_matrix);
        Result result = with_view(std::get<Dense>(data), [&](const auto& rows) {
            return clusterer.fit(rows, copy_of(weights), known);
        });
        detail::require(result.count > 0 || result.tree().leaf.size() > 0, "every row has a missing number");
        return result;
    });
}

/// Gives estimate(points, clusterer).
template <class Estimate>
auto estimated(const nb::dict& parameters, const Dense& points, const Estimate& estimate) {
    return released(parameters, nb::none(), [&](const tools::AnyClusterer& clusterer) {
        return with_view(points, [&](const auto& rows) { return estimate(rows, clusterer); });
    });
}

}  // namespace

void bind_fit(nb::module_& module) {
    using namespace nb::literals;
    module.def("fit", fit, "parameters"_a, "kind"_a, "data"_a, "weights"_a.none(), "known"_a.none(),
               "on_stage"_a.none());
    module.def("estimate_dimension", [](const nb::dict& parameters, const Dense& points) {
        return estimated(parameters, points, [](const auto& rows, const auto& clusterer) {
            return estimate_dimension(rows, clusterer.options);
        });
    });
    module.def("estimate_density", [](const nb::dict& parameters, const Dense& points) {
        return estimated(parameters, points, [](const auto& rows, const auto& clusterer) {
            return estimate_density(rows, clusterer.options);
        });
    });
    module.def("eigenmap", [](const nb::dict& parameters, const Dense& points, int count) {
        Spectrum found = estimated(parameters, points, [&](const auto& rows, const auto& clusterer) {
            return eigenmap(rows, count, clusterer);
        });
        return std::pair(std::move(found.values), std::move(found.vectors));
    });
    module.attr("all_pairs") = all_pairs;
}

}  // namespace eigencluster::python
