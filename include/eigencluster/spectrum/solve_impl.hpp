#pragma once

#include <algorithm>
#include <tuple>

#include "solve.hpp"
#include "solve_connected.hpp"

namespace eigencluster {

template <class Scalar>
Spectrum solve(const Problem<Scalar>& problem, Index count, const Context& context) {
    detail::check_sizes(problem);
    const Edges<Scalar>& edges = *problem.graph.edges;
    const Index size = edges.size();
    detail::require(count >= 1 && count <= size, count, " eigenvectors were asked of ", size,
                    " distinct points");
    detail::require(count <= limits::edges / size, count, " eigenvectors of ", size,
                    " points are past the limit of ", limits::edges, " numbers");
    const detail::Partition parts = detail::components(size, context, [&](int i, const auto& join) {
                                        for (Index e = edges.start[i]; e < edges.start[i + 1]; ++e) {
                                            if (problem.graph.weight[e] > 0) join(edges.target[e]);
                                        }
                                    }).partition();
    const detail::Buckets members(parts);
    const Buffer<int> place = members.places();

    const Buffer<int> largest =
        detail::sorted_by(parts.count, [&](int part) { return -members[part].size(); });
    Buffer<Spectrum> solved(std::min<Index>(parts.count, count));
    Buffer<std::tuple<double, int, int>> values;
    for (int p = 0; p < solved.size(); ++p) {
        const detail::Members nodes = members[largest[p]];
        solved[p] = detail::solve_part(problem, parts, nodes, place,
                                       std::min(nodes.size(), count - solved.size() + 1), context);
        for (int j = 0; j < solved[p].values.size(); ++j) values.emplace_back(solved[p].values[j], j, p);
    }
    std::sort(values.begin(), values.end());

    Spectrum spectrum{Eigen::VectorXd(count), Eigen::MatrixXd::Zero(size, count),
                      edges.copies.array().template cast<double>()};
    for (Index column = 0; column < count; ++column) {
        const auto [value, j, p] = values[column];
        const auto vector = solved[p].vectors.col(j);
        const double sign = vector.maxCoeff() >= -vector.minCoeff() ? 1 : -1;
        spectrum.values[column] = value;
        for (const int node : members[largest[p]])
            spectrum.vectors(node, column) = sign * vector[place[node]];
    }
    return spectrum;
}

}  // namespace eigencluster
