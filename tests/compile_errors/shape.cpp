// expect: a Shape needs: double operator()(double
#include <eigencluster/kernel/fixed_bandwidth.hpp>

using namespace eigencluster;

struct NotConst {
    double operator()(double x);
};

Graph<float> weigh(const Neighbors<float>& neighbors, const Density<float>& density, const Context& context) {
    return FixedBandwidth<NotConst>{}(neighbors, density, context);
}
