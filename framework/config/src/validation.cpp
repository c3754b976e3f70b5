#include <weft/config/config.hpp>
#include <weft/core/names.hpp>
#include <weft/text/value_rule.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

std::string sectionOf(const std::string& name) {
    return name.substr(0, name.find('.'));
}

/// The last part of a name, in lower case and with the point before it.
std::string lastPartOf(const std::string& name) {
    return '.' + foldCase(name.substr(name.rfind('.') + 1));
}

} // namespace

void Config::checkValue(const ConfigKey& key, const Setting& setting) {
    if (key.isList && setting.text.empty()) {
        return;
    }
    const auto value = parseValue(key.type, setting.text);
    if (!value) {
        throw Error(setting.where, wrongValueMessage(key.name, expectedText(key.type), setting.text));
    }
    if (const ValueRule rule{.range = {key.min, key.max}}; hasRange(key.type) && !rule.allows(*value)) {
        const Diagnostic fault = rule.faultOf(key.name, *value);
        throw Error(setting.where, fault.message, fault.hint);
    }
    if (const std::string expected = key.check != nullptr ? key.check(setting.text) : ""; !expected.empty()) {
        throw Error(setting.where, wrongValueMessage(key.name, expected, setting.text));
    }
}

void Config::validateDeclared(const ConfigKey& key, Diagnostics& diagnostics) const {
    const std::vector<Line> lines = effectiveLines(key.name);
    if (lines.front().isForWindows()) {
        diagnostics.note(lines.front().raw.where, fmt::format("{} is set only for Windows, so that is used", key.name),
                         fmt::format("put it under [{}] to serve every platform", sectionOf(key.name)));
    }
    if (lines.size() > 1 && !key.isList && lines.back().rank != kOverride) {
        diagnostics.warning(
            lines.back().raw.where,
            fmt::format("{} takes one value, and line {} set it already", key.name, lines.front().raw.where.line),
            "the last one is used");
    }
    for (const Setting& value : effective(key.name)) {
        try {
            checkValue(key, value);
        } catch (const Error& error) {
            diagnostics.report(error.diagnostic());
        }
    }
}

// A game may keep settings of its own with no declaration, so a name is suspect only beside declared ones.
bool Config::looksMisspelt(const std::string& name) const {
    return std::ranges::any_of(keys_, [&name](const auto& key) {
        const std::string section = sectionOf(key.second.name);
        return sameName(section, sectionOf(name)) ||
               (key.first.ends_with(lastPartOf(name)) &&
                (name.find('.') == std::string::npos || !nearestNames(sectionOf(name), {section}).empty()));
    });
}

Diagnostic Config::undeclaredWarning(const std::string& name, const Location& where) const {
    std::vector<std::string> declared;
    std::vector<std::string> inOtherSections;
    for (const auto& [folded, key] : keys_) {
        declared.push_back(key.name);
        if (folded.ends_with(lastPartOf(name))) {
            inOtherSections.push_back(key.name);
        }
    }
    const std::vector<std::string> nearest = nearestNames(name, declared);
    return {Severity::Warning, where, fmt::format("nothing declares the setting {}", name),
            didYouMean(nearest.empty() ? inOtherSections : nearest)};
}

void Config::requireSuitable(std::string_view name, std::string_view text) const {
    if (const ConfigKey* key = declaration(name)) {
        checkValue(*key, {std::string(text)});
    } else if (!has(name) && looksMisspelt(std::string(name))) {
        const Diagnostic fault = undeclaredWarning(std::string(name), {});
        throw Error(fault.message, fault.hint.empty() ? "keep the game's own in a section of its own" : fault.hint);
    }
}

void Config::validate(Diagnostics& diagnostics) const {
    diagnostics.reportAll(player_.faults);
    std::set<std::string> usedByMacros;
    const std::vector<std::string> all = names();
    for (const std::string& name : all) {
        try {
            static_cast<void>(expand(name, &usedByMacros));
            if (const ConfigKey* key = declaration(name)) {
                validateDeclared(*key, diagnostics);
            }
        } catch (const Error& error) {
            diagnostics.report(error.diagnostic());
        }
    }
    const auto isOverride = [](const Line& line) { return line.rank == kOverride; };
    for (const std::string& name : all) {
        if (declaration(name) == nullptr && !usedByMacros.contains(foldCase(name)) &&
            (std::ranges::all_of(lines_.at(foldCase(name)), isOverride) || looksMisspelt(name))) {
            const Line line = effectiveLines(name).front();
            diagnostics.report(undeclaredWarning(line.name, line.raw.where));
        }
    }
}

} // namespace weft
