#pragma once

#include <optional>
#include <ostream>

#include <eigencluster/result.hpp>

#include "input.hpp"

namespace eigencluster::cli {

/// A result, and how its rows were read.
struct Saved {
    Result result;
    /// Empty for a result that another program saved.
    std::optional<Selection> selection;
    std::optional<Standardizer> standardizer;
    bool skip_missing = false;
};

/// The library's format, with the columns and the standardization as its attachment.
void write_saved(std::ostream& out, const Input& input, const Result& result, bool skip_missing);

Saved read_saved(const std::string& path, const LoadOptions& options);

}  // namespace eigencluster::cli
