#pragma once

#include <ostream>
#include <string>
#include <vector>

#include <eigencluster/result.hpp>

#include "read/dataset.hpp"

namespace eigencluster::cli {

struct AddedColumn {
    std::string name;
    Eigen::VectorXi values;
};

void write_labels(std::ostream& out, const Prediction& prediction);

/// The file's columns, then label, membership and outlier score, then the added columns.
void write_table(std::ostream& out, const Dataset& file, const Prediction& prediction,
                 const std::vector<AddedColumn>& added);

/// A row per point and a column per cluster.
void write_memberships(std::ostream& out, const Prediction& prediction);

/// A row per merge. The first four columns are the linkage.
void write_tree(std::ostream& out, const Tree& tree);

}  // namespace eigencluster::cli
