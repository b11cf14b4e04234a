#pragma once

#include <algorithm>
#include <cstdint>

#include "contracts.hpp"

namespace eigencluster::detail {

template <class Values>
void check_positive(const Values& values, const char* policy, const char* field) {
    const Index size = values.size();
    if (all_finite(values.data(), size) &&
        std::all_of(values.data(), values.data() + size, [](auto x) { return x > 0; }))
        return;
    for (Index i = 0; i < size; ++i) {
        require(is_finite(values[i]) && values[i] > 0, "the ", policy, " gave a ", field, " of ", values[i],
                ", but it must be finite and positive");
    }
}

template <class Scalar>
bool are_weights(const Scalar* values, Index count) {
    int negative = 0;
    for (Index i = 0; i < count; ++i) negative |= values[i] < 0 ? 1 : 0;
    return negative == 0 && all_finite(values, count);
}

/// For edges that a policy made itself.
template <class Scalar>
void check_edges_of(const Edges<Scalar>& edges, const char* policy) {
    const Index size = edges.size();
    require(edges.start[0] == 0 && std::is_sorted(edges.start.begin(), edges.start.end()), "the ", policy,
            " gave edges whose start does not rise from 0");
    Buffer<std::int64_t> forward, backward;
    for (int i = 0; i < size; ++i) {
        for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e) {
            const int j = edges.target[e];
            require(j >= 0 && j < size && j != i, "the ", policy, " gave an edge from node ", i, " to ", j,
                    ", which is not another of the ", size, " nodes");
            forward.push_back(std::int64_t{i} * size + j);
            backward.push_back(std::int64_t{j} * size + i);
        }
    }
    std::sort(forward.begin(), forward.end());
    std::sort(backward.begin(), backward.end());
    require(forward == backward && std::adjacent_find(forward.begin(), forward.end()) == forward.end(),
            "the ", policy, " gave edges that are not each listed once from either end");
    check_positive(edges.length, policy, "length");
    check_positive(edges.copies, policy, "number of copies");
}

template <class Scalar>
void check_returned(const Graph<Scalar>& graph, const Edges<Scalar>& given, const char* policy,
                    const Context& context) {
    check_sizes(graph);
    require(graph.size() == given.size(), "the ", policy, " was given ", given.size(), " nodes, but gave ",
            graph.size());
    if (graph.edges.get() != &given) check_edges_of(*graph.edges, policy);
    for (const Buffer<Scalar>* weights : {&graph.weight, &graph.self}) {
        context.for_blocks(weights->size(), 64 * Context::light, [&](Index begin, Index end) {
            require(are_weights(weights->data() + begin, end - begin), "the ", policy,
                    " gave a weight that is negative or not finite");
        });
    }
    check_positive(graph.bandwidth, policy, "bandwidth");
    require(is_finite(graph.dimension) && graph.dimension > 0, "the ", policy, " gave a dimension of ",
            graph.dimension, ", but it must be finite and positive");
}

template <class Scalar>
void check_returned(const Problem<Scalar>& problem, const Edges<Scalar>& given, const Context& context) {
    check_returned(problem.graph, given, "Laplacian", context);
    check_sizes(problem);
    check_positive(problem.mass, "Laplacian", "mass");
}

EIGENCLUSTER_DEFINITION void check_returned(const Unmixing& unmixing, Index rows, std::optional<int> count) {
    const Eigen::VectorXi& labels = unmixing.labels;
    require(labels.size() == rows && rows > 0 && labels.minCoeff() >= 0 &&
                labels.maxCoeff() < count.value_or(static_cast<int>(rows)),
            "the unmixer must give each of the ", rows, " rows a label from 0 to one less than the count");
    if (unmixing.modes.empty()) return;
    Buffer<int> modes_in(labels.maxCoeff() + 1, 0);
    for (const Index mode : unmixing.modes) {
        require(mode >= 0 && mode < rows, "the unmixer gave row ", mode, " as a mode, but there are ", rows,
                " rows");
        ++modes_in[labels[mode]];
    }
    for (const int label : labels) {
        require(modes_in[label] == 1,
                "the unmixer must give one mode in each cluster or none at all, but gave ", modes_in[label],
                " in cluster ", label);
    }
}

}  // namespace eigencluster::detail
