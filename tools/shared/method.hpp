#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>

#include <eigencluster/options.hpp>

namespace eigencluster::tools {

// The first of each is the default. policies.cpp lists the policy types in the same order.
inline constexpr std::array preset_names{"default", "berry-sauer", "eigenmap-modes"};
inline constexpr std::array kernel_names{"variable-bandwidth", "fixed-bandwidth", "self-tuning"};
inline constexpr std::array shape_names{"exponential", "cutoff"};
inline constexpr std::array laplacian_names{"density-weighted", "laplace-beltrami", "unnormalized",
                                            "symmetric",        "random-walk",      "diffusion-maps"};
inline constexpr std::array unmixer_names{"lu-pivot", "qr-pivot", "k-means", "mode-seeking"};

// In the order of their enums.
inline constexpr std::array metric_names{"euclidean", "cosine", "haversine"};
inline constexpr std::array count_rule_names{"significance", "persistence", "zero-eigenvalues", "eigengap"};
inline constexpr std::array graph_kind_names{"automatic", "geometric", "network"};

/// From a field of the library, such as "lloyd_steps", to the user's name for it, such as "--lloyd-steps".
using Spelling = std::string (*)(std::string field);

/// A policy as the user gives it.
struct PolicyChoice {
    /// Empty: the preset's.
    std::string name;
    /// By the user's names.
    std::map<std::string, double> parameters;
};

/// A preset, and the user's changes to it.
struct Method {
    std::string preset = preset_names[0];
    std::string shape = shape_names[0];
    PolicyChoice kernel;
    PolicyChoice laplacian;
    PolicyChoice unmixer;
    /// By the user's names.
    std::map<std::string, std::function<void(Options&)>> edits;

    template <class Field, class Value>
    void edit(const std::string& name, Field Options::* field, Value value) {
        edits[name] = [field, value](Options& options) { options.*field = value; };
    }
};

}  // namespace eigencluster::tools
