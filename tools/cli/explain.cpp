#include "explain.hpp"

#include <algorithm>
#include <regex>

#include "read/lines.hpp"

namespace eigencluster::cli {
std::string flag_of(std::string field) {
    if (field.starts_with("--")) return field;
    if (field == "neighbor") return "--tuning-neighbor";
    std::ranges::replace(field, '_', '-');
    return "--" + field;
}

std::string explain(const std::string& message, const Dataset* file) {
    // Fields that are also plain words count only as the subject of a sentence.
    const std::regex term(
        R"(\brow (\d+)(?:, column (\d+))?)"
        R"(|--[a-z-]+|\b[a-z]+(?:_[a-z]+)+\b|\b(?:epsilon|alpha|beta|landmarks)\b)"
        R"(|^(?:clusters|neighbors?|dimension|threads|coordinates|power|starts)(?= is| must))");
    std::string result;
    auto rest = message.begin();
    for (std::sregex_iterator match(message.begin(), message.end(), term), end; match != end; ++match) {
        const auto& parts = *match;
        if (parts[1].matched && file == nullptr) continue;
        result.append(rest, parts[0].first);
        rest = parts[0].second;
        std::optional<std::size_t> column;
        if (parts[2].matched) column = std::stoul(parts.str(2));
        result += parts[1].matched ? file->place(std::stoul(parts.str(1)), column) : flag_of(parts.str());
    }
    result.append(rest, message.end());
    return file == nullptr || result.starts_with("--") ? result : file->name + ": " + result;
}

}  // namespace eigencluster::cli
