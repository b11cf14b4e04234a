#pragma once

#include <cmath>
#include <type_traits>
#include <utility>

#include "problem.hpp"

namespace eigencluster {

template <class Scalar>
Problem<Scalar> reweigh(Graph<Scalar> graph, const Buffer<Scalar>& factor, const Context& context) {
    detail::check_sizes(graph);
    if (!factor.empty()) detail::require_size(factor.size(), graph.size(), "the factor");
    Problem<Scalar> problem{std::move(graph), {}};
    Graph<Scalar>& scaled = problem.graph;
    const Edges<Scalar>& edges = *scaled.edges;
    problem.mass.resize(edges.size());
    context.for_each(edges.size(), Context::light, [&](int i) {
        if (!factor.empty()) {
            scaled.self[i] *= factor[i] * factor[i];
            for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e)
                scaled.weight[e] *= factor[i] * factor[edges.target[e]];
        }
        const double sum = scaled.row_sum(i);
        problem.mass[i] = sum > 0 ? sum : 1;  // A node without any weight is a component all the same.
    });
    return problem;
}

namespace detail {

template <class Scalar>
Buffer<Scalar> relative_power(Buffer<Scalar> logs, double power) {
    constexpr Scalar limit = std::is_same_v<Scalar, float> ? 16 : 150;
    const auto mean = static_cast<Scalar>(mean_of(logs));
    logs.array() = (static_cast<Scalar>(power) * (logs.array() - mean)).max(-limit).min(limit).exp();
    return logs;
}

template <class Scalar>
Buffer<Scalar> log_degrees(const Graph<Scalar>& graph, const Context& context) {
    check_sizes(graph);
    Buffer<Scalar> logs(graph.size());
    context.for_each(graph.size(), Context::light, [&](int i) {
        const double degree = graph.row_sum(i) / graph.edges->copies[i];
        logs[i] = static_cast<Scalar>(degree > 0 ? std::log(degree) : 0);
    });
    return logs;
}

}  // namespace detail
}  // namespace eigencluster
