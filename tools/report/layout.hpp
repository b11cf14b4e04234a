#pragma once

#include "report/links.hpp"

namespace eigencluster::report {

/// Places nodes in the plane, a row for each: links pull their ends together, and all nodes push each other
/// away, with the forces of UMAP (McInnes, Healy and Melville, 2018). They start cluster by cluster, in the
/// order of their `position` in the tree. A link between two clusters pulls only `across` as often.
Eigen::MatrixX2d lay_out(const Closest& links, const Buffer<int>& labels, const Buffer<int>& position,
                         double across);

}  // namespace eigencluster::report
