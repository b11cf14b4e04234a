#pragma once

#include <optional>

#include "arguments.hpp"
#include "read/dataset.hpp"
#include "standardize.hpp"

namespace eigencluster::cli {

/// A file's rows, and the numbers that the library is given for them.
struct Rows {
    Dataset file;
    std::optional<Matrix> standardized;

    const Matrix& values() const { return standardized ? *standardized : file.values; }
};

struct Input {
    Kind kind = Kind::points;
    /// A sparse matrix is needed after the fit.
    bool keeps_graph = false;
    Rows fitted;
    std::optional<Dataset> neighbor_distances;
    std::optional<Rows> predicted;
    std::optional<Standardizer> standardizer;
};

/// The rows of a second file, in the columns and the units of a first. `fitted` is null if those are not
/// known.
Rows read_like(const std::string& path, const TextFormat& format, const Selection* fitted,
               const std::optional<Standardizer>& standardizer);

/// Reads all the files, so that a fault in any is found before the fit.
Input read_input(const Arguments& arguments);

}  // namespace eigencluster::cli
