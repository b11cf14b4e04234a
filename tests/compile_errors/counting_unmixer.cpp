// expect: an Unmixer with vectors() needs: Unmixing operator()
#include <eigencluster/policy.hpp>

using namespace eigencluster;

struct WithoutCount {
    int vectors() const;
    Unmixing operator()(const Spectrum&, const Context&) const;
};

const AnyUnmixer unmixer = WithoutCount{};
