#pragma once

#include <algorithm>
#include <limits>
#include <sstream>
#include <string>

#include <CLI/CLI.hpp>

#include "message.hpp"
#include "read/cell.hpp"
#include "shared/method.hpp"

namespace eigencluster::cli {

using tools::Method;
using tools::PolicyChoice;

template <class Value>
using Choices = std::vector<std::pair<std::string, Value>>;

/// Breaks the text into lines that fit beside the flags on 80 columns.
inline std::string wrapped(const std::string& text) {
    constexpr std::size_t width = 50;
    std::istringstream words(text);
    std::string lines;
    std::size_t line_start = 0;
    for (std::string word; words >> word; lines += word) {
        if (lines.empty()) continue;
        const bool fits = lines.size() - line_start + word.size() < width;
        lines += fits ? ' ' : '\n';
        if (!fits) line_start = lines.size();
    }
    return lines;
}

/// Declares flags, so that each takes one statement and all report a bad value in the same way.
class Flags {
public:
    Flags(CLI::App& app, Method& method) : app_(app), method_(method) {}

    void group(const std::string& title) { app_.option_defaults()->group(title); }

    CLI::Option* text(const std::string& flag, const char* placeholder, const std::string& help,
                      const std::function<void(const std::string&)>& store) {
        const auto checked = [=](const std::string& word) {
            require(!word.empty(), flag, " needs a value");
            store(word);
        };
        return app_.add_option_function<std::string>(flag, checked, wrapped(help))->type_name(placeholder);
    }

    CLI::Option* path(const std::string& flag, const char* placeholder, std::string& target,
                      const std::string& help) {
        return text(flag, placeholder, help, [&target](const std::string& word) { target = word; });
    }

    template <class Number>
    static Number number_in(const std::string& flag, const std::string& word) {
        if constexpr (std::is_integral_v<Number>) {
            const auto count = parse_count(word);
            require(count && *count <= std::numeric_limits<int>::max(), flag,
                    " takes a whole number from 0 to 2147483647, not ", excerpt(word));
            return static_cast<Number>(*count);
        } else {
            const auto number = parse_number(word);
            require(number.has_value(), flag, " takes a number, not ", excerpt(word));
            return *number;
        }
    }

    template <class Value, class Store>
    CLI::Option* choice(const std::string& flag, const Choices<Value>& choices, const std::string& help,
                        const Store& store) {
        std::string names;
        for (const auto& one : choices) names += (names.empty() ? "" : ", ") + one.first;
        return text(flag, "NAME", help + ": " + names, [=](const std::string& word) {
            const auto found = std::ranges::find_if(choices, [&](auto& one) { return one.first == word; });
            require(found != choices.end(), flag, " takes one of ", names, "; not ", excerpt(word));
            store(found->second);
        });
    }

    template <class Names>
    void name(const std::string& flag, const Names& names, std::string& target, const std::string& help) {
        Choices<std::string> choices;
        for (const char* one : names) choices.emplace_back(one, one);
        choice(flag, choices, help, [&target](const std::string& word) { target = word; });
    }

    /// Gives a function that records a value for a field of `Options`.
    template <class Field>
    auto editor(const std::string& flag, Field Options::* field) {
        return [&method = method_, flag, field](auto value) { method.edit(flag, field, value); };
    }

    /// `names` are in the order of the enum.
    template <class Enum, class Names>
    CLI::Option* enumeration(const std::string& flag, const Names& names, Enum Options::* field,
                             const std::string& help) {
        Choices<Enum> choices;
        for (const char* one : names) choices.emplace_back(one, static_cast<Enum>(choices.size()));
        return choice(flag, choices, help, editor(flag, field));
    }

    template <class Number, class Field>
    CLI::Option* option(const std::string& flag, const char* placeholder, Field Options::* field,
                        const std::string& help) {
        return text(flag, placeholder, help, [flag, edit = editor(flag, field)](const std::string& word) {
            edit(number_in<Number>(flag, word));
        });
    }

    /// Declares --name and --no-name.
    void toggle(const std::string& flag, const std::string& help, const std::function<void(bool)>& store) {
        const auto negated = "--no-" + flag.substr(2);
        const auto turn_on = [&app = app_, flag, negated, store] {
            require(app.count(negated) == 0, flag, " excludes ", negated);
            store(true);
        };
        app_.add_flag_callback(flag, turn_on, wrapped(help));
        // An empty group keeps it out of the help.
        app_.add_flag_callback(negated, [store] { store(false); })->group("");
    }

    void toggle(const std::string& flag, bool Options::* field, const std::string& help) {
        toggle(flag, help, editor(flag, field));
    }

    template <class Number>
    void parameter(const std::string& flag, PolicyChoice& policy, const std::string& help) {
        text(flag, std::is_integral_v<Number> ? "N" : "X", help, [&policy, flag](const std::string& word) {
            policy.parameters[flag] = number_in<Number>(flag, word);
        });
    }

    void flag(const std::string& flag, bool& target, const std::string& help) {
        app_.add_flag(flag, target, wrapped(help));
    }

private:
    CLI::App& app_;
    Method& method_;
};

/// Shows a flag and its placeholder, without CLI11's lists of what it needs and excludes.
struct PlainFormatter : CLI::Formatter {
    std::string make_option_opts(const CLI::Option* option) const override {
        return option->get_type_size() == 0 ? "" : " " + option->get_type_name();
    }
};

}  // namespace eigencluster::cli
