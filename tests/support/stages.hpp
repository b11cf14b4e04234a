// The stages up to the hierarchy, for tests of what follows them.
#pragma once

#include <eigencluster/coarsen/coarsen.hpp>
#include <eigencluster/hierarchy/constraints.hpp>
#include <eigencluster/hierarchy/survey.hpp>
#include <memory>

#include "brute_force.hpp"
#include "fits.hpp"

namespace support {

/// Points that are surveyed with at most `leaves` leaves. Its parts refer to each other, so it cannot be
/// copied.
struct Staged {
    explicit Staged(const Eigen::MatrixXd& rows, Eigen::Index leaves = 1500)
        : points(std::make_shared<const eigencluster::Points>(eigencluster::make_points(rows, context))) {
        coarsening.shrink(leaves, context);
        leaf = coarsening.groups(problem.size(), context);
    }
    Staged(const Staged&) = delete;
    Staged& operator=(const Staged&) = delete;

    eigencluster::detail::Evidence survey() const {
        return eigencluster::detail::Surveyor(geometry, coarsening.level, leaf).survey(context);
    }

    /// A value of each row, as a value of each point.
    Eigen::VectorXi per_point(const Eigen::VectorXi& per_row) const {
        Eigen::VectorXi values(points->size());
        for (Eigen::Index row = 0; row < per_row.size(); ++row) values[points->of_row[row]] = per_row[row];
        return values;
    }

    /// Has a 1 where the point of the row is in the leaf of the column.
    Eigen::MatrixXd indicators() const {
        Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(leaf.size(), coarsening.level.size());
        for (Eigen::Index i = 0; i < leaf.size(); ++i) matrix(i, leaf[i]) = 1;
        return matrix;
    }

    eigencluster::Context context;
    std::shared_ptr<const eigencluster::Points> points;
    eigencluster::Neighbors<float> neighbors = eigencluster::find_neighbors(*points, context);
    eigencluster::Density<float> density =
        eigencluster::bootstrap(neighbors, eigencluster::local_dimension(neighbors), context);
    eigencluster::detail::Geometry geometry =
        eigencluster::detail::geometry_of(points, neighbors, density, false);
    eigencluster::Problem<float> problem =
        eigencluster::AnyLaplacian{}(eigencluster::AnyKernel{}(neighbors, density, context), context);
    eigencluster::detail::Coarsening coarsening{problem, {}, context};
    eigencluster::Buffer<int> leaf;
};

/// Joins adjacent groups of one class, until each class of points is one group or has no border left.
template <class Groups>
void join_classes(Groups& groups, const Staged& staged, const Eigen::VectorXi& class_of_point) {
    Eigen::VectorXi own(groups.size());
    for (Eigen::Index i = 0; i < staged.leaf.size(); ++i) own[staged.leaf[i]] = class_of_point[i];
    groups.run(
        [&](int group) -> std::optional<typename Groups::Offer> {
            for (const auto& contact : groups.contacts(group)) {
                if (own[contact.other] == own[group]) return {{{groups.side(group).size, 0}, contact}};
            }
            return {};
        },
        [&](int group, const auto& contact) { groups.join(group, contact); }, staged.context);
}

}  // namespace support
