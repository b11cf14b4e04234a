#pragma once

#include <ostream>
#include <vector>

#include "model.hpp"

namespace eigencluster::cli {

void write_labels(std::ostream& out, const Assignment& assignment);

/// The file's columns, then label, membership and outlier score, then the labels of each other count.
void write_table(std::ostream& out, const Dataset& file, const Assignment& assignment,
                 const std::vector<Model>& other_counts);

/// A row per point and a column per cluster.
void write_memberships(std::ostream& out, const Assignment& assignment);

}  // namespace eigencluster::cli
