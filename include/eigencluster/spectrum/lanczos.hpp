#pragma once

#include <Spectra/SymEigsSolver.h>

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <functional>
#include <optional>
#include <stdexcept>

#include "dense.hpp"
#include "normalized.hpp"

namespace eigencluster::detail {

/// The least eigenpairs of a connected graph, as the greatest of a falling function of its matrix.
/// The only user of Spectra, which misses repeated eigenvalues and yet reports success. So what it
/// finds is checked and projected out, and it runs again until nothing smaller appears.
class Lanczos {
public:
    using Scalar = double;
    using Function = std::function<Eigen::VectorXd(const Eigen::VectorXd&)>;

    Lanczos(const Normalized& problem, Function function, const Context& context)
        : problem_(problem),
          function_(std::move(function)),
          context_(context),
          found_{Eigen::VectorXd::Zero(1), problem.root_mass.normalized()} {}

    /// Empty if Spectra stops making progress.
    std::optional<Eigenpairs> least(Index count, Index restarts) {
        for (Index round = 0; round < 2 * count + 4; ++round) {
            const Index missing = count - found_.values.size();
            const double ceiling = missing > 0 ? 3 : found_.values[count - 1];
            // A rough solve is enough to show that nothing is missing, unless the next value is close.
            if (missing <= 0 && next_value(restarts) > ceiling * 1.01) return kept(count);
            const std::optional<double> lowest = extend(std::max<Index>(missing, 1), restarts);
            if (!lowest) break;
            if (*lowest >= ceiling * (1 - 1e-8) - 1e-11) return kept(count);
        }
        return {};
    }

    // The operator that Spectra sees.
    Index rows() const { return problem_.size(); }
    Index cols() const { return rows(); }
    void perform_op(const double* in, double* out) const {
        in_operator_ = true;
        context_.poll();
        Eigen::VectorXd::Map(out, rows()) = deflated(function_(deflated(Eigen::VectorXd::Map(in, rows()))));
        in_operator_ = false;
    }

private:
    Eigen::VectorXd deflated(Eigen::VectorXd x) const {
        x -= found_.vectors * (found_.vectors.transpose() * x).eval();
        return x;
    }

    Eigen::MatrixXd run(Index count, Index basis, Index restarts, double tolerance) {
        Eigen::VectorXd start(rows());
        for (double& value : start) value = noise(draws_++);
        start = deflated(std::move(start));
        try {
            Spectra::SymEigsSolver<Lanczos> solver(*this, count, std::min(rows(), basis));
            solver.init(start.data());
            solver.compute(Spectra::SortRule::LargestAlge, restarts, tolerance);
            return solver.eigenvectors();
        } catch (const std::runtime_error&) {  // Spectra throws where the Krylov space ends early.
            if (in_operator_) throw;
            return {};
        }
    }

    /// Zero if that is not known.
    double next_value(Index restarts) {
        const Eigen::MatrixXd next = run(1, 12, restarts, 1e-3);
        return next.cols() == 0 ? 0 : next.col(0).dot(problem_.matrix * next.col(0));
    }

    /// Adds up to `count` pairs whose residuals hold, and returns the least of their values.
    /// Spectra's tolerance is relative, and out of reach in a crowd of values that are all nearly zero.
    /// Any mix of their vectors has a tiny residual, though, so looser runs serve there.
    std::optional<double> extend(Index count, Index restarts) {
        std::optional<double> lowest;
        for (const double tolerance : {1e-9, 1e-4, 1e-1}) {
            const Eigen::MatrixXd vectors = run(count, 2 * count + 12, restarts, tolerance);
            for (Index j = 0; j < vectors.cols(); ++j) {
                const Eigen::VectorXd vector =
                    deflated(deflated(function_(deflated(vectors.col(j)))).normalized());
                const Eigen::VectorXd image = problem_.matrix * vector;
                const double value = vector.dot(image), residual = deflated(image - value * vector).norm();
                if (!(std::abs(vector.norm() - 1) < 1e-9 && residual <= 1e-9 + 1e-8 * value)) continue;
                insert(value, vector);
                lowest = std::min(value, lowest.value_or(value));
            }
            if (lowest) break;
        }
        return lowest;
    }

    void insert(double value, const Eigen::VectorXd& vector) {
        Index place = found_.values.size();
        found_.values.conservativeResize(place + 1);
        found_.vectors.conservativeResize(Eigen::NoChange, place + 1);
        for (; place > 1 && found_.values[place - 1] > value; --place) {
            found_.values[place] = found_.values[place - 1];
            found_.vectors.col(place) = found_.vectors.col(place - 1);
        }
        found_.values[place] = value;
        found_.vectors.col(place) = vector;
    }

    Eigenpairs kept(Index count) const { return {found_.values.head(count), found_.vectors.leftCols(count)}; }

    const Normalized& problem_;
    Function function_;
    const Context& context_;
    Eigenpairs found_;
    Index draws_ = 0;
    /// Tells the exceptions of a progress callback from Spectra's.
    mutable bool in_operator_ = false;
};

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
        const auto invert = [&](const Eigen::VectorXd& x) -> Eigen::VectorXd { return factor.solve(x); };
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

}  // namespace eigencluster::detail
