#pragma once

#include <string_view>

namespace eigencluster::cli {

/// page.html with its style and script in place. CMake generates the definition.
std::string_view report_page();

}  // namespace eigencluster::cli
