#include "write/summary.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace eigencluster::cli {

using Json = nlohmann::ordered_json;

void write_summary(std::ostream& out, const Dataset& file, const Result& result, const Times& times) {
    auto plausible = Json::array();
    for (const auto& one : result.candidates)
        plausible.push_back({{"count", one.count}, {"score", one.score}});
    auto columns = Json::array();
    for (const auto index : file.selection.coordinates) columns.push_back(index + 1);
    auto stages = Json::object();
    for (const auto& [stage, seconds] : times.stages) stages[stage] = seconds;
    const auto& labels = result.labels;

    const Json summary{{"count", result.count},         {"dimension", result.dimension},
                       {"points", labels.size()},       {"columns", columns},
                       {"sizes", result.sizes},         {"outliers", std::ranges::count(labels, -1)},
                       {"plausible_counts", plausible}, {"exemplars", result.exemplars},
                       {"modes", result.modes},         {"read_seconds", times.read},
                       {"fit_seconds", times.fit},      {"stage_seconds", stages}};
    out << summary.dump(2) << '\n';
}

}  // namespace eigencluster::cli
