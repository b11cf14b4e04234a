// The one source file of eigencluster::compiled: the definitions that the headers then leave out.

#ifndef EIGENCLUSTER_COMPILED
#error "define EIGENCLUSTER_COMPILED for this file, and for every file that includes eigencluster"
#endif

#include <eigencluster/contracts_impl.hpp>
#include <eigencluster/count/build_hierarchy_impl.hpp>
#include <eigencluster/density/full_bootstrap_impl.hpp>
#include <eigencluster/input/points_impl.hpp>
#include <eigencluster/kernel/affinity_impl.hpp>
#include <eigencluster/kernel/graph_impl.hpp>
#include <eigencluster/laplacian/problem_impl.hpp>
#include <eigencluster/neighbors/find_neighbors_impl.hpp>
#include <eigencluster/pipeline_impl.hpp>
#include <eigencluster/result_impl.hpp>
#include <eigencluster/spectrum/solve_impl.hpp>
#include <eigencluster/unmix/mode_seeking_impl.hpp>
#include <eigencluster/unmix/unmixing_impl.hpp>

namespace eigencluster {

template <>
bool detail::OwnSettings::check() noexcept {
    return true;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define EIGENCLUSTER_INSTANTIATE(Scalar)                                                                    \
    template Points detail::make_points(const View<Scalar>&, const Eigen::VectorXd&, Metric,                \
                                        const Context&);                                                    \
    template Neighbors<Scalar> find_neighbors(const Points&, const Context&);                               \
    template Density<Scalar> bootstrap(const Points&, const Neighbors<Scalar>&, const Context&);            \
    template Graph<Scalar> detail::weigh_edges(const Neighbors<Scalar>&, const Density<Scalar>&,            \
                                               const detail::MeasuredShape<Scalar>&, std::optional<double>, \
                                               Buffer<Scalar>, double, const Context&);                     \
    template Problem<Scalar> reweigh(Graph<Scalar>, const Buffer<Scalar>&, const Context&);                 \
    template Buffer<Scalar> detail::relative_power(Buffer<Scalar>, double);                                 \
    template Buffer<Scalar> detail::log_degrees(const Graph<Scalar>&, const Context&);                      \
    template void detail::check_returned(const Graph<Scalar>&, const Edges<Scalar>&, const char*,           \
                                         const Context&);                                                   \
    template void detail::check_returned(const Problem<Scalar>&, const Edges<Scalar>&, const Context&);     \
    template Spectrum solve(const Problem<Scalar>&, Index, const Context&);                                 \
    template Result detail::Pipeline::from_points(const View<Scalar>&, const Eigen::VectorXd&) const;       \
    template Result detail::Pipeline::from_distances(const View<Scalar>&) const;                            \
    template Prediction Result::predict_rows(const View<Scalar>&) const
// NOLINTEND(bugprone-macro-parentheses)

EIGENCLUSTER_INSTANTIATE(float);
EIGENCLUSTER_INSTANTIATE(double);

}  // namespace eigencluster
