#pragma once

#include <eigencluster/result.hpp>

#include "report/json.hpp"

namespace eigencluster::report {

/// The last merges of a tree, read as splits.
struct TreeTop {
    /// For each row, the place of its leaf when the tree is drawn, or -1 if it was skipped.
    Eigen::VectorXi position;
    /// For each row, its branch below the last split.
    Eigen::VectorXi branch;
    /// From the root down. A split parts the branches from `from` up to `to` before the branch `at`.
    Json splits = Json::array();
};

TreeTop top_of(const Tree& tree, int branches);

}  // namespace eigencluster::report
