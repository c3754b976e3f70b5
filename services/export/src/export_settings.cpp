#include "export_settings.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/text/ini.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

IniEntry entryFor(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    const std::string name(trim(assignment.substr(0, equals)));
    const std::size_t dot = name.rfind('.');
    return {name.substr(0, dot), name.substr(dot + 1), std::string(trim(assignment.substr(equals + 1)))};
}

/// The name that a line sets on this platform.
std::string nameSetBy(const IniEntry& entry) {
    const std::string section = sameName(extensionOf(entry.section), "Linux")
                                    ? entry.section.substr(0, entry.section.rfind('.'))
                                    : entry.section;
    return foldCase(entry.key.empty() ? section : section + '.' + entry.key);
}

std::string iniText(const std::vector<IniEntry>& entries) {
    std::string text;
    std::string section;
    for (const IniEntry& entry : entries) {
        const std::string alone = withIniEntry({}, entry);
        text += entry.section == section ? alone.substr(alone.find('\n') + 1) : (text.empty() ? "" : "\n") + alone;
        section = entry.section;
    }
    return text;
}

/// Only assets are carried, so a setting that leads to some other file of the game will lead nowhere.
void warnOfLeftFile(Game& game, const IniEntry& entry, const std::string& file) {
    if (entry.value.empty() || !game.config().has(nameSetBy(entry))) {
        return;
    }
    for (const Setting& setting : game.config().list(nameSetBy(entry))) {
        const bool looksLikePath = setting.text.find_first_of("/\\.") != std::string::npos;
        if (setting.where.file == file && setting.where.line == entry.line && looksLikePath &&
            setting.path().starts_with(game.folder() + '/') && (isFile(setting.path()) || isFolder(setting.path()))) {
            game.diagnostics().warning(setting.where, fmt::format("{} is not exported at this path", entry.value),
                                       "make it an asset and name it by URN, or copy it into the export");
        }
    }
}

} // namespace

void addSettings(const ExportFolder& folder, Game& game, const std::vector<std::string>& assignments) {
    std::vector<IniEntry> replacements;
    std::ranges::transform(assignments, std::back_inserter(replacements), entryFor);
    for (const std::string& name : {std::string("ConfigCommon.ini"), std::string(Game::kConfigFile)}) {
        std::vector<IniEntry> entries;
        if (const std::string file = locatePath(name, game.folder()); isFile(file)) {
            entries = parseIni({readFile(file, kMaxIniBytes), file}, game.diagnostics());
            std::erase_if(entries, [&](const IniEntry& entry) {
                return std::ranges::count(replacements, nameSetBy(entry), nameSetBy) > 0;
            });
            std::ranges::for_each(entries, [&](const IniEntry& entry) { warnOfLeftFile(game, entry, file); });
        }
        if (name == Game::kConfigFile) {
            entries.insert(entries.end(), replacements.begin(), replacements.end());
        }
        if (!entries.empty()) {
            std::ranges::stable_sort(entries, {}, [](const IniEntry& entry) { return foldCase(entry.section); });
            folder.write(name, iniText(entries));
        }
    }
}

} // namespace weft::detail
