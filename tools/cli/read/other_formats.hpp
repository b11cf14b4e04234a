#pragma once

#include <string_view>

namespace eigencluster::cli {

/// Names the binary format that starts with these bytes, and how to convert it. Does nothing if it knows
/// none.
void refuse_binary_format(std::string_view start);

/// The same for decoded text that is no table, or no text at all.
void refuse_other_text(std::string_view text);

}  // namespace eigencluster::cli
