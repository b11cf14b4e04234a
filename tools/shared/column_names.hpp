#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace eigencluster {

/// The words of a column's name in lower case, so that user_id, userId and "User ID (old)" are alike. What
/// stands in brackets is a unit or a remark.
class NameWords {
public:
    explicit NameWords(std::string_view name) {
        const auto is_lower = [](char c) { return (c >= 'a' && c <= 'z') || (c & 0x80) != 0; };
        const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
        char before = ' ';
        for (const char c : name.substr(0, name.find_first_of("(["))) {
            const bool goes_on = is_lower(c) ? is_lower(before) || is_upper(before) : is_upper(before);
            if (is_lower(c) || is_upper(c))
                (goes_on ? words_.back() : words_.emplace_back()) +=
                    static_cast<char>(c | (is_upper(c) ? 0x20 : 0));
            before = c;
        }
    }

    using Known = std::initializer_list<std::string_view>;

    bool has(Known known) const {
        return std::find_first_of(words_.begin(), words_.end(), known.begin(), known.end()) != words_.end();
    }
    bool ends_in(Known known) const { return !words_.empty() && std::ranges::contains(known, words_.back()); }
    bool is(Known known) const { return words_.size() == 1 && has(known); }

private:
    std::vector<std::string> words_;
};

inline bool names_latitude(std::string_view name) {
    return NameWords(name).has({"lat", "latitude", "latitud"});
}

inline bool names_longitude(std::string_view name) {
    return NameWords(name).has({"lon", "lng", "long", "longitude", "longitud"});
}

}  // namespace eigencluster
