#pragma once

#include "problem.hpp"

namespace eigencluster {

/// L = I - D^-1 W.
struct RandomWalk {
    template <class Scalar>
    Problem<Scalar> operator()(Graph<Scalar> graph, const Context& context) const {
        return reweigh(std::move(graph), {}, context);
    }
};

}  // namespace eigencluster
