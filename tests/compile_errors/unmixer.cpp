// expect: an Unmixer needs: Unmixing operator()
#include <eigencluster/policy.hpp>

using namespace eigencluster;

struct NotConst {
    Unmixing operator()(const Spectrum&, const Context&);
};

const AnyUnmixer unmixer = NotConst{};
