#include <weft/config/config.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

std::vector<double> numbersIn(const Value& value) {
    if (const auto point = convertValue(value, ValueType::Point3)) {
        const Vec3 xyz = std::get<Vec3>(*point);
        return typeOf(value) == ValueType::Point2 ? std::vector<double>{xyz.x, xyz.y}
                                                  : std::vector<double>{xyz.x, xyz.y, xyz.z};
    }
    const auto number = convertValue(value, ValueType::Float64);
    return number ? std::vector{std::get<double>(*number)} : std::vector<double>();
}

std::string describeRange(const ConfigKey& key) {
    const ConfigKey unlimited;
    if (key.max == unlimited.max) {
        return fmt::format("at least {}", key.min);
    }
    if (key.min == unlimited.min) {
        return fmt::format("at most {}", key.max);
    }
    return key.min == key.max ? fmt::format("{}", key.min) : fmt::format("from {} to {}", key.min, key.max);
}

std::string sectionOf(const std::string& name) {
    return name.substr(0, name.find('.'));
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
    for (const double number : numbersIn(*value)) {
        if (number < key.min || number > key.max) {
            throw Error(setting.where, wrongValueMessage(key.name, describeRange(key), setting.text));
        }
    }
    if (const std::string expected = key.check != nullptr ? key.check(setting.text) : ""; !expected.empty()) {
        throw Error(setting.where, wrongValueMessage(key.name, expected, setting.text));
    }
}

void Config::validateDeclared(const ConfigKey& key, Diagnostics& diagnostics) const {
    const std::vector<Line> lines = winners(key.name);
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
void Config::validateUndeclared(const Line& line, Diagnostics& diagnostics) const {
    std::vector<std::string> declared;
    std::vector<std::string> inOtherSections;
    bool isSuspect =
        std::ranges::all_of(lines_.at(foldCase(line.name)), [](const Line& each) { return each.rank == kOverride; });
    const std::string leaf = line.name.substr(line.name.rfind('.') + 1);
    for (const auto& [folded, key] : keys_) {
        declared.push_back(key.name);
        const bool isNearSection = !nearestNames(sectionOf(line.name), {sectionOf(key.name)}).empty();
        const bool isSameLeaf = folded.ends_with('.' + foldCase(leaf));
        if (isSameLeaf) {
            inOtherSections.push_back(key.name);
        }
        isSuspect |= sameName(sectionOf(key.name), sectionOf(line.name));
        isSuspect |= isSameLeaf && (isNearSection || leaf == line.name);
    }
    if (isSuspect) {
        const std::vector<std::string> nearest = nearestNames(line.name, declared);
        diagnostics.warning(line.raw.where, fmt::format("nothing declares the setting {}", line.name),
                            didYouMean(nearest.empty() ? inOtherSections : nearest));
    }
}

void Config::validate(Diagnostics& diagnostics) const {
    for (const Diagnostic& fault : player_.faults) {
        diagnostics.report(fault);
    }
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
    for (const std::string& name : all) {
        if (declaration(name) == nullptr && !usedByMacros.contains(foldCase(name))) {
            validateUndeclared(winners(name).front(), diagnostics);
        }
    }
}

} // namespace weft
