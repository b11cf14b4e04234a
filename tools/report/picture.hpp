#pragma once

#include "report/report.hpp"

namespace eigencluster::report {

struct Axis {
    std::string name;
    /// "column", "latitude", "longitude", "layout" or "principal".
    std::string kind;
    /// For the drawn rows, or the leading ones of them.
    Eigen::VectorXd values;
    /// About how many values the page tells apart.
    double resolution;
    bool was_clustered = false;
};

/// All that can be plotted, and the pair that is at first.
struct Picture {
    Buffer<Axis> axes;
    Index across = 0, up = 1;
    /// What the axes of the layout are, if there is one.
    std::string layout{};
};

/// Whether the points can be drawn as they are.
bool has_few_columns(const Subject& subject);

/// `labels` and `position`, which is that in the tree, are of all rows.
Picture picture_of(const Subject& subject, const Rows& rows, const Eigen::VectorXi& labels,
                   const Eigen::VectorXi& position);

}  // namespace eigencluster::report
