#pragma once

// <windows.h> defines these unless NOMINMAX is set.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

#include "count/build_hierarchy.hpp"
#include "estimate.hpp"
#include "kernel/fixed_bandwidth.hpp"
#include "kernel/self_tuning.hpp"
#include "kernel/variable_bandwidth.hpp"
#include "laplacian/density_weighted.hpp"
#include "laplacian/diffusion_maps.hpp"
#include "laplacian/laplace_beltrami.hpp"
#include "laplacian/random_walk.hpp"
#include "laplacian/symmetric.hpp"
#include "laplacian/unnormalized.hpp"
#include "presets.hpp"
#include "spectral_clusterer.hpp"
#include "unmix/k_means.hpp"
#include "unmix/lu_pivot.hpp"
#include "unmix/mode_seeking.hpp"
#include "unmix/qr_pivot.hpp"

#pragma pop_macro("max")
#pragma pop_macro("min")
