#pragma once

#include <algorithm>
#include <tuple>

#include "../detail/union_find.hpp"
#include "../input/cells.hpp"
#include "../input/tree_builder.hpp"
#include "neighbors.hpp"

namespace eigencluster::detail {

/// A length whose square is past every key.
inline constexpr double no_limit = 0x1p501;

/// One Boruvka round: the shortest link from each part to any other, by a walk over pairs of boxes.
class NearestParts {
public:
    struct Link {
        double squared;
        int from, to;
    };

    /// Links of `limit` or longer are not looked for.
    NearestParts(const RowMatrix<double>& points, const BoxTree& tree, const Partition& parts, double limit)
        : links(parts.count, {limit * limit, -1, -1}),
          points_(points),
          tree_(tree),
          parts_(parts),
          owner_(tree.nodes.size()) {
        for (Index node = owner_.size() - 1; node >= 0; --node) {
            const BoxTree::Node box = tree.nodes[node];
            owner_[node] = parts.group[box.begin];
            bool pure =
                box.child == 0 || (owner_[box.child] >= 0 && owner_[box.child] == owner_[box.child + 1]);
            for (int i = box.begin; box.child == 0 && i < box.end; ++i)
                pure &= parts.group[i] == owner_[node];
            if (!pure) owner_[node] = mixed;
        }
    }

    /// Searches from the parts with `part % shares == share`. Shares may run side by side.
    void search(int share, int shares) {
        Buffer<Pair> stack;
        for (int node = 0; node < owner_.size(); ++node) {
            const BoxTree::Node box = tree_.nodes[node];
            if (owner_[node] != mixed) {
                const bool largest_pure = node == 0 || owner_[box.parent] == mixed;
                if (largest_pure && owner_[node] % shares == share) walk(owner_[node], node, stack);
            } else if (box.child == 0) {
                for (int i = box.begin; i < box.end; ++i) {
                    if (parts_.group[i] % shares == share) walk(parts_.group[i], ~i, stack);
                }
            }
        }
    }

    Buffer<Link> links;

private:
    static constexpr int mixed = -1;

    /// `from` is a box within one part, or the complement of a single point's number.
    struct Pair {
        int from, to;
        double squared;
    };

    Pair pair(int from, int to) const {
        const double* low = from < 0 ? points_.row(~from).data() : tree_.low(from);
        return {from, to, tree_.squared_gap(to, low, from < 0 ? low : tree_.high(from))};
    }

    void walk(int part, int start, Buffer<Pair>& stack) {
        Link& best = links[part];
        for (stack.push_back({start, 0, 0}); !stack.empty();) {
            const auto [from, to, squared] = stack.back();
            stack.pop_back();
            if (owner_[to] == part || squared >= best.squared) continue;
            const BoxTree::Node source = from < 0 ? BoxTree::Node{~from, ~from + 1, 0, 0} : tree_.nodes[from];
            const BoxTree::Node target = tree_.nodes[to];
            if (source.child == 0 && target.child == 0) {
                compare(source, target, part, best);
                continue;
            }
            const bool open_target =
                source.child == 0 ||
                (target.child != 0 && target.end - target.begin >= source.end - source.begin);
            Pair first = open_target ? pair(from, target.child) : pair(source.child, to);
            Pair second = open_target ? pair(from, target.child + 1) : pair(source.child + 1, to);
            if (second.squared < first.squared) std::swap(first, second);
            stack.push_back(second);
            stack.push_back(first);
        }
    }

    void compare(const BoxTree::Node& source, const BoxTree::Node& target, int part, Link& best) const {
        for (int j = target.begin; j < target.end; ++j) {
            if (parts_.group[j] == part) continue;
            for (int i = source.begin; i < source.end; ++i) {
                const double squared = (points_.row(i) - points_.row(j)).squaredNorm();
                if (squared < best.squared) best = {squared, i, j};
            }
        }
    }

    const RowMatrix<double>& points_;
    const BoxTree& tree_;
    const Partition& parts_;
    Buffer<int> owner_;
};

/// Unites `sets` along their shortest bridges under `limit`, and returns those bridges.
inline Buffer<Arc> bridge(const RowMatrix<double>& points, const BoxTree& tree, UnionFind& sets, double limit,
                          const Context& context) {
    Buffer<Arc> bridges;
    for (Partition parts = sets.partition(); parts.count > 1; parts = sets.partition()) {
        NearestParts nearest(points, tree, parts, limit);
        const int shares = std::min(parts.count, 8);
        context.for_each(shares, points.rows() > 4096 ? 1 : shares,
                         [&](int share) { nearest.search(share, shares); });
        const Index before = bridges.size();
        for (const NearestParts::Link& link : nearest.links) {
            if (link.from >= 0 && sets.unite(link.from, link.to))
                bridges.push_back({link.from, Key::of(link.squared, link.to)});
        }
        if (bridges.size() == before || bridges.size() - before == parts.count - 1) break;
    }
    return bridges;
}

/// Unites all the sets along the shortest bridges between the `chosen` points, by measuring all their pairs.
template <class Scalar>
Buffer<Arc> bridge_among(const RowMatrix<Scalar>& points, const Buffer<int>& chosen, UnionFind& sets,
                         const Context& context) {
    const Panels<Scalar> panels(points, all_of(chosen));
    Buffer<Arc> bridges;
    for (Partition parts = sets.partition(); parts.count > 1; parts = sets.partition()) {
        Buffer<double> nearest(chosen.size(), Key::none);
        Buffer<Scalar> bounds(chosen.size(), unbounded<Scalar>);
        context.for_blocks(chosen.size(), 64, [&](Index begin, Index end) {
            panels.scan(points, {chosen.data() + begin, chosen.data() + end}, &bounds[begin],
                        [&](Index q, int j, Scalar squared) {
                            if (parts.group[j] == parts.group[chosen[begin + q]]) return;
                            nearest[begin + q] = Key::of(squared, j);
                            bounds[begin + q] = squared;
                        });
        });
        Buffer<Arc> links(parts.count, {-1, Key::none});
        for (Index q = 0; q < chosen.size(); ++q) {
            Arc& link = links[parts.group[chosen[q]]];
            if (nearest[q] < link.key) link = {chosen[q], nearest[q]};
        }
        const Index before = bridges.size();
        for (const Arc& link : links) {
            if (link.from >= 0 && sets.unite(link.from, Key::index(link.key))) bridges.push_back(link);
        }
        if (bridges.size() == before) break;
    }
    return bridges;
}

/// Joins all the sets in many dimensions, where a tree prunes little. A few points of each set show
/// which sets are nearest, and then each end of a bridge moves to the point of a sample that is nearest the
/// other.
template <class Scalar>
Buffer<Arc> bridge_roughly(const RowMatrix<Scalar>& points, UnionFind& sets, const Context& context) {
    constexpr Index most_tried = 1024;
    const Partition parts = sets.partition();
    if (parts.count == 1) return {};
    const Buckets members(parts);
    Buffer<int> chosen;
    for (int part = 0; part < parts.count; ++part) {
        for (const int i : spaced(members[part].size(), std::clamp(512 / parts.count, 1, 16)))
            chosen.push_back(members[part][i]);
    }
    Buffer<Arc> bridges = bridge_among(points, chosen, sets, context);
    context.for_each(bridges.size(), 1, [&](int b) {
        Arc& arc = bridges[b];
        for (int turn = 0; turn < 4; ++turn) {
            const int fixed = Key::index(arc.key);
            double best = Key::none;
            const Members part = members[parts.group[arc.from]];
            for (const int m : spaced(part.size(), most_tried))
                best =
                    std::min(best, Key::of((points.row(part[m]) - points.row(fixed)).squaredNorm(), part[m]));
            arc = {fixed, best};
        }
    });
    return bridges;
}

}  // namespace eigencluster::detail
