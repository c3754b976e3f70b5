#include "packed_taggers.hpp"

#include <weft/core/names.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

/// `paths` are those of the pack, in lower case.
bool isNeededInPack(const IniEntry& entry, const std::vector<std::string>& paths) {
    const bool isIgnoreRule = sameName(entry.section, "PathTagger.Ignore");
    if (!isIgnoreRule && !sameName(entry.section, "PathTagger.Tags")) {
        return true;
    }
    const std::string rule = isIgnoreRule ? entry.key + entry.value : entry.key;
    const std::string pattern = rule.substr(isIgnoreRule && rule.starts_with('!') ? 1 : 0);
    // One for an extension names no file, and serves the mods that are laid over the pack.
    if (pattern.starts_with("*.")) {
        return true;
    }
    const Glob glob(pattern);
    return std::ranges::any_of(paths, [&glob](const std::string& path) { return glob.covers(path); });
}

} // namespace

std::map<std::string, std::string> packedTaggers(const Taggers& taggers, const std::vector<AssetInfo>& assets) {
    std::vector<std::string> paths;
    for (const AssetInfo& asset : assets) {
        paths.push_back(foldCase(asset.path));
        if (!asset.variants().empty()) {
            paths.push_back(foldCase(taggers.path().splitVariants(asset.path).plainPath));
        }
    }
    std::map<std::string, std::string> files;
    for (const auto& [path, text] : taggers.packedFiles()) {
        Diagnostics reportedByTheScan;
        std::vector<IniEntry> entries = parseIni({text, path}, reportedByTheScan);
        std::erase_if(entries, [&paths](const IniEntry& entry) { return !isNeededInPack(entry, paths); });
        files[path] = formatIni(entries);
    }
    return files;
}

} // namespace weft::detail
