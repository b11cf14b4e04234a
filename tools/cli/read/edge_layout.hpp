#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "read/layout.hpp"
#include "read/records.hpp"

namespace eigencluster::cli {

/// Finds the delimiter, the titles and the header of an edge list from its first rows. Its columns may all
/// hold text, so the rules for tables of numbers do not serve.
Layout find_edge_layout(std::string_view text, const TextFormat& format);

/// Whether two column names, such as source and target, are those of an edge's ends and of little else.
bool name_ends(std::string_view first, std::string_view second);

/// The two ends as `coordinates`, and the weights if there are any. Adds notes on what it chose unasked.
Selection select_edge_columns(std::vector<Column> columns, const ColumnRequest& request,
                              std::vector<std::string>& notes);

/// SNAP's comments start with #, and KONECT's with %.
inline constexpr std::string_view edge_comments = "#%";

}  // namespace eigencluster::cli
