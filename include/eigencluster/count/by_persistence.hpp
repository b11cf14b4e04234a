#pragma once

#include <algorithm>
#include <limits>

#include "by_scale.hpp"

namespace eigencluster::detail {

/// The count that holds over the longest range of log epsilon, among those that the options allow.
inline Hierarchy by_persistence(const Counting& given) {
    const Options& options = given.context.options;
    const PersistenceDiagram diagram = diagram_of(given);
    double epsilon = std::numeric_limits<double>::max();
    for (const PersistenceDiagram::Range& range : diagram.persistent()) {
        if (range.count < options.clusters.value_or(options.min_clusters) ||
            range.count > options.clusters.value_or(options.max_clusters.value_or(range.count)))
            continue;
        epsilon = std::min(epsilon, range.to);
        break;
    }
    return cut_at(epsilon, Merge::clear, diagram, given);
}

}  // namespace eigencluster::detail
