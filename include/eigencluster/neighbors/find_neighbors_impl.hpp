#pragma once

#include <type_traits>
#include <variant>

#include "bridges.hpp"
#include "cell_search.hpp"
#include "find_neighbors.hpp"
#include "probe_search.hpp"
#include "tree_search.hpp"

namespace eigencluster {
namespace detail {

/// For lists that hold much of the data, where sorting each row once beats inserting into it.
inline RowMatrix<double> search_all(const RowMatrix<double>& points, Index k, const Context& context) {
    const Buffer<int> all = iota(points.rows());
    const Panels<double> panels(points, all_of(all));
    RowMatrix<double> keys(points.rows(), k);
    context.for_blocks(points.rows(), 16, [&](Index begin, Index end) {
        RowMatrix<double> rows(end - begin, points.rows());
        Buffer<double> bounds(end - begin, Key::none);
        panels.scan(points, {all.data() + begin, all.data() + end}, bounds.data(),
                    [&](Index q, int j, double squared) {
                        rows(q, j) = j == begin + q ? Key::none : Key::of(squared, j);
                    });
        for (Index q = 0; q < rows.rows(); ++q)
            std::sort(rows.row(q).data(), rows.row(q).data() + rows.cols());
        keys.middleRows(begin, end - begin) = rows.leftCols(k);
    });
    return keys;
}

template <class Scalar>
Edges<Scalar> find_edges(const Points& points, Index k, const Context& context) {
    const bool has_tree = !points.tree.nodes.empty();
    RowMatrix<double> keys;
    if (k * k > 16 * points.size() || k + 1 == points.size()) {
        keys = search_all(points.as_double(), k, context);
    } else if (has_tree) {
        keys = search_tree(std::get<0>(points.coordinates), points.tree, k, context);
    } else {
        keys = std::visit(
            [&](const auto& x) {
                return searches_exactly(x, context.options) ? CellSearch(x, context).search_own(k, context)
                                                            : search_roughly(x, k, context);
            },
            points.coordinates);
    }
    // Bridging from the nearest neighbors alone gives the whole spanning tree.
    const Index joined = has_tree && needs_spanning_tree(context.options) && k + 1 < points.size() ? 1 : k;
    UnionFind sets = components(points.size(), context, [&](int i, const auto& join) {
        for (Index slot = 0; slot < joined; ++slot) join(Key::index(keys(i, slot)));
    });
    const Buffer<Arc> bridges =
        has_tree
            ? bridge(std::get<0>(points.coordinates), points.tree, sets, no_limit, context)
            : std::visit([&](const auto& x) { return bridge_roughly(x, sets, context); }, points.coordinates);
    return symmetrize<Scalar>(std::move(keys), has_tree || k + 1 == points.size(), bridges, context);
}

}  // namespace detail

template <class Scalar>
Neighbors<Scalar> find_neighbors(const Points& points, const Context& context) {
    detail::check_sizes(points);
    Neighbors<Scalar> neighbors;
    neighbors.listed = detail::neighbor_count(points.size(), points.tree.nodes.empty(), context.options);
    neighbors.unit = 1 / points.frame.scale;
    neighbors.columns = static_cast<double>(points.frame.metric == Metric::haversine ? 2 : points.columns());
    Edges<Scalar> edges = detail::find_edges<Scalar>(points, neighbors.listed, context);
    if constexpr (!std::is_same_v<Scalar, float>) {  // The search keeps only a float's precision.
        const RowMatrix<double> x = points.as_double();
        context.for_each(points.size(), Context::light, [&](int i) {
            for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e) {
                edges.length[e] = std::max(detail::least_length, (x.row(i) - x.row(edges.target[e])).norm());
            }
        });
    }
    detail::attach(neighbors, std::move(edges), points.weight, points.exact_repeats, context.options);
    return neighbors;
}

}  // namespace eigencluster
