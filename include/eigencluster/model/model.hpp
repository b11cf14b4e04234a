#pragma once

#include <optional>
#include <utility>

#include "../community/communities.hpp"
#include "../count/build_hierarchy.hpp"
#include "../hierarchy/constraints.hpp"
#include "../neighbors/source.hpp"
#include "../policy.hpp"
#include "rank_graph.hpp"

namespace eigencluster::detail {

/// All that a fit found before it settled on a count, as plain arrays and numbers.
struct Model {
    RowMap rows;
    Geometry geometry;
    /// Empty unless the points were clustered through one.
    RowMatrix<float> eigenmap;
    Constraints constraints;
    Problem<float> problem;
    Hierarchy hierarchy;
    /// Only for a graph that was clustered as a network.
    std::optional<Communities> communities{};
};

/// A model, and beside it the code that cuts it. Results share it, and it never changes.
struct Fit {
    Model model;
    /// Without the callback and the executor, which need not outlive the fit.
    Options options;
    AnyUnmixer unmixer;
    Judge judge;
    Locator locator;
    Ranks ranks;

    Fit(Model found, Options given, AnyUnmixer own_unmixer, Judge own_judge)
        : model(std::move(found)),
          options(std::move(given)),
          unmixer(std::move(own_unmixer)),
          judge(std::move(own_judge)),
          locator(model.geometry.points),
          ranks(model.geometry.neighbors) {
        if (options.executor) options.threads = 1;  // A host with its own pool wants no threads of ours.
        options.executor = nullptr;
        options.progress = nullptr;
    }
};

}  // namespace eigencluster::detail
