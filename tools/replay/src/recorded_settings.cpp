#include "recorded_settings.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// The values to use if `wanted` only picks from `trusted` or turns things off; nothing if it adds a value.
std::optional<std::vector<Setting>> allowedSubset(const ConfigKey& key, const std::vector<Setting>& wanted,
                                                  const std::vector<Setting>& trusted) {
    std::vector<Setting> chosen;
    for (const Setting& value : wanted) {
        const bool isSwitch = key.type == ValueType::Boolean;
        const auto same = std::ranges::find_if(trusted, [&](const Setting& each) {
            return isSwitch ? parse<bool>(each.text) == parse<bool>(value.text)
                            : !each.text.empty() && realPath(each.path()) == realPath(value.path());
        });
        if (isSwitch ? parse<bool>(value.text) == false : value.text.empty()) {
            chosen.push_back(value);
        } else if (same != trusted.end()) {
            chosen.push_back(*same);
        } else {
            return std::nullopt;
        }
    }
    return chosen;
}

Diagnostic refusalOf(const ConfigKey& key, const std::vector<Setting>& wanted, const std::string& path) {
    static constexpr std::size_t kShownLength = 300;
    std::vector<std::string> texts;
    std::vector<std::string> options;
    for (const Setting& value : wanted) {
        texts.push_back(value.text);
        options.push_back("--set " + quoteShell(key.name + '=' + escapeMacros(value.text)));
    }
    return {Severity::Warning,
            {path},
            fmt::format("the recording sets {} to {}, which is not used: a recording cannot widen what runs or where "
                        "it is loaded from",
                        key.name, excerpt(join(texts), kShownLength)),
            "if you trust that, add " + excerpt(join(options, " "), kShownLength)};
}

/// A key's effective values. Nothing if a macro is faulty, which the game reports when it starts.
std::optional<std::vector<Setting>> valuesOf(const Config& config, const ConfigKey& key) {
    try {
        return config.effective(key.name);
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// Pins a key to the recorded values if those are allowed, or else to the trusted ones. Says whether they were allowed.
bool restrictKey(Config& recorded, const Config& trusted, const ConfigKey& key, const std::string& path,
                 std::vector<Diagnostic>& warnings) {
    const std::vector<Setting> allowed =
        valuesOf(trusted, key).value_or(std::vector{Setting{key.isList ? "" : key.fallback}});
    const std::optional<std::vector<Setting>> wanted = valuesOf(recorded, key);
    const std::optional<std::vector<Setting>> chosen = wanted ? allowedSubset(key, *wanted, allowed) : std::nullopt;
    recorded.pin(key.name, chosen.value_or(allowed));
    if (wanted && !chosen) {
        warnings.push_back(refusalOf(key, *wanted, path));
    }
    return chosen.has_value();
}

/// Restricts each key that `recorded` declares and that not anyone may set. Gives those whose values were refused.
std::vector<ConfigKey> restrictKeys(Config& recorded, const Config& trusted, const std::string& path,
                                    std::vector<Diagnostic>& warnings) {
    std::vector<ConfigKey> keys = recorded.declarations();
    std::erase_if(keys, [&](const ConfigKey& key) {
        return key.setBy == SetBy::Anyone || restrictKey(recorded, trusted, key, path, warnings);
    });
    return keys;
}

/// Whether an assignment sets this key, in any letter case and for any platform.
bool setsKey(const std::string& assignment, const ConfigKey& key) {
    Config alone(platform::kNullDevice);
    alone.declare({.name = key.name, .isList = true, .borrowsFromWindows = true});
    alone.addOverride(assignment.substr(0, assignment.find('=')) + "=set");
    return !alone.list(key.name).empty();
}

} // namespace

std::vector<Diagnostic> restrictSettings(Config& recorded, Config trusted, const std::string& path) {
    for (ConfigKey& key : recorded.declarations()) {
        trusted.declare(std::move(key));
    }
    std::vector<Diagnostic> warnings;
    restrictKeys(recorded, trusted, path, warnings);
    return warnings;
}

std::vector<std::string> restrictOverrides(std::vector<std::string> overrides, const Config& trusted,
                                           const std::string& path, Diagnostics& diagnostics) {
    const auto widenedKeys = [&] {
        Config recorded = trusted;
        for (const std::string& assignment : overrides) {
            recorded.addOverride(assignment);
        }
        std::vector<Diagnostic> warnings;
        std::vector<ConfigKey> keys = restrictKeys(recorded, trusted, path, warnings);
        std::ranges::for_each(warnings, [&diagnostics](const Diagnostic& each) { diagnostics.report(each); });
        return keys;
    };
    for (const ConfigKey& key : widenedKeys()) {
        std::erase_if(overrides, [&key](const std::string& each) { return setsKey(each, key); });
    }
    if (!widenedKeys().empty()) {
        std::erase_if(overrides, [](const std::string& each) { return !each.starts_with("Game.Seed="); });
        diagnostics.warning({path}, "the recording's settings choose what is loaded through a macro",
                            "the script's command has only the seed");
    }
    return overrides;
}

} // namespace weft::detail
