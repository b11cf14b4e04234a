#pragma once

#include "../density/geometry.hpp"
#include "../input/sparse_view.hpp"
#include "links.hpp"

namespace eigencluster {
namespace detail {

/// A user's graph. The weights are (A + A^T) / 2, in no order.
struct Affinity {
    Links links;
    Buffer<float> self;
    /// The largest entry of A.
    float largest;
};

Affinity affinity_of(const SparseView& given, const Context& context);

/// Puts each row's heaviest edges first, and restates the weights as lengths. The dimension is measured on
/// balls of up to `ball` nodes.
Graph<float> graph_of(Affinity affinity, const Context& context, Index ball = 100'000);

/// The d for which the nodes within r steps number r^d, as seen from a few starts.
double growth_dimension(const Links& links, Index ball);

/// A user's graph has no distances, so a node is as far out as its edges are light.
Geometry geometry_of(const Graph<float>& graph, double dimension, bool embedded);

inline constexpr const char* an_affinity_matrix = "an affinity matrix";

}  // namespace detail

/// The graph of a square affinity matrix A, sparse or dense, with at least one row.
/// Its weights are (A + A^T) / 2.
template <class Matrix>
Graph<float> affinity_graph(const Matrix& affinity, const Context& context) {
    return detail::with_sparse_view(affinity, detail::an_affinity_matrix,
                                    [&](const detail::SparseView& view) {
                                        return detail::graph_of(detail::affinity_of(view, context), context);
                                    });
}

/// The same, on the calling thread alone.
template <class Matrix>
Graph<float> affinity_graph(const Matrix& affinity) {
    Options options;
    options.threads = 1;
    return affinity_graph(affinity, Context(options));
}

}  // namespace eigencluster

#ifndef EIGENCLUSTER_COMPILED
#include "affinity_impl.hpp"
#endif
