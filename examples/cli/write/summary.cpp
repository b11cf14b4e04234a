#include "write/summary.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace eigencluster::cli {

void write_summary(std::ostream& out, const Dataset& file, const Model& model, const Times& times) {
    using Json = nlohmann::ordered_json;
    auto plausible = Json::array();
    for (const auto& one : model.plausible_counts)
        plausible.push_back({{"count", one.count}, {"score", one.score}});
    auto columns = Json::array();
    for (const auto index : file.selection.coordinates) columns.push_back(index + 1);
    auto stages = Json::object();
    for (const auto& [stage, seconds] : times.stages) stages[stage] = seconds;
    const auto& labels = model.assignment.labels;

    const Json summary{
        {"count", model.count},          {"dimension", model.dimension},
        {"points", labels.size()},       {"columns", columns},
        {"sizes", model.sizes},          {"outliers", std::count(labels.begin(), labels.end(), -1)},
        {"plausible_counts", plausible}, {"modes", model.modes},
        {"read_seconds", times.read},    {"fit_seconds", times.fit},
        {"stage_seconds", stages}};
    out << summary.dump(2) << '\n';
}

}  // namespace eigencluster::cli
