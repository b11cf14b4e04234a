#pragma once

#include <Spectra/SymEigsSolver.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <stdexcept>
#include <utility>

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
            [[maybe_unused]] const SerialProducts serial;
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
    /// Any mix of their vectors has a tiny residual, though, so looser runs serve there. A crowd elsewhere
    /// needs a larger basis.
    std::optional<double> extend(Index count, Index restarts) {
        std::optional<double> lowest;
        for (const auto& [tolerance, spare] : {std::pair(1e-9, 12), {1e-4, 12}, {1e-1, 12}, {1e-9, 72}}) {
            const Eigen::MatrixXd vectors = run(count, 2 * count + spare, restarts, tolerance);
            for (Index j = 0; j < vectors.cols(); ++j) {
                const Eigen::VectorXd vector =
                    deflated(deflated(function_(deflated(vectors.col(j)))).normalized());
                const Eigen::VectorXd image = problem_.matrix * vector;
                const double value = vector.dot(image), residual = deflated(image - value * vector).norm();
                if (!is_finite(residual) || std::abs(vector.norm() - 1) >= 1e-9 ||
                    residual > 1e-9 + 1e-8 * value)
                    continue;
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

}  // namespace eigencluster::detail
