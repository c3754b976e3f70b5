#include <weft/world/world_format.hpp>

#include <algorithm>

namespace weft {

std::vector<std::string> worldTags(const Registry& registry, const AssetLibrary& assets) {
    std::vector<std::string> tags = assets.tagsOfKind(WorldBlock::kAssetKind);
    for (const std::string& kind : registry.names<WorldFormat>()) {
        std::ranges::copy(assets.tagsOfKind(kind), std::back_inserter(tags));
    }
    return tags;
}

const WorldFormat* worldFormatOf(const AssetInfo& asset, const Registry& registry, const AssetLibrary& assets) {
    // A folder's name can be a tag too, and must not pass for the type.
    // Tags from its content take the place of its extension's, and stay while a save has damaged it.
    const std::span<const std::string> types = asset.tags.first(assets.web().tagsFor(asset.file()).size());
    for (const std::string& kind : registry.names<WorldFormat>()) {
        if (std::ranges::find_first_of(types, assets.tagsOfKind(kind)) != types.end()) {
            return registry.find<WorldFormat>(kind);
        }
    }
    return nullptr;
}

bool isPartOfWorlds(const std::string& kind, const Registry& registry) {
    return kind == ModelFile::kAssetKind || kind == WorldBlock::kAssetKind ||
           std::ranges::any_of(registry.names<WorldFormat>(), [&](const std::string& name) {
               return name == kind || std::ranges::count(registry.find<WorldFormat>(name)->parts, kind) > 0;
           });
}

} // namespace weft
