#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <queue>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include "atoms.hpp"

namespace eigencluster::detail {

/// How many clusters each region can have. Limits that contradict each other are refused here.
class Quotas {
public:
    Buffer<int> fewest, most;

    /// `count` is the one that was asked, if any.
    Quotas(const Atoms& atoms, std::optional<int> count, const Options& options)
        : fewest(atoms.regions.count, 0), most(atoms.regions.count, 0), lots_(lots_of(atoms, atoms.regions)) {
        count_units(atoms, options);
        const bool has_regions =
            std::count_if(lots_.begin(), lots_.end(), [](const Lot& lot) { return lot.size > 0; }) > 1;
        const char* const rows = has_regions ? "a group that max_gap sets apart" : "the data";
        const char* forces = has_regions ? "max_gap" : "one cluster";
        std::ostringstream by_size;
        by_size << "min_cluster_size of " << atoms.least;
        std::string allows = options.min_gap > 0 ? "min_gap" : "these points";
        for (int region = 0; region < lots_.size(); ++region) {
            const double size = lots_[region].size, by_most = std::ceil(size / atoms.most * (1 - 1e-12));
            if (size == 0) {
                fewest[region] = most[region] = 1;
                continue;
            }
            const double by_least =
                atoms.least > 0 ? std::floor(size / atoms.least * (1 + 1e-12)) : most[region];
            require(by_least >= 1, rows, " has a size of ", size, ", under min_cluster_size of ", atoms.least,
                    "; label_outliers gives such rows -1");
            require(by_most <= by_least, rows, " has a size of ", size,
                    ", which no count divides within min_cluster_size of ", atoms.least,
                    " and max_cluster_size of ", atoms.most);
            require(fewest[region] <= by_least, rows, " has ", fewest[region],
                    " known labels, but too few rows for min_cluster_size of ", atoms.least);
            if (std::max<double>(by_most, fewest[region]) > 1)
                forces = by_most > fewest[region] ? "max_cluster_size" : "the known labels";
            if (by_least < most[region]) allows = by_size.str();
            fewest[region] = std::max({1, fewest[region], static_cast<int>(by_most)});
            most[region] = static_cast<int>(std::min<double>(most[region], by_least));
        }
        const int low = count.value_or(options.min_clusters),
                  high = count.value_or(options.max_clusters.value_or(total(most)));
        require(total(fewest) <= high, count ? "clusters is " : "max_clusters is ", high, ", but at least ",
                total(fewest), " are needed for ", forces,
                has_regions && std::string_view(forces) != "max_gap" ? " and max_gap" : "");
        require(total(most) >= low, count ? "clusters is " : "min_clusters is ", low, ", but at most ",
                total(most), " are possible with ", allows,
                atoms.known.array().maxCoeff() >= 0 ? " and the known labels" : "",
                has_regions ? " and max_gap" : "");
        bounds_ = {low, high};
    }

    /// The counts nearest to those that the regions have. A cluster more goes where they are largest, and one
    /// fewer where they are smallest.
    Buffer<int> allot(Buffer<int> counts) const {
        counts.array() = counts.array().max(fewest.array()).min(most.array());
        const int missing = std::clamp(total(counts), bounds_.first, bounds_.second) - total(counts),
                  step = missing > 0 ? 1 : -1;
        std::priority_queue<std::pair<double, int>> next;
        const auto offer = [&](int region) {
            if (counts[region] != (step > 0 ? most : fewest)[region])
                next.emplace(step * lots_[region].size / counts[region], region);
        };
        for (int region = 0; region < counts.size(); ++region) offer(region);
        for (int change = 0; change != missing; change += step) {
            const int region = next.top().second;
            next.pop();
            counts[region] += step;
            offer(region);
        }
        return counts;
    }

private:
    /// Sets `fewest` to the known labels, and `most` to the units that cannot be divided.
    void count_units(const Atoms& atoms, const Options& options) {
        Buffer<Lot> labels(atoms.known.array().maxCoeff() + 1, Lot{});
        for (Index i = 0; i < atoms.size(); ++i) {
            const int region = atoms.regions.group[i], known = atoms.known[i];
            require(!atoms.is_over(atoms.weight[i]), "max_cluster_size is ", atoms.most, ", but ",
                    options.min_gap > 0
                        ? "min_gap ties rows"
                        : (options.landmarks ? "one of the landmarks has rows" : "one point has rows"),
                    " with a size of ", atoms.weight[i]);
            const bool is_new = known < 0 || labels[known].size == 0;
            most[region] += is_new ? 1 : 0;
            if (known < 0) continue;
            fewest[region] += is_new ? 1 : 0;
            require(is_new || labels[known].region == region,
                    "rows with the same known label lie farther apart than max_gap");
            labels[known].add({atoms.weight[i], region});
            require(!atoms.is_over(labels[known].size),
                    "the rows with one known label are more than max_cluster_size of ", atoms.most);
        }
    }

    /// Without the noise.
    int total(const Buffer<int>& counts) const {
        int sum = 0;
        for (Index region = 0; region < counts.size(); ++region)
            sum += lots_[region].size > 0 ? counts[region] : 0;
        return sum;
    }

    Buffer<Lot> lots_;
    std::pair<int, int> bounds_;
};

}  // namespace eigencluster::detail
