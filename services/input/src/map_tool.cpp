#include "layout_conflicts.hpp"

#include <weft/core/files.hpp>
#include <weft/core/folder_lock.hpp>
#include <weft/core/names.hpp>
#include <weft/core/replacing.hpp>
#include <weft/input/action_map_editor.hpp>
#include <weft/input/map_tool.hpp>
#include <weft/input/messages.hpp>
#include <weft/text/xml.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

namespace weft::detail {
namespace {

bool isMapPath(const std::string& text) {
    return !looksLikeUrn(text) && (text.find('/') != std::string::npos || sameName(extensionOf(text), "actionmap"));
}

/// A map's root may have any name, so a world or a model would load as a map with no events.
bool isActionMapFile(const std::string& file) {
    const std::string bytes = readFile(file);
    Diagnostics ignored;
    const std::optional<XmlElement> root = parseXml({bytes, file}, ignored);
    return sameName(extensionOf(realPath(file)), "actionmap") || (root && sameName(root->name, "ActionMap")) ||
           !ActionMap::load({bytes, file}, ignored).value_or(ActionMap()).events.empty();
}

std::string editableBytes(const std::string& file) {
    if (!isFile(file)) {
        throw Error({file}, "there is no such file to edit", "a map in a pack cannot be edited");
    }
    requireReplaceable(file, {"action map", isActionMapFile});
    return readFile(file);
}

} // namespace

std::string MapTool::newFileFor(const std::string& map, const std::string& urn) const {
    const std::vector<std::string> tags = assets_.tagsOfKind(ActionMap::kAssetKind);
    const std::vector<std::string> ownTags = assets_.web().tagsFor("new.actionmap");
    std::vector<std::string> names = Urn::parse(urn).value_or(Urn()).specifiers;
    std::erase_if(names, [&](const std::string& each) { return std::ranges::count(ownTags, foldCase(each)) > 0; });
    if (names.size() != 1 || names.front().starts_with('.') ||
        names.front().find_first_of("/\\") != std::string::npos) {
        throw Error(fmt::format("no action map matches {}, and that cannot name a new one", map),
                    "give a name such as Menu");
    }
    const std::vector<AssetRoot>& roots = assets_.web().settings().roots;
    const auto root = std::ranges::find_if(roots, [](const AssetRoot& each) { return isFolder(each.folder); });
    if (root == roots.end()) {
        throw Error(fmt::format("there is no folder for the new map {}", map), "add one to [AssetWeb] Path");
    }
    std::vector<std::string> known;
    for (const AssetInfo& asset : assets_.web().assets()) {
        if (std::ranges::find_first_of(asset.tags, tags) != asset.tags.end()) {
            known.push_back(asset.name);
        }
    }
    if (const std::string hint = didYouMean(nearestNames(names.front(), known)); !hint.empty()) {
        diagnostics_.note({}, fmt::format("{} is a new map", names.front()), hint);
    }
    return absolutePath(names.front() + ".actionmap", root->folder);
}

std::string MapTool::fileOf(const std::string& map, bool mayBeNew) const {
    const std::string& gameFolder = assets_.web().settings().gameFolder;
    if (isMapPath(map)) {
        return isFile(map) ? absolutePath(map) : absolutePath(map, gameFolder);
    }
    const std::string urn = looksLikeUrn(map) ? map : Urn{{map}}.text();
    const std::vector<std::string> tags = assets_.tagsOfKind(ActionMap::kAssetKind);
    Diagnostics faults;
    if (mayBeNew && assets_.web().resolveSome(urn, {}, faults, tags).empty()) {
        return newFileFor(map, urn);
    }
    if (const AssetInfo* asset = assets_.web().resolveOne(urn, {}, faults, tags)) {
        return asset->file();
    }
    throw Error(faults.all().back());
}

std::vector<ListedMap> MapTool::load(const std::vector<std::string>& maps) {
    const std::vector<std::string> tags = assets_.tagsOfKind(ActionMap::kAssetKind);
    std::vector<std::string> files;
    std::ranges::transform(maps, std::back_inserter(files), [this](const auto& map) { return fileOf(map, false); });
    for (const AssetInfo& asset : assets_.web().assets()) {
        if (maps.empty() && std::ranges::find_first_of(asset.tags, tags) != asset.tags.end()) {
            files.push_back(asset.file());
        }
    }
    std::set<std::string> configured;
    for (const Setting& urn : config_.list("Input.Maps")) {
        if (const AssetInfo* asset = assets_.web().find(urn.text, tags)) {
            configured.insert(asset->file());
        }
    }
    std::vector<ListedMap> listed;
    for (const std::string& file : files) {
        if (std::optional<ActionMap> map = ActionMap::load({readAssetFile(file), file}, diagnostics_)) {
            listed.push_back({stemOf(file), std::move(*map), configured.contains(file)});
        }
    }
    return listed;
}

std::string MapTool::bind(const std::string& map, const std::string& event, const std::string& controls) {
    Binding binding = Binding::parse(controls);
    // A direction is of little use unless it keeps coming, and ends.
    for (const ActionPhase phase : {ActionPhase::Hold, ActionPhase::Deactivate}) {
        binding.flags |= binding.kind != Binding::Kind::Action ? static_cast<unsigned>(phase) : 0;
    }
    const std::string file = fileOf(map, true);
    const bool isInPack = std::ranges::any_of(assets_.web().settings().roots, [&file](const AssetRoot& root) {
        return isFile(root.folder) && file.starts_with(root.folder + '/');
    });
    // A folder must be there to be locked. If it cannot be made, the write says so.
    if (!isInPack && sameName(extensionOf(file), "actionmap")) {
        std::ignore = platform::makeFolders(folderOf(file));
    }
    const FolderLock lock(folderOf(realPath(file)));
    const bool isNew = isFile(file) ? readFile(file).empty() : !isInPack;
    if (isNew && !isFile(file) && !sameName(extensionOf(file), "actionmap")) {
        throw Error({file}, "there is no such file, and a new map's name must end in .actionmap");
    }
    const std::string before = isNew ? emptyActionMap() : editableBytes(file);
    const std::string after = withBinding({before, file}, event, binding);
    const std::string place = Location{file}.text();
    if (after == before) {
        return fmt::format("{}: {} is bound to {} already", place, event, binding.text());
    }
    writeFile(file, after);

    Diagnostics repeated;
    const ActionMap old = ActionMap::load({before, file}, repeated).value();
    for (std::size_t part = 0; part < binding.controls.size(); ++part) {
        for (const LayoutConflict& conflict : findConflictsInAnyLayout(old, binding, part)) {
            if (!sameName(conflict.slot.event, trim(event))) {
                diagnostics_.warning({file},
                                     fmt::format("{} conflicts with {}{}, which it fires too",
                                                 binding.chord(part).text(), conflict.slot.event, conflict.suffix()),
                                     conflict.layout.empty() ? "weft input unbind removes a binding"
                                                             : std::string(kLayoutConflictHint));
            }
        }
    }
    const bool isNewEvent =
        std::ranges::none_of(old.events, [&](auto& each) { return sameName(each.name, trim(event)); });
    return fmt::format("{}: {}bound {}{} to {}", place, isNew ? "made the map and " : "",
                       isNewEvent ? "the new event " : "", event, binding.text());
}

std::string MapTool::unbind(const std::string& map, const std::string& event, const std::string& controls) {
    const std::optional<Binding> binding = controls.empty() ? std::nullopt : std::optional(Binding::parse(controls));
    const std::string file = fileOf(map, false);
    const FolderLock lock(folderOf(realPath(file)));
    writeFile(file, withoutBinding({editableBytes(file), file}, event, binding));
    return fmt::format("{}: unbound {} from {}", Location{file}.text(), event,
                       binding ? binding->text() : "every control");
}

} // namespace weft::detail
