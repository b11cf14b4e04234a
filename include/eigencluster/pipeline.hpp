#pragma once

#include <cstdint>

#include "hierarchy/verdict.hpp"
#include "policy.hpp"
#include "result.hpp"

namespace eigencluster::detail {

struct Affinity;
struct Eigenmap;
struct GapGroups;
struct Geometry;
struct Model;
struct RowMap;
struct Source;
struct SparseView;

/// The method. It is the same for every input type and every policy. Each input has at least one row.
struct Pipeline {
    AnyKernel kernel;
    AnyLaplacian laplacian;
    AnyUnmixer unmixer;
    const Context& context;
    /// Empty: the trained one. The trainer puts its own here.
    Judge judge{};
    /// A label per row, negative where it is not known. Empty: none is.
    Eigen::VectorXi known{};

    template <class Scalar>
    Result from_points(const View<Scalar>& rows, const Eigen::VectorXd& weights) const;
    template <class Scalar>
    Result from_distances(const View<Scalar>& matrix) const;
    Result from_lists(const RowMatrix<std::int64_t>& indices, const RowMatrix<double>& distances) const;
    Result from_distances(const SparseView& matrix) const;
    Result from_affinity(const SparseView& matrix) const;

private:
    bool embeds(double dimension, Index size) const;
    Graph<float> weigh(const Eigenmap& eigenmap) const;
    bool is_network(const Affinity& affinity) const;
    Result from_network(Affinity affinity) const;
    Result from_graph(Graph<float> graph) const;
    Result from_source(Source source) const;
    void check_known(Index rows) const;
    Result finish(RowMap rows, Geometry geometry, GapGroups gaps, RowMatrix<float> eigenmap,
                  Graph<float> graph) const;
    Result result_of(Model model) const;
};

}  // namespace eigencluster::detail

#ifndef EIGENCLUSTER_COMPILED
#include "pipeline_impl.hpp"
#endif
