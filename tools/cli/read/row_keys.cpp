#include "read/row_keys.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "message.hpp"
#include "shared/column_names.hpp"

namespace eigencluster::cli {
namespace {

/// Questions about all the numbers of one column. Each ends at the first row that answers it, so that an
/// ordinary column costs next to nothing.
class Series {
public:
    Series(const Dense<double>& points, std::size_t column) : points_(points), column_(column) {}

    template <class Test>
    bool all(const Test& test) const {
        for (std::size_t row = 0; row < points_.rows; ++row) {
            if (is_finite(points_(row, column_)) && !test(points_(row, column_))) return false;
        }
        return true;
    }

    template <class Test>
    bool all_steps(const Test& test) const {
        std::optional<double> last;
        return all([&](double value) {
            const auto before = std::exchange(last, value);
            return !before || test(value - *before);
        });
    }

    bool is_constant() const {
        return all_steps([](double step) { return step == 0; });
    }
    bool is_whole() const {
        return all([](double value) { return value == std::floor(value); });
    }
    bool rises() const {
        return all_steps([](double step) { return step > 0; });
    }
    bool never_falls() const {
        return all_steps([](double step) { return step >= 0; });
    }

    /// Give or take the rounding of a printed number.
    bool steps_evenly() const {
        double first = 0;
        return all_steps([&](double step) {
            if (first == 0) first = step;
            return std::abs(step - first) < 0.05 * std::abs(first);
        });
    }

    bool is_distinct() const {
        std::unordered_set<double> seen;
        return rises() || all([&](double value) { return seen.insert(value).second; });
    }

    /// ln of the chance that so many whole numbers from its range have no repeat. It is the birthday problem.
    double log_chance_of_no_repeat() const {
        double low = detail::unbounded<double>, high = -low, count = 0, chance = 0;
        all([&](double value) {
            low = std::min(low, value);
            high = std::max(high, value);
            return true;
        });
        all([&](double /*value*/) {
            chance += std::log1p(-count++ / (high - low + 1));
            return true;
        });
        return chance;
    }

    /// From 1995 to 2040, in seconds or in their thousandths, millionths or billionths.
    bool is_unix_time() const {
        const std::initializer_list<double> units{1, 1e3, 1e6, 1e9};
        return std::ranges::any_of(units, [&](double unit) {
            return all([&](double value) { return value > 7.9e8 * unit && value < 2.2e9 * unit; });
        });
    }

    /// As 20240131, perhaps with the time of day after it.
    bool is_date() const {
        return all([](double value) {
            const double date = std::floor(value / (value > 1e13 ? 1e6 : (value > 1e11 ? 1e4 : 1)));
            const double day = std::fmod(date, 100), month = std::fmod(std::floor(date / 100), 100);
            return value == std::floor(value) && date > 19e6 && date < 21e6 && day >= 1 && day <= 31 &&
                   month >= 1 && month <= 12;
        });
    }

private:
    const Dense<double>& points_;
    std::size_t column_;
};

struct Finding {
    Key key = Key::none;
    /// A measurement could look the same.
    bool is_doubtful = false;
    bool is_named = false;
};

Finding by_name(std::string_view name, const Series& series) {
    const NameWords words(name);
    const std::string lower = lowercase(name);
    const bool ends_in_id = lower.size() > 2 && lower.ends_with("id");
    if (words.has({"id", "uid"}) && series.is_whole()) return {Key::number, false, true};
    // These also name measurements, such as a pixel's row, but those repeat.
    const bool may_number = ends_in_id || lower == "#" ||
                            words.is({"row", "level", "key", "sample", "case"}) ||
                            words.ends_in({"index", "idx", "no", "nr", "number", "rownames", "serial"});
    if (may_number && series.is_whole() && series.is_distinct()) return {Key::number, false, true};
    if (words.is({"date", "datetime"}) || words.has({"timestamp"})) return {Key::time, false, true};
    if (!words.has({"time", "date", "datetime", "ts", "epoch", "unix", "unixtime", "created", "frame"}) &&
        !words.is({"t"}))
        return {};
    // A time may also be a duration, by which the rows were sorted.
    const bool is_clock =
        series.is_unix_time() || series.is_date() || (series.rises() && series.steps_evenly());
    if (is_clock) return {Key::time, false, true};
    return series.never_falls() ? Finding{Key::time, true, true} : Finding{};
}

Finding by_values(const Series& series, const Dense<double>& points, bool is_first) {
    // Fewer rows are in order, or have no repeat, by chance.
    constexpr std::size_t telling_rows = 10;
    if (series.is_date()) return {Key::time};
    if (series.is_unix_time()) return {Key::time, !series.never_falls() || points.rows < telling_rows};
    if (points.rows < telling_rows) return {};
    if (!series.is_whole()) return series.steps_evenly() ? Finding{Key::number, true} : Finding{};
    if (!series.is_distinct()) return {};
    // One table in a thousand has such a column by chance, at most.
    const double unlikely = -std::log(1e3 * static_cast<double>(points.columns));
    if (series.steps_evenly() || series.log_chance_of_no_repeat() < unlikely) return {Key::number};
    return is_first && points.rows >= 2 * telling_rows && series.rises() ? Finding{Key::number, true}
                                                                         : Finding{};
}

}  // namespace

void leave_out_keys(Selection& selection, Dense<double>& points) {
    const std::vector<std::size_t> chosen = selection.coordinates;
    std::vector<Finding> found(chosen.size());
    std::vector<std::size_t> kept;
    bool kept_vary = false, any_named = false;
    for (std::size_t at = 0; at < chosen.size(); ++at) {
        const Series series(points, at);
        if (!series.is_constant()) {
            found[at] = by_name(selection.columns[chosen[at]].name, series);
            if (found[at].key == Key::none) found[at] = by_values(series, points, at == 0);
            kept_vary = kept_vary || found[at].key == Key::none;
        }
        any_named = any_named || found[at].is_named;
        if (found[at].key == Key::none) kept.push_back(at);
    }
    if (kept.size() == chosen.size() || selection.columns.size() == 1) return;

    const auto first = std::ranges::find_if(found, [](auto& one) { return one.key != Key::none; });
    const auto describe_key = [&](auto key) {
        return describe(selection.columns, chosen[static_cast<std::size_t>(key - found.begin())]);
    };
    if (!kept_vary) {
        // With nothing else to cluster, the times of events or points on a line are the data.
        const bool are_alike = std::ranges::all_of(
            found, [&](auto& one) { return one.key == Key::none || one.key == first->key; });
        require(are_alike && (!any_named || first->key != Key::number), describe_key(first),
                first->key == Key::time ? " dates" : " numbers",
                " the rows, and no column of measurements is left; to cluster it anyway, give --columns ",
                listed(chosen));
        return;
    }
    keep_coordinates(selection, points, kept);
    const auto doubtful = std::ranges::find_if(found, [](auto& one) { return one.is_doubtful; });
    if (doubtful != found.end()) {
        refuse(describe_key(doubtful), " may only ", doubtful->key == Key::time ? "date" : "number",
               " the rows; give --columns ", listed(selection.coordinates), " to leave it out, or --columns ",
               listed(chosen), " to use it");
    }
    for (std::size_t at = 0; at < chosen.size(); ++at) selection.columns[chosen[at]].key = found[at].key;
}

}  // namespace eigencluster::cli
