#include "report/encode.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace eigencluster::report {

Json encode(const Axis& axis, Index rows) {
    const auto values = axis.values.head(std::min(rows, axis.values.size()));
    Buffer<double> sorted;
    std::ranges::copy_if(values, std::back_inserter(sorted), detail::is_finite<double>);
    if (sorted.empty()) sorted.push_back(0);
    std::ranges::sort(sorted);
    // A few far values must not cost the others their digits.
    const double low = sorted[sorted.size() / 100], high = sorted[sorted.size() - 1 - sorted.size() / 100];
    double half_range = high / 2 - low / 2;
    if (half_range == 0) half_range = std::max(sorted.back() / 2 - sorted.front() / 2, 1e-9 * std::abs(low));
    double unit = std::pow(10, std::floor(std::log10(std::max(half_range / axis.resolution * 2, 1e-300))));
    if ((sorted.array() == sorted.array().floor()).all()) unit = std::max(unit, 1.0);
    const double origin = low - std::remainder(low, unit);

    auto steps = Json::array();
    for (const double value : values) {
        const double step = std::clamp(std::round(value / unit - origin / unit), -1e300, 1e300);
        steps.push_back(!detail::is_finite(value)
                            ? Json()
                            : (std::abs(step) < 1e15 ? Json(std::llround(step)) : Json(step)));
    }
    return {{"name", shortened(axis.name)},
            {"kind", axis.kind},
            {"clustered", axis.was_clustered},
            {"origin", origin},
            {"unit", unit},
            {"steps", std::move(steps)}};
}

Json encode(const std::string& name, const Buffer<Buffer<std::string>>& texts, Index column, Index rows) {
    std::unordered_map<std::string, std::size_t> numbers;
    auto values = Json::array(), indices = Json::array();
    for (Index row = 0; row < rows; ++row) {
        const auto [entry, is_new] = numbers.try_emplace(shortened(texts[row][column]), numbers.size());
        if (is_new) values.push_back(entry->first);
        indices.push_back(entry->second);
    }
    return {{"name", shortened(name)}, {"values", std::move(values)}, {"indices", std::move(indices)}};
}

Json encode(const PersistenceDiagram& diagram, const std::vector<Candidate>& plausible) {
    const auto& ranges = diagram.ranges();
    constexpr double finest = 1.0 / 1500;
    auto steps = Json::array();
    if (ranges.empty()) return steps;
    const auto first = std::find_if(ranges.begin(), ranges.end() - 1, [](auto& one) { return one.from > 0; });
    const double least_ratio = std::pow(ranges.back().from / first->from, finest);
    double next = 0;
    for (const auto& range : ranges) {
        const auto has_count = [&](const Candidate& one) { return one.count == range.count; };
        if (range.to < next && std::ranges::none_of(plausible, has_count)) continue;
        steps.push_back({{"count", range.count}, {"from", range.from}, {"to", range.to}});
        next = range.to * least_ratio;
    }
    return steps;
}

}  // namespace eigencluster::report
