#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <eigencluster/detail/finite.hpp>
#include <eigencluster/error.hpp>

namespace eigencluster::cli {

using detail::is_finite;
using detail::is_nan;
using detail::refuse;
using detail::require;

/// The user's text as a message shows it.
inline std::string excerpt(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 40);
    length = std::min(length, text.find('\0'));  // An exception's message would end there.
    // Never cut inside a UTF-8 sequence.
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
    return '"' + std::string(text.substr(0, length)) + (length < text.size() ? "...\"" : "\"");
}

/// For comparing names and keywords; only ASCII letters change.
inline std::string lowercase(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

}  // namespace eigencluster::cli
