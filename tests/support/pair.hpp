#pragma once

#include <eigencluster/hierarchy/groups.hpp>

#include "stages.hpp"

namespace support {

/// Two classes of points, each joined into one group, as a judge would be shown them.
struct TwoSides {
    explicit TwoSides(const Groups& truth) : staged(truth.points) {
        join_classes(groups, staged, staged.per_point(truth.labels));
        REQUIRE(groups.names().size() == 2);
    }

    eigencluster::detail::Pair pair() {
        return groups.pair(groups.names()[0], groups.contacts(groups.names()[0])[0]);
    }

    Staged staged;
    eigencluster::detail::Evidence evidence = staged.survey();
    eigencluster::detail::Groups groups{evidence};
};

/// One Gaussian, cut across its first column.
inline Groups halves(Random& random, int size, int columns) {
    const Eigen::MatrixXd points = random.normal_matrix(size, columns);
    return {points, (points.col(0).array() > 0).cast<int>(), 2};
}

}  // namespace support
