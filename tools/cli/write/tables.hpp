#pragma once

#include <ostream>
#include <vector>

#include <eigencluster/result.hpp>

#include "read/dataset.hpp"

namespace eigencluster::cli {

void write_labels(std::ostream& out, const Prediction& prediction);

/// The file's columns, then label, membership and outlier score, then the labels of each other count.
void write_table(std::ostream& out, const Dataset& file, const Prediction& prediction,
                 const std::vector<Result>& other_counts);

/// A row per point and a column per cluster.
void write_memberships(std::ostream& out, const Prediction& prediction);

}  // namespace eigencluster::cli
