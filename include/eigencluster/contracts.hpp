#pragma once

#include <optional>
#include <utility>

#include "laplacian/problem.hpp"
#include "unmix/unmixing.hpp"

// Later stages index by what a policy returns, so it is checked first.

namespace eigencluster::detail {

/// Checks the graph that a `policy` made of the `given` edges.
template <class Scalar>
void check_returned(const Graph<Scalar>& graph, const Edges<Scalar>& given, const char* policy,
                    const Context& context);

template <class Scalar>
void check_returned(const Problem<Scalar>& problem, const Edges<Scalar>& given, const Context& context);

void check_returned(const Unmixing& unmixing, Index rows, std::optional<int> count);

template <class Kernel, class Scalar>
Graph<Scalar> call_kernel(const Kernel& kernel, const Neighbors<Scalar>& neighbors,
                          const Density<Scalar>& density, const Context& context) {
    check_sizes(neighbors);
    Graph<Scalar> graph = kernel(neighbors, density, context);
    check_returned(graph, *neighbors.edges, "kernel", context);
    return graph;
}

template <class Laplacian, class Scalar>
Problem<Scalar> call_laplacian(const Laplacian& laplacian, Graph<Scalar> graph, const Context& context) {
    check_sizes(graph);
    const auto given = graph.edges;
    Problem<Scalar> problem = laplacian(std::move(graph), context);
    check_returned(problem, *given, context);
    return problem;
}

}  // namespace eigencluster::detail

#ifndef EIGENCLUSTER_COMPILED
#include "contracts_impl.hpp"
#endif
