#pragma once

#include <optional>
#include <string>
#include <vector>

#include "read/layout.hpp"
#include "shared/method.hpp"

namespace eigencluster::cli {

/// What the numbers in the input file are.
enum class Kind { points, affinity, distances, neighbors, edges };

/// A path is empty where none was given.
struct Arguments {
    std::string file;
    std::optional<Kind> kind;
    std::string neighbor_distances;
    std::string predict;
    TextFormat format;
    ColumnRequest columns;
    bool standardize = false;
    bool on_globe = false;

    tools::Method method;

    std::string output;
    std::vector<int> also_clusters;
    std::string memberships;
    std::string predict_output;
    std::string predict_memberships;
    std::string summary;
    std::string tree;
    std::string report;
    std::string save;
    std::string load;
    bool quiet = false;

    /// The flags that were used, in their order, each with its value if it takes one.
    std::vector<std::pair<std::string, std::string>> given;
};

/// Empty once it has printed the help or the version.
std::optional<Arguments> parse_arguments(int count, const char* const* words);

/// Refuses the flags that would have no effect on this kind of input.
void check_applicable(const Arguments& arguments, Kind kind);

}  // namespace eigencluster::cli
