#pragma once

#include "report/json.hpp"
#include "report/labelings.hpp"
#include "report/report.hpp"

namespace eigencluster::report {

/// The counts that the page offers, the fitted one first.
struct Counts {
    Labelings labelings;
    Json described = Json::array();
    /// Of the clusters that are listed, each row once. They have to be the first rows that are drawn.
    Rows exemplars{};
};

/// The fitted count, the plausible ones, and each up to `most` that the library can give.
Counts offer_counts(const Subject& subject, const Result& fitted, const Tree& tree, int most);

}  // namespace eigencluster::report
