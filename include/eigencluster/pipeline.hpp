#pragma once

#include <cstdint>

#include "policy.hpp"
#include "result.hpp"

namespace eigencluster::detail {

struct Space;

/// The method. It is the same for every input type and every policy. Each input has at least one row.
struct Pipeline {
    AnyKernel kernel;
    AnyLaplacian laplacian;
    AnyUnmixer unmixer;
    const Context& context;

    template <class Scalar>
    Result from_points(const View<Scalar>& rows, const Eigen::VectorXd& weights) const;
    template <class Scalar>
    Result from_distances(const View<Scalar>& matrix) const;
    Result from_lists(const RowMatrix<std::int64_t>& indices, const RowMatrix<double>& distances) const;
    Result from_graph(Graph<float> graph) const;

private:
    Result from_neighbors(Space space) const;
    Result from_space(Space space) const;
    Result finish(Space space, Graph<float> graph) const;
};

}  // namespace eigencluster::detail

#ifndef EIGENCLUSTER_COMPILED
#include "pipeline_impl.hpp"
#endif
