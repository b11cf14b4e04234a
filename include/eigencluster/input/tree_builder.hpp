#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "../context.hpp"
#include "../detail/sequences.hpp"
#include "box_tree.hpp"

namespace eigencluster::detail {

/// Points in the order of their tree. Equal points are adjacent.
struct Arranged {
    RowMatrix<double> points;
    /// Where each point was before.
    Buffer<int> source;
    BoxTree tree;
};

class TreeBuilder {
public:
    TreeBuilder(RowMatrix<double> points, const Context& context)
        : size_(points.rows()), columns_(points.cols()), place_(size_) {
        sides_[0] = {large_matrix<Eigen::MatrixXd>(size_, columns_), iota(size_)};
        sides_[0].points = points;
        sides_[1] = {large_matrix<Eigen::MatrixXd>(size_, columns_), Buffer<int>(size_)};
        result.points = std::move(points);
        result.source.resize(size_);
        result.tree.columns = columns_;
        add_node(result.tree, 0, static_cast<int>(size_), -1, 0);

        // Each pass grows the open nodes into subtrees side by side: one level at a time while they are
        // large, so that there is work for every thread, and then to the leaves.
        const Index large = std::max<Index>(1024, std::min<Index>(size_ / 4, 1 << 15));
        Buffer<Open> open(1, {0, 0});
        while (!open.empty()) {
            Buffer<BoxTree> subtrees(open.size());
            context.for_each(open.size(), 1, [&](int i) { subtrees[i] = grow(open[i], large); });
            Buffer<Open> next;
            for (Index i = 0; i < open.size(); ++i) {
                const BoxTree::Node node = result.tree.nodes[open[i].node];
                const int child = graft(subtrees[i], open[i].node);
                if (child == 0 || node.end - node.begin <= large) continue;
                for (const int half : {child, child + 1}) next.push_back({half, 1 - open[i].side});
            }
            open = std::move(next);
        }
    }

    Arranged result;

private:
    /// Splitting copies a node's points from one side to the other.
    struct Side {
        Eigen::MatrixXd points;
        Buffer<int> source;
    };
    struct Open {
        int node, side;
    };
    const Side& side(int which) const { return sides_[static_cast<std::size_t>(which)]; }
    Side& side(int which) { return sides_[static_cast<std::size_t>(which)]; }

    void add_node(BoxTree& tree, int begin, int end, int parent, int from) const {
        tree.nodes.push_back({begin, end, parent, 0});
        const Index corner = tree.corners.size();
        tree.corners.resize(corner + 2 * columns_);
        for (Index c = 0; c < columns_; ++c) {
            const auto values = side(from).points.col(c).segment(begin, end - begin);
            tree.corners[corner + c] = values.minCoeff();
            tree.corners[corner + columns_ + c] = values.maxCoeff();
        }
    }

    BoxTree grow(Open root, Index large) {
        const BoxTree& top = result.tree;
        BoxTree tree{Buffer<BoxTree::Node>(1, top.nodes[root.node]), {}, columns_};
        tree.corners.assign(top.low(root.node), top.low(root.node + 1));
        const bool one_level = tree.nodes[0].end - tree.nodes[0].begin > large;
        for (Buffer<Open> stack(1, {0, root.side}); !stack.empty();) {
            const Open open = stack.back();
            stack.pop_back();
            const int child = split(tree, open);
            if (child == 0 || one_level) continue;
            for (const int half : {child + 1, child}) stack.push_back({half, 1 - open.side});
        }
        return tree;
    }

    int split(BoxTree& tree, Open open) {
        const int begin = tree.nodes[open.node].begin, end = tree.nodes[open.node].end;
        const double *low = tree.low(open.node), *high = tree.high(open.node);
        Index axis = 0;
        for (Index c = 1; c < columns_; ++c) axis = high[c] - low[c] > high[axis] - low[axis] ? c : axis;
        if (end - begin <= BoxTree::leaf_size || low[axis] == high[axis]) {
            write_leaf(begin, end, side(open.side));
            return 0;
        }
        const double middle = (low[axis] + high[axis]) / 2, pivot = middle > low[axis] ? middle : high[axis];
        const Side& from = side(open.side);
        Side& to = side(1 - open.side);
        const double* values = from.points.col(axis).data();
        int* place = place_.data();
        int left = begin;
        for (int i = begin; i < end; ++i) {
            const int below = values[i] < pivot ? 1 : 0, right = end - 1 - (i - left);
            place[i] = right + (-below & (left - right));  // A branch here would be wrong half the time.
            left += below;
        }
        const auto scatter = [&](const auto* source, auto* target) {
            for (int i = begin; i < end; ++i) target[place[i]] = source[i];
        };
        scatter(from.source.data(), to.source.data());
        for (Index c = 0; c < columns_; ++c) scatter(from.points.col(c).data(), to.points.col(c).data());

        const int child = tree.nodes[open.node].child = static_cast<int>(tree.nodes.size());
        add_node(tree, begin, left, open.node, 1 - open.side);
        add_node(tree, left, end, open.node, 1 - open.side);
        return child;
    }

    /// Writes the points in lexicographic order. A leaf over the usual size holds copies of one point.
    void write_leaf(int begin, int end, const Side& from) {
        const auto before = [&](int a, int b) {
            for (Index c = 1; c < columns_; ++c) {
                if (from.points(a, c) != from.points(b, c)) return from.points(a, c) < from.points(b, c);
            }
            return a < b;
        };
        const double* first = from.points.data();
        for (int i = begin; i < end; ++i) {
            int rank = i;
            if (end - begin <= BoxTree::leaf_size) {
                int ties = 0;
                rank = begin;
                for (int j = begin; j < end; ++j) {
                    rank += first[j] < first[i] ? 1 : 0;
                    ties += first[j] == first[i] ? 1 : 0;
                }
                for (int j = begin; ties > 1 && j < end; ++j)
                    rank += first[j] == first[i] && before(j, i) ? 1 : 0;
            }
            result.source[rank] = from.source[i];
            for (Index c = 0; c < columns_; ++c) result.points(rank, c) = from.points(i, c);
        }
    }

    /// Appends a subtree whose root is `root`, and returns that node's first child.
    int graft(const BoxTree& subtree, int root) {
        BoxTree& tree = result.tree;
        if (subtree.nodes.size() == 1) return 0;
        const int offset = static_cast<int>(tree.nodes.size()) - 1;
        for (Index i = 1; i < subtree.nodes.size(); ++i) {
            const BoxTree::Node node = subtree.nodes[i];
            tree.nodes.push_back({node.begin, node.end, node.parent == 0 ? root : node.parent + offset,
                                  node.child == 0 ? 0 : node.child + offset});
        }
        tree.corners.insert(tree.corners.end(), subtree.corners.begin() + 2 * columns_,
                            subtree.corners.end());
        return tree.nodes[root].child = offset + 1;
    }

    Index size_, columns_;
    std::array<Side, 2> sides_;
    Buffer<int> place_;
};

/// Needs at least one point and one column.
inline Arranged arrange(RowMatrix<double> points, const Context& context) {
    return std::move(TreeBuilder(std::move(points), context).result);
}

}  // namespace eigencluster::detail
