#pragma once

#include <Eigen/SparseCore>
#include <algorithm>
#include <cmath>

#include "../detail/sequences.hpp"
#include "../laplacian/problem.hpp"

namespace eigencluster::detail {

/// m^-1/2 (diag(W 1) - W) m^-1/2, divided by `scale` so that its eigenvalues lie from 0 to 2.
struct Normalized {
    Eigen::SparseMatrix<double, Eigen::ColMajor, Index> matrix;
    /// sqrt(m), which spans the null space of a connected graph.
    Eigen::VectorXd root_mass;
    double scale = 0;

    Index size() const { return root_mass.size(); }
};

/// The problem on one part of the graph alone. `place` gives each member's rank among `members`.
template <class Scalar>
Normalized normalize(const Problem<Scalar>& problem, const Partition& parts, Members members,
                     const Buffer<int>& place) {
    const Edges<Scalar>& edges = *problem.graph.edges;
    const Index size = members.size();
    Normalized result;
    result.root_mass.resize(size);
    for (Index i = 0; i < size; ++i) result.root_mass[i] = std::sqrt(problem.mass[members[i]]);
    // From one triangle: the two directions of an edge may differ by a float's rounding.
    decltype(result.matrix) lower(size, size);
    Eigen::VectorXd degree = Eigen::VectorXd::Zero(size);
    Buffer<std::pair<Index, double>> column;
    for (Index i = 0; i < size; ++i) {
        const int node = members[i];
        column.clear();
        for (Index e = edges.start[node]; e < edges.start[node + 1]; ++e) {
            const double weight = problem.graph.weight[e];
            const int other = edges.target[e];
            if (other < node || parts.group[other] != parts.group[node] || weight == 0) continue;
            const Index j = place[other];
            degree[i] += weight;
            degree[j] += weight;
            column.emplace_back(j, -weight / (result.root_mass[i] * result.root_mass[j]));
        }
        column.emplace_back(i, degree[i] / problem.mass[node]);
        result.scale = std::max(result.scale, column.back().second);
        std::sort(column.begin(), column.end());
        lower.startVec(i);
        for (const auto& [j, value] : column) lower.insertBack(j, i) = value;
    }
    lower.finalize();
    result.matrix = lower.template selfadjointView<Eigen::Lower>();
    if (result.scale > 0) result.matrix /= result.scale;
    return result;
}

}  // namespace eigencluster::detail
