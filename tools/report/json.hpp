#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace eigencluster::report {

using Json = nlohmann::json;

/// A user's text, no longer than the page shows it.
inline std::string shortened(const std::string& text, std::size_t most = 120) {
    if (text.size() <= most) return text;
    while (most > 0 && (text[most] & 0xC0) == 0x80) --most;  // Never inside a UTF-8 sequence.
    return text.substr(0, most) + "...";
}

}  // namespace eigencluster::report
