#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <type_traits>

#include "../context.hpp"
#include "../detail/simd.hpp"
#include "../input/box_tree.hpp"

namespace eigencluster::detail {

/// Finds the neighbors of several points of one leaf at once, one point per lane. They need nearly
/// the same leaves, and a sorted insert into all their lists is a chain of minima with no branch.
/// `Columns` is their number, or 0 for any.
template <class Set, int Columns = 0>
class LeafSearch {
    using Pack = typename Set::template Pack<double>;

public:
    static constexpr int lanes = sizeof(Pack) / sizeof(double);

    /// Each list is one longer than `k`, because a point finds itself first.
    LeafSearch(const RowMatrix<double>& points, const BoxTree& tree, Index k)
        : points_(points), tree_(tree), slots_(k + 1), lists_(slots_ * lanes) {}

    /// Fills the rows of `keys` from `first` on, up to `lanes` of them, that belong to `leaf`.
    EIGENCLUSTER_INLINE void operator()(int leaf, int first, RowMatrix<double>& keys) {
        const int last = std::min(first + lanes, tree_.nodes[leaf].end) - 1;
        for (int lane = 0; lane < lanes; ++lane) {
            const double* point = points_.row(std::min(first + lane, last)).data();
            for (Index c = 0; c < columns(); ++c) queries_.data()[c * lanes + lane] = point[c];
        }
        std::fill(lists_.begin(), lists_.end(), Key::none);
        scan(tree_.nodes[leaf]);
        const double* center = points_.row((first + last) / 2).data();
        for (int node = leaf; node != 0; node = tree_.nodes[node].parent) {
            const int sibling = node % 2 == 1 ? node + 1 : node - 1;
            if (reaches(sibling)) descend(sibling, center);
        }
        for (int i = first; i <= last; ++i) {
            double* list = keys.row(i).data();
            const double* found = lists_.data() + (i - first);
            for (Index slot = 1; slot < slots_; ++slot) list[slot - 1] = found[slot * lanes];
            // Only a distance that underflowed can tie with the point itself.
            for (Index slot = 1; Key::index(found[0]) != i && slot < slots_; ++slot) {
                if (Key::index(list[slot - 1]) == i) list[slot - 1] = found[0];
            }
        }
    }

private:
    Index columns() const { return Columns > 0 ? Columns : points_.cols(); }

    EIGENCLUSTER_INLINE void descend(int root, const double* center) {
        for (int node = root;;) {
            const int child = tree_.nodes[node].child;
            if (child == 0) {
                scan(tree_.nodes[node]);
            } else {
                const bool second =
                    tree_.squared_gap(child + 1, center, center) < tree_.squared_gap(child, center, center);
                stack_.push_back(second ? child : child + 1);
                stack_.push_back(second ? child + 1 : child);
            }
            do {
                if (stack_.empty()) return;
                node = stack_.back();
                stack_.pop_back();
            } while (!reaches(node));
        }
    }

    EIGENCLUSTER_INLINE bool reaches(int node) const {
        const double *low = tree_.low(node), *high = low + columns();
        Pack sum, query;
        clear(sum);
        for (Index c = 0; c < columns(); ++c) {
            load(query, queries_.data() + c * lanes);
            Pack below = low[c] - query, above = query - high[c], gap;
            clear(gap);
            Set::order(below, above);
            Set::order(above, gap);
            sum += gap * gap;
        }
        Set::make_keys(sum, 0);
        return within_lists(sum);
    }

    EIGENCLUSTER_INLINE bool within_lists(const Pack& keys) const {
        Pack worst;
        load(worst, lists_.data() + (slots_ - 1) * lanes);
        return Set::any_at_most(keys, worst);
    }

    EIGENCLUSTER_INLINE void scan(const BoxTree::Node& leaf) {
        const Index slots = slots_;
        const double* point = points_.row(leaf.begin).data();
        double* lists = lists_.data();
        // Candidates that no lane wants are dropped first, without a branch.
        std::array<double, std::size_t{BoxTree::leaf_size + 1} * lanes> wanted;
        Index count = 0;
        // The key of a distance of zero would be subnormal. Programs that are linked with -ffast-math
        // flush those to zero, index and all.
        Pack least;
        clear(least);
        least += std::numeric_limits<double>::min();
        for (int j = leaf.begin; j < leaf.end; ++j, point += columns()) {
            Pack key = least, query;
            for (Index c = 0; c < columns(); ++c) {
                load(query, queries_.data() + c * lanes);
                const Pack step = query - point[c];
                key += step * step;
            }
            Set::make_keys(key, j);
            store(wanted.data() + count * lanes, key);
            count += within_lists(key) ? 1 : 0;
        }
        // They enter in pairs, which halves the loads and stores.
        std::fill_n(wanted.data() + count * lanes, lanes, Key::none);
        for (Index j = 0; j < count; j += 2) {
            Pack one, other, held;
            load(one, wanted.data() + j * lanes);
            load(other, wanted.data() + (j + 1) * lanes);
            for (Index slot = 0; slot < slots; ++slot) {
                load(held, lists + slot * lanes);
                Set::order(held, one);
                Set::order(held, other);
                store(lists + slot * lanes, held);
            }
        }
    }

    const RowMatrix<double>& points_;
    const BoxTree& tree_;
    Index slots_;
    alignas(64) std::array<double, std::size_t{tree_columns} * lanes> queries_{};
    Buffer<double> lists_;
    Buffer<int> stack_;
};

/// The keys of each point's `k` nearest others, nearest first. The points are distinct and in tree order.
inline RowMatrix<double> search_tree(const RowMatrix<double>& points, const BoxTree& tree, Index k,
                                     const Context& context) {
    auto keys = large_matrix<RowMatrix<double>>(points.rows(), k);
    context.for_blocks(tree.nodes.size(), 64, [&](Index begin, Index end) {
        const auto search_with = [&](auto columns) {
            vectorized([&](auto set) EIGENCLUSTER_INLINE {
                LeafSearch<decltype(set), decltype(columns)::value> search(points, tree, k);
                for (int leaf = static_cast<int>(begin); leaf < end; ++leaf) {
                    const BoxTree::Node node = tree.nodes[leaf];
                    if (node.child != 0) continue;
                    for (int first = node.begin; first < node.end; first += search.lanes)
                        search(leaf, first, keys);
                }
            });
        };
        if (points.cols() == 2) return search_with(std::integral_constant<int, 2>{});
        if (points.cols() == 3) return search_with(std::integral_constant<int, 3>{});
        search_with(std::integral_constant<int, 0>{});
    });
    return keys;
}

}  // namespace eigencluster::detail
