#pragma once

#include "problem.hpp"

namespace eigencluster {

/// L = D - W.
struct Unnormalized {
    template <class Scalar>
    Problem<Scalar> operator()(Graph<Scalar> graph, const Context& context) const {
        Problem<Scalar> problem = reweigh(std::move(graph), {}, context);
        problem.mass = problem.graph.edges->copies.array().template cast<double>();
        return problem;
    }
};

}  // namespace eigencluster
