#pragma once

#include <algorithm>

#include "../detail/buffer.hpp"

namespace eigencluster::detail {

/// A tree prunes well up to about this many columns.
inline constexpr Index tree_columns = 8;

/// Nested bounding boxes over runs of points. Each box is halved along its longest side, so the tree
/// and the order of its points depend on the points alone, not on the order they came in.
struct BoxTree {
    static constexpr int leaf_size = 16;

    struct Node {
        int begin, end, parent;
        /// The first of two adjacent children, or 0 in a leaf. Children come after their parent.
        int child;
    };
    Buffer<Node> nodes;
    /// Per node, the low corner and then the high corner.
    Buffer<double> corners;
    Index columns = 0;

    const double* low(Index node) const { return corners.data() + 2 * columns * node; }
    const double* high(Index node) const { return low(node) + columns; }

    double squared_gap(Index node, const double* from, const double* to) const {
        double sum = 0;
        for (Index c = 0; c < columns; ++c) {
            const double gap = std::max({low(node)[c] - to[c], from[c] - high(node)[c], 0.0});
            sum += gap * gap;
        }
        return sum;
    }
};

}  // namespace eigencluster::detail
