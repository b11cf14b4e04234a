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

/// A line per label. If there are nodes, each starts with the name and a tab.
void write_labels(std::ostream& out, const Eigen::VectorXi& labels, const std::vector<Node>& nodes);

/// The file's columns, then label, membership and outlier score, then the added columns.
void write_table(std::ostream& out, const Dataset& file, const Prediction& prediction,
                 const std::vector<AddedColumn>& added);

/// A row per point and a column per cluster.
void write_memberships(std::ostream& out, const Prediction& prediction);

/// A row per merge. The first four columns are the linkage.
void write_tree(std::ostream& out, const Tree& tree);

}  // namespace eigencluster::cli
