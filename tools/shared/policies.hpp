#pragma once

#include <eigencluster/spectral_clusterer.hpp>

#include "shared/method.hpp"

namespace eigencluster::tools {

using AnyClusterer = SpectralClusterer<AnyKernel, AnyLaplacian, AnyUnmixer>;

/// From names to the library's policies. Refuses a parameter that the chosen policy does not have,
/// and all else that needs no data to refuse.
AnyClusterer make_clusterer(const Method& method, Spelling spell);

}  // namespace eigencluster::tools
