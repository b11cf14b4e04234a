#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include "../context.hpp"
#include "../detail/key.hpp"
#include "../detail/simd.hpp"
#include "../detail/union_find.hpp"
#include "../input/view.hpp"

namespace eigencluster {

/// A symmetric graph in compressed rows, without loops: node i has the edges start[i] to start[i + 1].
template <class Scalar>
struct Edges {
    Buffer<Index> start;
    Buffer<int> target;
    Buffer<Scalar> length;
    /// How many points each node stands for.
    Buffer<float> copies;
    /// Whether some node stands for other than one.
    bool weighted = false;
    /// How far apart the copies of a point may really be. Zero if that is unknown: copies then add
    /// mass, but do not narrow the bandwidth.
    double resolution = 0;

    Index size() const { return copies.size(); }
    Index degree(Index i) const { return start[i + 1] - start[i]; }
    detail::Members neighbors(Index i) const {
        return {target.data() + start[i], target.data() + start[i + 1]};
    }
};

/// Each point's nearest neighbors. An edge exists if either end lists it.
template <class Scalar>
struct Neighbors {
    /// A row begins with its `listed` nearest, nearest first. Later stages share the edges.
    std::shared_ptr<const Edges<Scalar>> edges;
    Index listed = 0;
    /// A stored length of 1, in the metric's units.
    double unit = 1;
    /// A `copies` of 1, in the user's weights.
    double weight_unit = 1;
    /// The intrinsic dimension is at most this.
    double columns = 0;

    Index size() const { return edges->size(); }
};

namespace detail {

template <class Scalar>
void check_sizes(const std::shared_ptr<const Edges<Scalar>>& edges) {
    require(edges != nullptr && edges->size() > 0, "the graph has no nodes");
    require_size(edges->start.size(), edges->size() + 1, "Edges::start");
    require_size(edges->target.size(), edges->start.back(), "Edges::target");
    require_size(edges->length.size(), edges->start.back(), "Edges::length");
}

template <class Scalar>
void check_sizes(const Neighbors<Scalar>& neighbors) {
    check_sizes(neighbors.edges);
    require(neighbors.listed >= 0, "Neighbors::listed is ", neighbors.listed);
}

/// Keeps the ratios and logarithms of lengths finite.
inline constexpr double least_length = 1e-36;

/// One direction of an edge, its far end and squared length packed in a `Key`.
struct Arc {
    int from;
    double key;
};

/// The components of the graph in which visit(i, join) calls join(j) for each neighbor j of i.
template <class Visit>
UnionFind components(Index size, const Context& context, const Visit& visit) {
    // Edges within a block touch only that block's sets, so blocks can run side by side.
    constexpr Index block = 1 << 14;
    UnionFind sets(size);
    Buffer<Buffer<std::pair<int, int>>> crossing((size + block - 1) / block);
    context.for_blocks(size, block, [&](Index begin, Index end) {
        Buffer<std::pair<int, int>> leaving;
        for (int i = static_cast<int>(begin); i < end; ++i) {
            int root = sets.find(i);
            visit(i, [&](int j) {
                if (j < begin || j >= end) return leaving.push_back({i, j});
                if (sets.parent(j) != root) root = sets.join_roots(root, sets.find(j));
            });
        }
        crossing[begin / block] = std::move(leaving);
    });
    for (const auto& pairs : crossing) {
        for (const auto& [i, j] : pairs) sets.unite(i, j);
    }
    return sets;
}

/// It reads the whole list, since where it would stop cannot be foreseen.
inline bool lists(const RowMatrix<double>& keys, int i, int j) {
    int found = 0;
    for (const double key : keys.row(i)) found += int{Key::index(key) == j} & int{key != Key::none};
    return found > 0;
}

/// Starts to fetch the lists of a point's neighbors, if there is such a point.
EIGENCLUSTER_INLINE inline void prefetch_lists(const RowMatrix<double>& keys, Index i) {
    for (Index slot = 0; i < keys.rows() && slot < keys.cols(); ++slot) {
        EIGENCLUSTER_PREFETCH(&keys(Key::index(keys(i, slot)), 0));
        EIGENCLUSTER_PREFETCH(&keys(Key::index(keys(i, slot)), keys.cols() - 1));
    }
}

/// Makes edges of sorted lists of keys, which may end in `Key::none`, and of `extra` pairs.
/// With `exact` lists, one comparison tells whether a neighbor lists a point back.
template <class Scalar>
Edges<Scalar> symmetrize(RowMatrix<double> keys, bool exact, const Buffer<Arc>& extra,
                         const Context& context) {
    const Index size = keys.rows(), k = keys.cols();
    Edges<Scalar> edges;
    edges.start.resize(size + 1);
    Buffer<int> own(size);
    Buffer<Arc> added = context.collect<Arc>(size, [&](int i, Buffer<Arc>& arcs) {
        const double* list = keys.row(i).data();
        if (!exact) prefetch_lists(keys, i + 1);
        Index count = arcs.size(), slot = 0;
        arcs.resize(count + k);
        for (; slot < k && list[slot] != Key::none; ++slot) {
            const int j = Key::index(list[slot]);
            arcs[count] = {j, Key::of(list[slot], i)};
            count += (exact ? arcs[count].key > keys(j, k - 1) : !lists(keys, j, i)) ? 1 : 0;
        }
        arcs.resize(count);
        edges.start[i + 1] = own[i] = static_cast<int>(slot);
    });
    for (const Arc& arc : extra) {
        const int j = Key::index(arc.key);
        if (lists(keys, arc.from, j) || lists(keys, j, arc.from)) continue;
        added.push_back(arc);
        added.push_back({j, Key::of(arc.key, arc.from)});
    }
    edges.start[0] = 0;
    for (const Arc& arc : added) ++edges.start[arc.from + 1];
    std::partial_sum(edges.start.begin(), edges.start.end(), edges.start.begin());
    edges.target.resize(edges.start[size]);
    edges.length.resize(edges.start[size]);
    const auto put = [&](Index edge, double key) {
        edges.target[edge] = Key::index(key);
        edges.length[edge] = static_cast<Scalar>(std::max(least_length, std::sqrt(Key::squared(key))));
    };
    // The edges take the keys' memory as they fill.
    constexpr Index stretch = 1 << 19;
    for (Index first = 0; first < size; first += stretch) {
        const Index count = std::min(stretch, size - first);
        context.for_each(count, Context::light, [&](int offset) {
            const Index i = first + offset;
            for (Index slot = 0; slot < own[i]; ++slot) put(edges.start[i] + slot, keys(i, slot));
        });
        if (size > stretch)
            release_pages(keys.row(first).data(), static_cast<std::size_t>(count * k) * sizeof(double));
    }
    for (const Arc& arc : added) put(edges.start[arc.from] + own[arc.from]++, arc.key);
    edges.copies = Buffer<float>(size, 1);
    return edges;
}

inline constexpr int usual_neighbors = 24;

/// Berry and Sauer's rules need the shortest edge over every gap, even where a detour joins its sides.
inline bool needs_spanning_tree(const Options& options) {
    return options.count_rule == CountRule::persistence || options.count_rule == CountRule::zero_eigenvalues;
}

/// More neighbors steady the statistics of small clusters; large data has points to spare.
inline Index neighbor_count(Index size, bool many_columns, const Options& options) {
    int usual = size <= 20'000 ? usual_neighbors : (size < 50'000 || many_columns ? 16 : 10);
    // Where all pairs are cheap, they make the persistence diagram exact.
    if (needs_spanning_tree(options) && size <= 1024) usual = all_pairs;
    const Index count = std::min<Index>(
        size - 1, std::max(options.neighbors.value_or(usual), options.density_neighbors.value_or(1)));
    check_edges(size, count);
    return count;
}

/// Falls by e over each third of a list. In many dimensions lengths are all much alike, and ranks say more.
inline float rank_weight(Index rank, Index listed) { return std::exp(-3 * float(rank) / float(listed)); }

/// One for each rank. Those past the usual list say little, however many were asked for.
inline Buffer<float> rank_weights(const Neighbors<float>& neighbors) {
    Buffer<float> weights(std::min<Index>(neighbors.listed, usual_neighbors));
    for (Index rank = 0; rank < weights.size(); ++rank) weights[rank] = rank_weight(rank, weights.size());
    return weights;
}

/// Completes `neighbors` with its edges and with what the weights of its points mean.
template <class Scalar>
void attach(Neighbors<Scalar>& neighbors, Edges<Scalar> edges, const Buffer<double>& weight,
            bool exact_repeats, const Options& options) {
    const Index size = edges.size();
    edges.weighted = (weight.array() != 1).any();
    if (edges.weighted && size > 1) {
        Eigen::ArrayXd nearest(size);
        for (Index i = 0; i < size; ++i)
            nearest[i] = edges.start[i] < edges.start[i + 1] ? edges.length[edges.start[i]] : 1;
        const double step = nearest.minCoeff();
        // The cells that a sample lacks are not empty.
        const bool on_grid = !options.counted_weights && 10 * (nearest <= 2 * step).count() >= size;
        edges.resolution = exact_repeats ? step / 1024 : (on_grid ? step : 0);
        // Counts on a grid are evidence. Other weights only compare points, so the usual one counts once.
        const double usual = typical(size, [&](int i) { return weight[i]; });
        neighbors.weight_unit = edges.resolution > 0 ? std::min(1.0, usual) : usual;
        const auto least = weight.array().min(options.counted_weights ? 1.0 : 0.0).max(1e-6);
        edges.copies.array() =
            (weight.array() / neighbors.weight_unit).max(least).min(1e9).template cast<float>();
    }
    neighbors.edges = std::make_shared<const Edges<Scalar>>(std::move(edges));
}

}  // namespace detail
}  // namespace eigencluster
