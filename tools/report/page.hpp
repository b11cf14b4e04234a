#pragma once

#include <string_view>

namespace eigencluster::report {

/// page/page.html with its style and script in place. CMake generates the definition.
std::string_view page();

}  // namespace eigencluster::report
