#pragma once

#include "by_scale.hpp"

namespace eigencluster::detail {

/// The components at the kernel's epsilon, each of which has one zero eigenvalue. Eigenvectors divide them
/// further.
inline Hierarchy by_zero_eigenvalues(const Counting& given) {
    return cut_at(given.problem.graph.epsilon, Merge::weak, diagram_of(given), given);
}

}  // namespace eigencluster::detail
