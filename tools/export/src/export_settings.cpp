#include "export_settings.hpp"

#include "private_files.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/standard/script_engine.hpp>
#include <weft/text/ini.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace weft::detail {
namespace {

IniEntry entryFor(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    const std::string name(trim(assignment.substr(0, equals)));
    const std::size_t dot = name.rfind('.');
    return {name.substr(0, dot), name.substr(dot + 1), std::string(trim(assignment.substr(equals + 1)))};
}

/// Whether a setting only says what to export. It names what is left out, so it is left out itself.
bool isExportSetting(const std::string& name) {
    return sameName(name, "Export.Include") || sameName(name, "Export.Exclude") ||
           sameName(name, "Export.IncludeSettings") || sameName(name, "Export.ExcludeSettings");
}

/// Whether a setting looks like a credential: `Steam.Password = hunter2` does, and `Level.Secrets = 3` does not.
bool seemsCredential(const std::string& name, const std::string& value) {
    const std::optional<PrivateMatch> privateMatch = privateWordIn(name);
    const bool isPlain =
        value.empty() || parse<bool>(value) || parse<std::uint32_t>(value).value_or(1000) < 1000 || looksLikeUrn(value);
    return (privateMatch && privateMatch->reason == LeftOutReason::Key && !isPlain) || holdsPrivateKey(value);
}

/// A line of settings that is in effect, or that the export adds.
struct SettingLine {
    /// The name of the file that it goes to.
    std::string file;
    IniEntry entry;
    /// `Section.Key`, with no platform.
    std::string name;
    Setting setting;
    bool isCarried = false;

    /// Whether one of its macros stands for another line's value.
    [[nodiscard]] bool reads(const SettingLine& other) const {
        const std::string value = foldCase(entry.value);
        const auto hasMacro = [&value](const std::string& macro) {
            return value.find("$(" + foldCase(macro) + ')') != std::string::npos;
        };
        return hasMacro(other.name) || (sameName(stemOf(name), stemOf(other.name)) && hasMacro(other.entry.key));
    }
};

/// The lines of the game's INI files that are in effect: not those that are overridden, or are for another platform.
std::vector<SettingLine> linesInEffect(Game& game) {
    std::map<std::pair<std::string, int>, std::pair<std::string, Setting>> byPlace;
    for (const std::string& name : game.config().names()) {
        for (const Setting& setting : game.config().effective(name)) {
            byPlace.try_emplace({setting.where.file, setting.where.line}, name, setting);
        }
    }
    std::vector<SettingLine> lines;
    for (const std::string& name : {std::string("ConfigCommon.ini"), std::string(Game::kConfigFile)}) {
        const std::string file = locatePath(name, game.folder());
        const std::string bytes = isFile(file) ? readFile(file, kMaxIniBytes) : "";
        for (const IniEntry& entry : parseIni({bytes, file}, game.diagnostics())) {
            if (const auto found = byPlace.find({file, entry.line}); found != byPlace.end()) {
                lines.push_back({name, entry, found->second.first, found->second.second});
            }
        }
    }
    return lines;
}

bool isListedIn(const Config& config, std::string_view key, const std::string& name) {
    return std::ranges::any_of(config.list(key), [&name](const Setting& listed) {
        return foldCase(name + '.').starts_with(foldCase(listed.text + '.'));
    });
}

bool isExcludedSetting(const Config& config, const std::string& name) {
    return isExportSetting(name) || isListedIn(config, "Export.ExcludeSettings", name);
}

/// Whether a plugin declares a setting, or a carried script names it.
bool isReadByCode(Game& game, const AssetWeb& carried, const std::string& name) {
    const auto isIt = [&name](const std::string& key) { return sameName(key, name); };
    return std::ranges::any_of(game.registry().names<ConfigKey>(), isIt) ||
           std::ranges::any_of(carried.resolve(Urn{{std::string(kScriptTag)}}), [&name](const AssetInfo* script) {
               return !script->isAbsent() && foldCase(script->read()).find(foldCase(name)) != std::string::npos;
           });
}

/// Also carries each line that a macro in a carried line refers to, since a game with an unknown macro does not start.
void followMacros(std::vector<SettingLine>& lines, const Config& config) {
    for (bool hasGrown = true; std::exchange(hasGrown, false);) {
        for (SettingLine& line : lines) {
            const auto needsIt = [&line](const SettingLine& other) { return other.isCarried && other.reads(line); };
            if (line.isCarried || std::ranges::none_of(lines, needsIt)) {
                continue;
            }
            if (isExcludedSetting(config, line.name)) {
                throw Error(line.setting.where, fmt::format("a macro needs {}, which is held back", line.name),
                            "list the setting that has the macro under [Export] ExcludeSettings too");
            }
            line.isCarried = hasGrown = true;
        }
    }
}

/// Warns of a setting that holds the path of a file in the game's folder. Only assets are exported, so that path will
/// not exist.
void warnOfLeftFile(Game& game, const SettingLine& line) {
    const Setting& setting = line.setting;
    const bool looksLikePath = setting.text.find_first_of("/\\.") != std::string::npos;
    if (looksLikePath && setting.path().starts_with(game.folder() + '/') &&
        (isFile(setting.path()) || isFolder(setting.path()))) {
        game.diagnostics().warning(setting.where, fmt::format("{} is not exported at this path", line.entry.value),
                                   "make it an asset and name it by URN, or add it to a copy of the export");
    }
}

} // namespace

void addSettings(const ExportFolder& folder, Game& game, const AssetWeb& carried,
                 const std::vector<std::string>& assignments) {
    const Config& config = game.config();
    std::vector<SettingLine> lines = linesInEffect(game);
    for (SettingLine& line : lines) {
        line.isCarried = !isExcludedSetting(config, line.name) &&
                         (!seemsCredential(line.name, line.setting.text) || isReadByCode(game, carried, line.name) ||
                          isListedIn(config, "Export.IncludeSettings", line.name));
    }
    for (const std::string& assignment : assignments) {
        const IniEntry entry = entryFor(assignment);
        const std::string name = entry.section + '.' + entry.key;
        std::erase_if(lines,
                      [&name](const SettingLine& old) { return old.entry.line > 0 && sameName(old.name, name); });
        lines.push_back({std::string(Game::kConfigFile), entry, name, {}, !isExportSetting(name)});
    }
    followMacros(lines, config);

    std::map<std::string, std::vector<IniEntry>> byFile;
    for (const SettingLine& line : lines) {
        if (line.isCarried) {
            warnOfLeftFile(game, line);
            byFile[line.file].push_back(line.entry);
        } else if (!isExcludedSetting(config, line.name)) {
            game.diagnostics().note(line.setting.where, fmt::format("left out as a key or a credential: {}", line.name),
                                    fmt::format("to carry it, write IncludeSettings = {} under [Export]", line.name));
        }
    }
    for (auto& [file, entries] : byFile) {
        std::ranges::stable_sort(entries, {}, [](const IniEntry& entry) { return foldCase(entry.section); });
        folder.write(file, formatIni(entries));
    }
}

} // namespace weft::detail
