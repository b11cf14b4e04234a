#pragma once

#include <algorithm>

#include "../policy.hpp"
#include "../spectrum/solve_connected.hpp"

namespace eigencluster::detail {

/// Beyond this many vectors a solve takes far longer than the rest of the fit.
inline constexpr int most_vectors = 128;

/// Whether each of `count` labels has rows, of at least `least_size` copies.
inline bool all_filled(const Eigen::VectorXi& labels, const Eigen::VectorXd& copies, int count,
                       double least_size) {
    Eigen::VectorXd sizes = Eigen::VectorXd::Zero(count);
    for (Index i = 0; i < labels.size(); ++i) sizes[labels[i]] += copies[i];
    return sizes.minCoeff() > 0 && sizes.minCoeff() >= least_size;
}

/// The share of a part that keeps its company when its nodes go from the `old` clusters to new ones, or
/// when they go back. So joining two clusters counts as much as splitting one.
inline double agreement(const Eigen::VectorXi& old, const Eigen::VectorXi& now, const Eigen::VectorXd& copies,
                        Index count) {
    Eigen::MatrixXd table = Eigen::MatrixXd::Zero(count, count);
    for (Index i = 0; i < old.size(); ++i) table(old[i], now[i]) += copies[i];
    return std::min(table.rowwise().maxCoeff().sum(), table.colwise().maxCoeff().sum()) / table.sum();
}

/// Redraws the clusters within each part by unmixing its eigenvectors, where the new ones have at least
/// the given agreement with the old. A part with one cluster is a null vector, and needs no solve.
inline void unmix_parts(const Problem<float>& problem, const Partition& parts, const AnyUnmixer& unmixer,
                        double least_agreement, double least_size, Partition& clusters,
                        const Context& context) {
    if (parts.count == clusters.count) return;
    const Buckets members(parts);
    const Buffer<int> place = members.places();
    Buffer<int> local(clusters.count, -1);
    for (int part = 0; part < parts.count; ++part) {
        const Members nodes = members[part];
        Buffer<int> names;
        Buffer<double> sizes;
        Eigen::VectorXi old(nodes.size());
        for (Index i = 0; i < nodes.size(); ++i) {
            const int name = clusters.group[nodes[i]];
            if (local[name] < 0) {
                local[name] = static_cast<int>(names.size());
                names.push_back(name);
                sizes.push_back(0);
            }
            sizes[old[i] = local[name]] += problem.graph.edges->copies[nodes[i]];
        }
        const auto count = static_cast<int>(names.size());
        if (count == 1 || count > most_vectors) continue;
        const Spectrum spectrum = solve_part(problem, parts, nodes, place, count, context);
        const Eigen::VectorXi labels = unmixer(spectrum, count, context).labels;
        // A few strays can take an eigenvector for themselves. The tree knows better.
        if (!all_filled(labels, spectrum.copies, count,
                        std::max(least_size, sizes.array().minCoeff() * 0.25)))
            continue;
        if (agreement(old, labels, spectrum.copies, count) < least_agreement) continue;
        for (Index i = 0; i < nodes.size(); ++i) clusters.group[nodes[i]] = names[labels[i]];
    }
}

}  // namespace eigencluster::detail
