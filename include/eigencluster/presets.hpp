#pragma once

#include <optional>

#include "kernel/fixed_bandwidth.hpp"
#include "laplacian/laplace_beltrami.hpp"
#include "laplacian/random_walk.hpp"
#include "spectral_clusterer.hpp"
#include "unmix/mode_seeking.hpp"

namespace eigencluster {
namespace detail {

/// Options without the steps that neither paper has.
inline Options as_published() {
    Options options;
    options.embed = options.coarsen = options.refine = false;
    return options;
}

}  // namespace detail

/// Berry and Sauer's Appendix A: the clusters at `epsilon`, or without it the most persistent count.
inline SpectralClusterer<VariableBandwidth<>, LaplaceBeltrami, LuPivot> berry_sauer(
    std::optional<double> epsilon = {}) {
    Options options = detail::as_published();
    options.density_neighbors = 8;
    options.full_density = true;
    options.count_rule = epsilon ? CountRule::zero_eigenvalues : CountRule::persistence;
    return {{epsilon, -0.5}, {}, {0}, options};
}

/// The modes of the density in the Laplacian eigenmap. Its kernel is as wide as the data and so has a
/// low rank, which a thousand landmarks capture.
inline SpectralClusterer<FixedBandwidth<>, RandomWalk, ModeSeeking> eigenmap_modes() {
    Options options = detail::as_published();
    options.neighbors = all_pairs;
    options.landmarks = 1024;
    return {{std::nullopt, true}, {}, {}, options};
}

}  // namespace eigencluster
