#pragma once

#include <cstddef>
#include <sstream>
#include <stdexcept>

namespace eigencluster {

/// The data or an option cannot be used. The message names the row, column or option.
struct InvalidInput : std::invalid_argument {
    using std::invalid_argument::invalid_argument;
};

/// An eigen-solve did not reach its tolerance.
struct NumericalFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The progress callback returned false.
struct Cancelled : std::runtime_error {
    Cancelled() : std::runtime_error("cancelled by the progress callback") {}
};

namespace detail {

// NOLINTBEGIN(performance-unnecessary-value-param): by reference, each length of a literal is another type
template <class... Parts>
[[noreturn]] void refuse(Parts... parts) {
    std::ostringstream message;
    (message << ... << parts);
    throw InvalidInput(message.str());
}

/// Throws `InvalidInput` with the parts as its message unless the condition holds.
template <class... Parts>
void require(bool condition, Parts... parts) {
    if (!condition) refuse(parts...);
}
// NOLINTEND(performance-unnecessary-value-param)

/// Stages take plain structs, whose arrays they index by each other's sizes.
inline void require_size(std::ptrdiff_t size, std::ptrdiff_t expected, const char* name) {
    require(size == expected, name, " has ", size, " entries, but needs ", expected);
}

}  // namespace detail
}  // namespace eigencluster
