#pragma once

#include <string>

#include "message.hpp"
#include "read/dataset.hpp"

namespace eigencluster::cli {

/// The flag for a field of the library.
std::string flag_of(std::string field);

/// Rewrites a message of the library, which names fields and counts rows from 0, with flags and the
/// file's own lines and columns. `file` is null for a message about options alone.
std::string explain(const std::string& message, const Dataset* file);

template <class Call>
auto explained(const Dataset* file, const Call& call) {
    try {
        return call();
    } catch (const InvalidInput& error) {
        throw InvalidInput(explain(error.what(), file));
    }
}

}  // namespace eigencluster::cli
