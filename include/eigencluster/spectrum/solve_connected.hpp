#pragma once

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <optional>
#include <utility>

#include "lanczos.hpp"
#include "spectrum.hpp"

namespace eigencluster::detail {

/// The most nodes at one distance from a node: about the side of the dense block in a Cholesky factor.
inline Index widest_front(const Normalized& problem) {
    Buffer<int> depth(problem.size(), -1), queue(1, 0), width(problem.size() + 1, 0);
    depth[0] = 0;
    for (Index next = 0; next < queue.size(); ++next) {
        for (decltype(problem.matrix)::InnerIterator entry(problem.matrix, queue[next]); entry; ++entry) {
            if (depth[entry.row()] >= 0) continue;
            ++width[depth[entry.row()] = depth[queue[next]] + 1];
            queue.push_back(static_cast<int>(entry.row()));
        }
    }
    return width.array().maxCoeff();
}

/// Shift and invert, just below zero. Fast however small the gaps, where the factor stays sparse.
inline std::optional<Eigenpairs> solve_by_factor(const Normalized& problem, Index count,
                                                 const Context& context) {
    Eigen::SimplicialLDLT<decltype(problem.matrix)> factor;
    // A larger shift separates the least values less, but keeps rounding from swamping the greater ones.
    for (const double shift : {1e-8, 1e-4, 1e-1}) {
        factor.setShift(shift).compute(problem.matrix);
        if (factor.info() != Eigen::Success) continue;
        // Step by step, because `solve` permutes in place, which takes a third as long as the rest of it.
        const Eigen::VectorXd diagonal = factor.vectorD();
        const auto invert = [&](const Eigen::VectorXd& x) -> Eigen::VectorXd {
            Eigen::VectorXd y = factor.permutationP() * x;
            factor.matrixL().solveInPlace(y);
            y.array() /= diagonal.array();
            factor.matrixU().solveInPlace(y);
            return factor.permutationPinv() * y;
        };
        if (auto pairs = Lanczos(problem, invert, context).least(count, 12)) return pairs;
    }
    return {};
}

/// A Chebyshev polynomial that is within 1 over most of the spectrum and rises steeply toward zero.
/// It spends its time on sparse products, which run in parallel, and not on Spectra's basis.
inline std::optional<Eigenpairs> solve_by_products(const Normalized& problem, Index count, bool is_long,
                                                   const Context& context) {
    // The wanted values have to lie under the filter's edge. Only a long graph has them near zero.
    for (const auto& [steps, edge] : {std::pair{16, 0.05}, std::pair{6, 1.0}, std::pair{1, 2.0}}) {
        if (edge < 1 && !is_long) continue;
        const int degree = steps;
        const double center = 1 + edge / 2, radius = degree == 1 ? 1 : 1 - edge / 2;
        const auto filter = [&](const Eigen::VectorXd& x) {
            Eigen::VectorXd before = Eigen::VectorXd::Zero(x.size()), now = x;
            for (int step = 0; step < degree; ++step) {
                context.for_each(x.size(), Context::light, [&](int i) {
                    before[i] =
                        (step == 0 ? 1 : 2) * (center * now[i] - problem.matrix.col(i).dot(now)) / radius -
                        before[i];
                });
                now.swap(before);
            }
            return now;
        };
        auto pairs = Lanczos(problem, filter, context).least(count, 25);
        if (pairs && pairs->values[count - 1] < edge) return pairs;
    }
    return {};
}

/// The `count` least eigenpairs of a connected graph.
inline Eigenpairs solve_connected(const Normalized& problem, Index count, const Context& context) {
    const Index size = problem.size();
    if (count == 1) return {Eigen::VectorXd::Zero(1), problem.root_mass.normalized()};
    if (size > std::max<Index>(60, 4 * count)) {
        const auto front = static_cast<double>(widest_front(problem));
        const double steps = 300 + 10 * static_cast<double>(size) / front;
        const bool factor_first =
            front * front * front < 30 * steps * static_cast<double>(problem.matrix.nonZeros());
        for (const bool factor : {factor_first, !factor_first}) {
            if (factor && front > 20'000) continue;  // The factor would take gigabytes and hours.
            if (auto pairs = factor ? solve_by_factor(problem, count, context)
                                    : solve_by_products(problem, count, double(size) > 8 * front, context))
                return std::move(*pairs);
        }
        if (size > 2000) throw NumericalFailure("the eigen-solve did not converge");
    }
    require(size <= 4000, count, " eigenvectors of ", size, " nodes are too many: ask for under a quarter");
    return solve_densely(problem.matrix.toDense(), count);
}

/// The spectrum of one connected part of a graph, with a row for each of its members.
template <class Scalar>
Spectrum solve_part(const Problem<Scalar>& problem, const Partition& parts, Members members,
                    const Buffer<int>& place, Index count, const Context& context) {
    const Normalized part = normalize(problem, parts, members, place);
    Eigenpairs pairs = solve_connected(part, count, context);
    Spectrum spectrum{pairs.values.cwiseMax(0) * part.scale, std::move(pairs.vectors),
                      Eigen::VectorXd(members.size())};
    spectrum.values[0] = 0;
    spectrum.vectors.array().colwise() /= part.root_mass.array();
    for (Index i = 0; i < members.size(); ++i) spectrum.copies[i] = problem.graph.edges->copies[members[i]];
    return spectrum;
}

}  // namespace eigencluster::detail
