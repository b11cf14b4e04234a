#include "write/command.hpp"

#include <regex>
#include <set>

namespace eigencluster::cli {
namespace {

std::string shell_word(const std::string& word) {
    if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@") ==
        std::string::npos)
        return word;
    return '\'' + std::regex_replace(word, std::regex("'"), R"('\'')") + '\'';
}

}  // namespace

std::string command_for(const Arguments& arguments, CountRule rule, std::optional<int> count) {
    std::set<std::string> left_out{"FILE",
                                   "--output",
                                   "--also-clusters",
                                   "--memberships",
                                   "--predict",
                                   "--predict-output",
                                   "--predict-memberships",
                                   "--summary",
                                   "--tree",
                                   "--report",
                                   "--save",
                                   "--quiet"};
    // Under another count rule, a fit with --clusters is refused or makes another tree.
    const bool has_rule = rule != CountRule::significance;
    if (count && !has_rule) left_out.insert({"--clusters", "--min-clusters", "--max-clusters"});
    const bool like_flag = arguments.file.size() > 1 && arguments.file[0] == '-';
    std::string command = "eigencluster " + shell_word((like_flag ? "./" : "") + arguments.file);
    for (const auto& [flag, value] : arguments.given) {
        if (!left_out.contains(flag))
            command += ' ' + flag + (value.empty() ? "" : (value[0] == '-' ? '=' : ' ') + shell_word(value));
    }
    if (!count) return command;
    const std::string number = std::to_string(*count);
    return command + (has_rule ? " --also-clusters " + number + " --output clusters-" + number +
                                     ".csv  # its column label_" + number
                               : " --clusters " + number);
}

}  // namespace eigencluster::cli
