#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "../policy.hpp"
#include "eigengap.hpp"
#include "memberships.hpp"
#include "space.hpp"

namespace eigencluster::detail {

/// All that a fit found before it settled on a count. Results share it, and it never changes.
struct Model {
    /// Without the callback and the executor, which need not outlive the fit.
    Options options;
    Space space;
    Problem<float> problem;
    Hierarchy hierarchy;
    AnyUnmixer unmixer;
};

inline std::shared_ptr<const Model> make_model(Space space, Problem<float> problem, AnyUnmixer unmixer,
                                               const Context& context) {
    Hierarchy hierarchy = build_hierarchy(problem, context, space.provenance);
    if (context.options.count_rule == CountRule::eigengap)
        hierarchy.candidates = counts_by_eigengap(hierarchy.coarse, context);
    Options options = context.options;
    if (options.executor) options.threads = 1;  // A host with its own pool wants no threads of ours.
    options.executor = nullptr;
    options.progress = nullptr;
    space.neighbors = {};
    return std::make_shared<const Model>(Model{std::move(options), std::move(space), std::move(problem),
                                               std::move(hierarchy), std::move(unmixer)});
}

}  // namespace eigencluster::detail
