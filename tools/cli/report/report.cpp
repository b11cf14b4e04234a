#include "report/report.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include <nlohmann/json.hpp>

#include "message.hpp"
#include "report/page.hpp"
#include "report/plot.hpp"
#include "report/sample.hpp"

namespace eigencluster::cli {

using Json = nlohmann::ordered_json;

namespace {

// A point takes at most 10 bytes for its row, 4 x 5 for its axes and 9 x 10 for its labels, so these keep
// the page under 5 MB.
constexpr std::size_t even_points = 25'000;
constexpr std::size_t extra_points = 12'000;
constexpr Index most_sizes = 200;
constexpr int axis_steps = 9999;

/// Values as whole steps from `low` to `high`. Those very far from the rest are put on the edge.
Json encode(const Axis& axis) {
    auto sorted = axis.values;
    std::sort(sorted.begin(), sorted.end());
    const double lower = sorted[sorted.size() / 100];
    const double upper = sorted[sorted.size() - 1 - sorted.size() / 100];
    const double margin = upper > lower ? 5 * (upper - lower) : HUGE_VAL;
    const double low = std::max(sorted.front(), lower - margin);
    const double high = std::min(sorted.back(), upper + margin);
    std::vector<long> steps;
    for (const double value : axis.values) {
        const double share = (std::clamp(value, low, high) - low) / (high - low);
        steps.push_back(is_finite(share) ? std::lround(share * axis_steps) : 0);
    }
    return {{"name", axis.name},
            {"low", low},
            {"high", high},
            {"clipped", low > sorted.front() || high < sorted.back()},
            {"steps", steps}};
}

/// Leaves out ranges too short to see, unless their count is a plausible one.
Json encode(const PersistenceDiagram& diagram, const Result& result) {
    const auto& ranges = diagram.ranges();
    constexpr double finest = 1.0 / 1500;
    auto steps = Json::array();
    if (ranges.empty()) return steps;
    const auto first = std::find_if(ranges.begin(), ranges.end() - 1, [](auto& one) { return one.from > 0; });
    const double least_ratio = std::pow(ranges.back().from / first->from, finest);
    double next = 0;
    for (const auto& range : ranges) {
        const auto& counts = result.candidates;
        const bool plausible =
            std::any_of(counts.begin(), counts.end(), [&](auto& one) { return one.count == range.count; });
        if (range.to < next && !plausible) continue;
        steps.push_back({{"count", range.count}, {"from", range.from}, {"to", range.to}});
        next = range.to * least_ratio;
    }
    return steps;
}

Json describe_count(const Result& result) {
    const auto& labels = result.labels;
    const Eigen::VectorXd sizes = result.sizes.head(std::min(result.sizes.size(), most_sizes));
    return {{"count", result.count},
            {"sizes", sizes},
            {"outliers", std::count(labels.begin(), labels.end(), -1)}};
}

Json gather(const Input& input, const Result& result, double fit_seconds) {
    // The chosen count comes first, then the others by rank.
    auto counts = Json::array({describe_count(result)});
    std::vector<std::vector<int>> labelings;
    labelings.emplace_back(result.labels.begin(), result.labels.end());
    for (const auto& [count, score] : result.candidates) {
        if (count == result.count) {
            counts[0]["score"] = score;
            continue;
        }
        Result other;
        try {
            other = result.with_clusters(count);
        } catch (const InvalidInput&) {  // The user's limits rule this count out.
            continue;
        }
        counts.push_back(describe_count(other));
        counts.back()["score"] = score;
        labelings.emplace_back(other.labels.begin(), other.labels.end());
    }
    auto rows = sample_rows(labelings, even_points, extra_points);
    const auto is_skipped = [&](std::size_t row) { return !is_complete(input.fitted.values(), row); };
    rows.erase(std::remove_if(rows.begin(), rows.end(), is_skipped), rows.end());
    // The sample has a row of each cluster, but there may be none.
    for (std::size_t row = 0; rows.empty(); ++row) {
        if (!is_skipped(row)) rows.push_back(row);
    }
    for (std::size_t index = 0; index < labelings.size(); ++index) {
        auto& labels = counts[index]["labels"];
        for (const auto row : rows) labels.push_back(labelings[index][row]);
    }
    const auto plot = make_plot(input, result, rows);
    auto axes = Json::array();
    for (const auto& axis : plot.axes) axes.push_back(encode(axis));

    const auto& file = input.fitted.file;
    auto places = rows;
    for (auto& row : places) row = file.line_of(row);
    return {{"file", std::filesystem::path(file.name).filename().string()},
            {"points", file.rows()},
            {"columns", input.kind == Kind::points ? column_count(file.values) : 0},
            {"dimension", result.dimension},
            {"seconds", fit_seconds},
            {"notes", file.notes},
            {"caption", plot.caption},
            {"sameUnits", plot.same_units},
            {"axisSteps", axis_steps},
            {"axes", axes},
            {"placeName", file.source ? "line" : (file.nodes.empty() ? "row" : "first on line")},
            {"places", places},
            {"counts", counts},
            {"chosen", !result.candidates.empty() && result.candidates[0].count == result.count},
            {"diagram", encode(result.diagram(), result)},
            {"eigenvalues", result.eigenvalues(std::clamp(result.count + 8, 12, 40))}};
}

}  // namespace

void write_report(std::ostream& out, const Input& input, const Result& result, double fit_seconds) {
    constexpr std::string_view slot = "REPORT_DATA";
    const auto page = report_page();
    const auto at = page.find(slot);
    out << page.substr(0, at);
    for (const char byte :
         gather(input, result, fit_seconds).dump(-1, ' ', false, Json::error_handler_t::replace)) {
        // The user's text must not be able to close the script element.
        if (byte == '<') {
            out << "\\u003c";
        } else {
            out.put(byte);
        }
    }
    out << page.substr(at + slot.size());
}

}  // namespace eigencluster::cli
