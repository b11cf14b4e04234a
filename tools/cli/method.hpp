#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>

#include <eigencluster/options.hpp>

namespace eigencluster::cli {

// The first of each is the default. policies.cpp lists the policy types in the same order.
inline constexpr std::array preset_names{"default", "berry-sauer", "eigenmap-modes"};
inline constexpr std::array kernel_names{"variable-bandwidth", "fixed-bandwidth", "self-tuning"};
inline constexpr std::array shape_names{"exponential", "cutoff"};
inline constexpr std::array laplacian_names{"density-weighted", "laplace-beltrami", "unnormalized",
                                            "symmetric",        "random-walk",      "diffusion-maps"};
inline constexpr std::array unmixer_names{"lu-pivot", "qr-pivot", "k-means", "mode-seeking"};

/// A policy as the command line gives it.
struct PolicyChoice {
    /// Empty: the preset's.
    std::string name;
    /// By flag, such as "--beta".
    std::map<std::string, double> parameters;
};

/// A preset, and the user's changes to it.
struct Method {
    std::string preset = preset_names[0];
    std::string shape = shape_names[0];
    PolicyChoice kernel;
    PolicyChoice laplacian;
    PolicyChoice unmixer;
    /// By flag, such as "--min-gap".
    std::map<std::string, std::function<void(Options&)>> edits;
};

}  // namespace eigencluster::cli
