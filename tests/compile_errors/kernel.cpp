// expect: a Kernel needs: Graph<float> operator()
#include <eigencluster/policy.hpp>

using namespace eigencluster;

struct WithoutDensity {
    Graph<float> operator()(const Neighbors<float>&, const Context&) const;
};

const AnyKernel kernel = WithoutDensity{};
