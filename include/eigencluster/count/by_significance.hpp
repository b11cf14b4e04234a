#pragma once

#include <utility>
#include <vector>

#include "../coarsen/coarsen.hpp"
#include "../hierarchy/merging.hpp"
#include "../hierarchy/survey.hpp"
#include "build_hierarchy.hpp"
#include "candidates.hpp"
#include "judge.hpp"
#include "judge_weights.hpp"

namespace eigencluster::detail {

static_assert(few_dimensions_table.size() == Perceptron::table_size &&
                  many_dimensions_table.size() == Perceptron::table_size,
              "the features or the layers have changed; run tools/train/run");

inline Dendrogram judged_dendrogram(const Counting& given) {
    const Context& context = given.context;
    context.begin("coarsen", 0.7);
    Coarsening coarsening(given.problem, given.constraints.ties, context);
    if (context.options.coarsen) coarsening.shrink(leaves_for(given.problem.size(), given.serves), context);
    Buffer<int> leaf = coarsening.groups(given.problem.size(), context);

    context.begin("persistence", 0.85);
    Evidence evidence = Surveyor(given.geometry, coarsening.level, leaf).survey(context);
    const Judge judge = given.judge ? given.judge
                                    : TrainedJudge{{few_dimensions_table.data()},
                                                   {many_dimensions_table.data()},
                                                   given.constraints.fewest(TrainedJudge::least_size)};
    return Merging(evidence, given.constraints, judge, context)
        .grow(std::move(leaf), coarsening.level.problem());
}

inline Hierarchy by_significance(const Counting& given) {
    Dendrogram tree = judged_dendrogram(given);
    tree.judged = true;
    std::vector<Candidate> counts =
        likeliest_counts(count_probabilities(tree, has_many_dimensions(given.geometry)));
    return {std::move(tree), std::move(counts)};
}

}  // namespace eigencluster::detail
