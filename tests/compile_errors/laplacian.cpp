// expect: a Laplacian needs: Problem<float> operator()
#include <eigencluster/policy.hpp>

using namespace eigencluster;

struct ReturnsGraph {
    Graph<float> operator()(Graph<float>, const Context&) const;
};

const AnyLaplacian laplacian = ReturnsGraph{};
