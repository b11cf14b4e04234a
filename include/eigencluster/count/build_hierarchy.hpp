#pragma once

#include <vector>

#include "../hierarchy/candidate.hpp"
#include "../hierarchy/dendrogram.hpp"
#include "../hierarchy/verdict.hpp"

namespace eigencluster {

/// A dendrogram, and where a count rule would cut it.
struct Hierarchy {
    Dendrogram dendrogram;
    /// The count that the rule chose comes first.
    std::vector<Candidate> candidates;
};

namespace detail {

struct Geometry;
struct Constraints;

/// What a count rule is given.
struct Counting {
    const Problem<float>& problem;
    const Geometry& geometry;
    const Constraints& constraints;
    /// Empty: the trained one.
    const Judge& judge;
    const Context& context;
    /// The dendrogram has enough leaves for this many clusters.
    int serves = 1;
};

/// By the count rule of the context's options.
Hierarchy by_rule(const Counting& given);

}  // namespace detail

/// Coarsens the graph, merges it into one group, and chooses a count by `Options::count_rule`.
Hierarchy build_hierarchy(const Problem<float>& problem, const Context& context);

}  // namespace eigencluster

#ifndef EIGENCLUSTER_COMPILED
#include "build_hierarchy_impl.hpp"
#endif
