#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "candidate.hpp"
#include "spanning_tree.hpp"

namespace eigencluster {
namespace detail {

/// Union-find that knows which sets are large enough to count as clusters.
class SizedSets {
public:
    SizedSets(const Buffer<float>& sizes, double least)
        : sets_(sizes.size()), sizes_(sizes.size()), least_(least) {
        sizes_.array() = sizes.array().cast<double>();
        large = static_cast<int>((sizes_.array() >= least).count());
    }

    double size(int item) { return sizes_[sets_.find(item)]; }
    bool is_large(int item) { return size(item) >= least_; }

    void unite(int a, int b) {
        const double sum = size(a) + size(b);
        large += (sum >= least_ ? 1 : 0) - (is_large(a) ? 1 : 0) - (is_large(b) ? 1 : 0);
        sizes_[sets_.join_roots(sets_.find(a), sets_.find(b))] = sum;
    }
    Partition partition() const { return sets_.partition(); }

    int large = 0;

private:
    UnionFind sets_;
    Buffer<double> sizes_;
    double least_;
};

/// The number of each cluster when they are counted from the largest down.
inline Buffer<int> ranks_by_size(const Buffer<double>& sizes) {
    const Buffer<int> order = sorted_by(sizes.size(), [&](int cluster) { return -sizes[cluster]; });
    Buffer<int> rank(order.size());
    for (int i = 0; i < order.size(); ++i) rank[order[i]] = i;
    return rank;
}

}  // namespace detail

/// The number of clusters against the kernel's scale. A cluster at some epsilon is a component of the
/// graph there, so the whole diagram is one spanning tree, with no sweep and no eigen-solve.
/// Components under a least size do not count, and are attached along the tree.
class PersistenceDiagram {
public:
    /// The count for each epsilon above `from`, up to and including `to`.
    struct Range {
        int count;
        double from, to;
    };

    PersistenceDiagram() = default;

    /// `least_size` is in the graph's copies. `node_of_row` says whose label each row gets; empty: a row per
    /// node.
    PersistenceDiagram(const Graph<float>& graph, double least_size, const Context& context,
                       const detail::Partition& ties = {}, Buffer<int> node_of_row = {})
        : tree_(detail::spanning_tree(graph, ties, context)),
          sizes_(graph.edges->copies),
          least_size_(least_size),
          node_of_row_(node_of_row.empty() ? detail::iota(graph.size()) : std::move(node_of_row)) {
        detail::SizedSets sets(sizes_, least_size_);
        constexpr double end = detail::unbounded<double>;
        ranges_.push_back({sets.large, 0, end});
        for (Index e = 0; e < tree_.size() && tree_[e].epsilon < end; ++e) {
            sets.unite(tree_[e].a, tree_[e].b);
            const bool last_of_equals = e + 1 == tree_.size() || tree_[e + 1].epsilon > tree_[e].epsilon;
            if (!last_of_equals || sets.large == ranges_.back().count) continue;
            ranges_.back().to = tree_[e].epsilon;
            if (ranges_.back().to == 0) ranges_.pop_back();
            ranges_.push_back({sets.large, tree_[e].epsilon, end});
        }
        detail::set_to_infinity(ranges_.back().to);
    }

    /// By rising epsilon. The count is 0 where no component is large enough yet.
    const std::vector<Range>& ranges() const { return ranges_; }

    int count_at(double epsilon) const {
        detail::require(!detail::is_nan(epsilon) && epsilon > 0, "epsilon must be positive, but is ",
                        epsilon);
        const auto range = std::partition_point(ranges_.begin(), ranges_.end(),
                                                [&](const Range& r) { return r.to < epsilon; });
        return range == ranges_.end() ? 0 : range->count;
    }

    /// Cluster 0 is the largest. Where the count is 0, all are in cluster 0.
    Eigen::VectorXi labels_at(double epsilon) const {
        Eigen::VectorXi labels = Eigen::VectorXi::Zero(node_of_row_.size());
        if (count_at(epsilon) < 2) return node_of_row_.array().min(0);
        Buffer<detail::Onset> unused;
        const detail::Partition parts =
            attach(std::min(epsilon, detail::unbounded<double>), unused).partition();
        Buffer<double> sizes(parts.count, 0);
        for (Index i = 0; i < sizes_.size(); ++i) sizes[parts.group[i]] += sizes_[i];
        const Buffer<int> rank = detail::ranks_by_size(sizes);
        for (Index row = 0; row < labels.size(); ++row)
            labels[row] = detail::at_or_none(rank, detail::at_or_none(parts.group, node_of_row_[row]));
        return labels;
    }

    /// The longest range of each count above 1, longest in log epsilon first.
    std::vector<Range> persistent() const {
        std::map<int, Range> longest;
        for (const Range& range : ranges_) {
            if (range.count < 2) continue;
            Range& best = longest.try_emplace(range.count, range).first->second;
            if (persistence(range) > persistence(best)) best = range;
        }
        Buffer<Range> all;
        for (const auto& entry : longest) all.push_back(entry.second);
        std::vector<Range> sorted;
        for (const int i : detail::sorted_by(all.size(), [&](int r) { return -persistence(all[r]); }))
            sorted.push_back(all[i]);
        return sorted;
    }

    /// The counts above 1, each scored by the length of its longest range in log epsilon, best first.
    std::vector<Candidate> ranked() const {
        std::vector<Candidate> counts;
        for (const Range& range : persistent()) counts.push_back({range.count, persistence(range)});
        return counts;
    }

    /// The tree's edges, ranked: those that part the clusters at `epsilon`, those that part large
    /// components below it, and the rest. Also gives how many are not of the rest.
    std::pair<Buffer<detail::Onset>, Index> splits(double epsilon) const {
        Buffer<detail::Onset> first, rest;
        attach(epsilon, first);
        const Index chosen = first.size();
        detail::SizedSets sets(sizes_, least_size_);
        for (const detail::Onset& edge : tree_) {
            const bool parts_large = sets.is_large(edge.a) && sets.is_large(edge.b);
            sets.unite(edge.a, edge.b);
            if (std::binary_search(first.begin(), first.begin() + chosen, edge)) continue;
            (parts_large && edge.epsilon < epsilon ? first : rest).push_back(edge);
        }
        std::reverse(first.begin(), first.begin() + chosen);
        std::reverse(first.begin() + chosen, first.end());
        const Index large = first.size();
        first.insert(first.end(), rest.rbegin(), rest.rend());
        return {std::move(first), large};
    }

private:
    /// An open end counts as far as a float can tell lengths apart.
    static double persistence(const Range& range) {
        constexpr double most = 16;
        return range.from == 0 || !detail::is_finite(range.to)
                   ? most
                   : std::min(std::log(range.to / range.from), most);
    }

    /// Joins all edges but those between the clusters at `epsilon`, which go to `between`.
    detail::SizedSets attach(double epsilon, Buffer<detail::Onset>& between) const {
        detail::SizedSets sets(sizes_, least_size_);
        auto edge = tree_.begin();
        for (; edge != tree_.end() && edge->epsilon < epsilon; ++edge) sets.unite(edge->a, edge->b);
        // From here on, only a set that holds one of these clusters is large.
        Buffer<float> marks(sizes_.size(), 0);
        for (int i = 0; i < marks.size(); ++i) marks[i] = sets.is_large(i) ? 1 : 0;
        detail::SizedSets holding(marks, 1);
        for (auto next = tree_.begin(); next != tree_.end(); ++next) {
            if (next >= edge && holding.is_large(next->a) && holding.is_large(next->b)) {
                between.push_back(*next);
            } else {
                holding.unite(next->a, next->b);
            }
        }
        return holding;
    }

    Buffer<detail::Onset> tree_;
    Buffer<float> sizes_;
    double least_size_ = 0;
    Buffer<int> node_of_row_;
    std::vector<Range> ranges_;
};

}  // namespace eigencluster
