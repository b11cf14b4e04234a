#pragma once

#include <eigencluster/spectral_clusterer.hpp>

#include "method.hpp"

namespace eigencluster::cli {

using AnyClusterer = SpectralClusterer<AnyKernel, AnyLaplacian, AnyUnmixer>;

/// From names and flags to the library's policies. Refuses a parameter that the chosen policy does not have,
/// and all else that needs no data to refuse.
AnyClusterer make_clusterer(const Method& method);

}  // namespace eigencluster::cli
