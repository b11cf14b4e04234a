#include "python/settings.hpp"

#include <algorithm>
#include <unordered_map>

#include <nanobind/stl/string.h>

#include "python/data.hpp"

namespace eigencluster::python {
namespace {

using tools::Method;
using tools::PolicyChoice;

/// One parameter, as the user gave it.
struct Given {
    std::string name;
    nb::handle value;

    [[noreturn]] void refuse(const std::string& expected) const {
        detail::refuse(name, " must be ", expected, ", but is ", nb::repr(value).c_str());
    }

    template <class Value>
    Value as() const {
        Value result{};
        if constexpr (std::is_same_v<Value, bool>) {
            // NumPy's booleans are not Python's, but equal them.
            if (!value.equal(nb::bool_(true)) && !value.equal(nb::bool_(false))) refuse("True or False");
            result = value.equal(nb::bool_(true));
        } else if (std::is_integral_v<Value> && PyIndex_Check(value.ptr()) == 0) {
            refuse("a whole number");
        } else if (nb::isinstance<nb::str>(value) || !nb::try_cast(value, result)) {
            refuse(std::is_integral_v<Value> ? "a whole number under 2^31" : "a number");
        }
        return result;
    }

    /// The place of the value among some names, which have underscores in Python.
    template <class Names>
    std::size_t among(const Names& names) const {
        std::string known;
        for (std::size_t index = 0; index < names.size(); ++index) {
            std::string one = names[index];
            std::ranges::replace(one, '-', '_');
            if (nb::isinstance<nb::str>(value) && nb::cast<std::string>(value) == one) return index;
            known += (index > 0 ? ", '" : "'") + one + "'";
        }
        refuse("one of " + known);
    }
};

using Setter = std::function<void(Method&, const Given&)>;

template <class Value, class Field>
Setter option(Field Options::* field) {
    return [field](Method& method, const Given& given) { method.edit(given.name, field, given.as<Value>()); };
}

template <class Enum, class Names>
Setter choice(Enum Options::* field, const Names& names) {
    return [field, names](Method& method, const Given& given) {
        method.edit(given.name, field, static_cast<Enum>(given.among(names)));
    };
}

template <class Value>
Setter parameter(PolicyChoice Method::* family) {
    return [family](Method& method, const Given& given) {
        (method.*family).parameters[given.name] = given.as<Value>();
    };
}

template <class Names>
Setter policy(PolicyChoice Method::* family, const Names& names) {
    return [family, names](Method& method, const Given& given) {
        (method.*family).name = names[given.among(names)];
    };
}

template <class Names>
Setter name_of(std::string Method::* field, const Names& names) {
    return [field, names](Method& method, const Given& given) { method.*field = names[given.among(names)]; };
}

/// scikit-learn's names for `tools::unmixer_names`.
void assign_labels(Method& method, const Given& given) {
    constexpr std::array names{"lu_pivot", "cluster_qr", "kmeans", "mode_seeking"};
    static_assert(names.size() == tools::unmixer_names.size());
    method.unmixer.name = tools::unmixer_names[given.among(names)];
}

std::string python_name(std::string field) {
    const std::unordered_map<std::string, std::string> renamed{{"neighbor", "tuning_neighbor"},
                                                               {"seed", "random_state"},
                                                               {"starts", "n_init"},
                                                               {"unmixer", "assign_labels"}};
    if (const auto found = renamed.find(field); found != renamed.end()) field = found->second;
    return field;
}

const std::unordered_map<std::string, Setter>& setters() {
    static const std::unordered_map<std::string, Setter> table{
        {"n_clusters", option<int>(&Options::clusters)},
        {"min_clusters", option<int>(&Options::min_clusters)},
        {"max_clusters", option<int>(&Options::max_clusters)},
        {"min_cluster_size", option<double>(&Options::min_cluster_size)},
        {"max_cluster_size", option<double>(&Options::max_cluster_size)},
        {"min_gap", option<double>(&Options::min_gap)},
        {"max_gap", option<double>(&Options::max_gap)},
        {"count_rule", choice(&Options::count_rule, tools::count_rule_names)},
        {"metric", choice(&Options::metric, tools::metric_names)},
        {"graph_kind", choice(&Options::graph_kind, tools::graph_kind_names)},
        {"label_outliers", option<bool>(&Options::label_outliers)},
        {"outlier_threshold", option<double>(&Options::outlier_threshold)},
        {"skip_missing", option<bool>(&Options::skip_missing)},
        {"counted_weights", option<bool>(&Options::counted_weights)},
        {"n_neighbors", option<int>(&Options::neighbors)},
        {"density_neighbors", option<int>(&Options::density_neighbors)},
        {"dimension", option<double>(&Options::dimension)},
        {"full_density", option<bool>(&Options::full_density)},
        {"exact_neighbors", option<bool>(&Options::exact_neighbors)},
        {"landmarks", option<int>(&Options::landmarks)},
        {"embed", option<bool>(&Options::embed)},
        {"coarsen", option<bool>(&Options::coarsen)},
        {"refine", option<bool>(&Options::refine)},
        {"n_jobs", option<int>(&Options::threads)},
        {"preset", name_of(&Method::preset, tools::preset_names)},
        {"shape", name_of(&Method::shape, tools::shape_names)},
        {"kernel", policy(&Method::kernel, tools::kernel_names)},
        {"epsilon", parameter<double>(&Method::kernel)},
        {"beta", parameter<double>(&Method::kernel)},
        {"wide", parameter<bool>(&Method::kernel)},
        {"tuning_neighbor", parameter<int>(&Method::kernel)},
        {"laplacian", policy(&Method::laplacian, tools::laplacian_names)},
        {"alpha", parameter<double>(&Method::laplacian)},
        {"power", parameter<double>(&Method::laplacian)},
        {"assign_labels", assign_labels},
        {"lloyd_steps", parameter<int>(&Method::unmixer)},
        {"n_init", parameter<int>(&Method::unmixer)},
        {"random_state", parameter<std::uint32_t>(&Method::unmixer)},
        {"coordinates", parameter<int>(&Method::unmixer)}};
    return table;
}

}  // namespace

tools::AnyClusterer clusterer_of(const nb::dict& parameters) {
    Method method;
    for (const auto& [name, value] : parameters) {
        const Given given{nb::cast<std::string>(name), value};
        setters().at(given.name)(method, given);
    }
    return tools::make_clusterer(method, python_name);
}

}  // namespace eigencluster::python
