// Every policy that the library has, by name. `Holder` is a type that can hold any of a family.
#pragma once

#include <eigencluster/eigencluster.hpp>
#include <string>
#include <vector>

namespace support {

template <class Holder>
struct Named {
    std::string name;
    Holder policy;
};

template <class Holder = eigencluster::AnyKernel>
std::vector<Named<Holder>> all_kernels() {
    using namespace eigencluster;
    return {{"VariableBandwidth", VariableBandwidth<>{}},
            {"VariableBandwidth<Cutoff>", VariableBandwidth<Cutoff>{}},
            {"FixedBandwidth", FixedBandwidth<>{}},
            {"FixedBandwidth<Cutoff>", FixedBandwidth<Cutoff>{}},
            {"SelfTuning", SelfTuning<>{}},
            {"SelfTuning<Cutoff>", SelfTuning<Cutoff>{}}};
}

template <class Holder = eigencluster::AnyLaplacian>
std::vector<Named<Holder>> all_laplacians() {
    using namespace eigencluster;
    return {{"DensityWeighted", DensityWeighted{}}, {"LaplaceBeltrami", LaplaceBeltrami{}},
            {"Unnormalized", Unnormalized{}},       {"Symmetric", Symmetric{}},
            {"RandomWalk", RandomWalk{}},           {"DiffusionMaps", DiffusionMaps{}}};
}

inline std::vector<Named<eigencluster::AnyUnmixer>> all_unmixers() {
    using namespace eigencluster;
    return {
        {"LuPivot", LuPivot{}}, {"QrPivot", QrPivot{}}, {"KMeans", KMeans{}}, {"ModeSeeking", ModeSeeking{}}};
}

inline std::vector<Named<eigencluster::CountRule>> all_count_rules() {
    using eigencluster::CountRule;
    return {{"significance", CountRule::significance},
            {"persistence", CountRule::persistence},
            {"zero_eigenvalues", CountRule::zero_eigenvalues},
            {"eigengap", CountRule::eigengap}};
}

using AnyClusterer = eigencluster::SpectralClusterer<eigencluster::AnyKernel, eigencluster::AnyLaplacian,
                                                     eigencluster::AnyUnmixer>;

}  // namespace support
