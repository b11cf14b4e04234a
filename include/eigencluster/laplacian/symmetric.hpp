#pragma once

#include "problem.hpp"

namespace eigencluster {

/// L = I - D^-1/2 W D^-1/2. It has the eigenvalues and the clusters of `RandomWalk`.
struct Symmetric {
    template <class Scalar>
    Problem<Scalar> operator()(Graph<Scalar> graph, const Context& context) const {
        Problem<Scalar> problem = reweigh(std::move(graph), {}, context);
        problem.symmetric = true;
        return problem;
    }
};

}  // namespace eigencluster
