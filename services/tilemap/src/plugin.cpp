#include "map_world.hpp"
#include "running_maps.hpp"

#include <weft/collision/group_rule.hpp>
#include <weft/core/names.hpp>
#include <weft/graphics/picture_format.hpp>
#include <weft/tilemap/tilemaps.hpp>
#include <weft/world/unused_faults.hpp>

#include <fmt/core.h>
#include <kTilemapModels.inc>

#include <algorithm>

namespace weft {
namespace {

using tiled::MapFile;
using tiled::Project;
using tiled::Template;
using tiled::Tileset;

/// Errors are reported at once. A warning waits, since another map may use the tile that this one does not.
Diagnostics faultsOfTiles(Checker& checker) {
    return Diagnostics([&checker](const Diagnostic& fault) {
        fault.severity == Severity::Error ? checker.diagnostics.report(fault) : checker.memo<UnusedFaults>().add(fault);
    });
}

/// `[Navigation] Cost` may name a class of tiles.
void noteTileClasses(const Tileset& tileset, Checker& checker) {
    for (const auto& [id, tile] : tileset.tiles) {
        if (!tile.className.empty()) {
            checker.memo<detail::GroundGroups>().names.insert(tile.className);
        }
    }
}

void checkMapFile(const MapFile& map, Checker& checker) {
    for (const tiled::TilesetUse& use : map.tilesets) {
        if (use.embedded) {
            noteTileClasses(*use.embedded, checker);
        }
    }
    Diagnostics faults = faultsOfTiles(checker);
    tiled::LinkedFiles files(checker.assets, faults, true);
    if (!map.isRuleMap) {
        static_cast<void>(tiled::LoadedMap(map, files));
        return;
    }
    for (const Setting& setting : checker.config.effective("Game.InitialWorld")) {
        const AssetInfo* first =
            checker.assets.web().find(trim(setting.text), worldTags(checker.registry, checker.assets));
        if (first != nullptr && first->file() == map.where.file) {
            checker.diagnostics.report(tiled::ruleMapFault(map));
        }
    }
}

void checkTilesetFile(const Tileset& tileset, Checker& checker) {
    noteTileClasses(tileset, checker);
    Diagnostics faults = faultsOfTiles(checker);
    tiled::LinkedFiles files(checker.assets, faults, true);
    tiled::LoadedTileset(tileset, files).report(false, {}, faults);
}

void checkTemplateFile(const Template& file, Checker& checker) {
    Diagnostics faults = faultsOfTiles(checker);
    Diagnostics warnings = tiled::asWarnings(faults);
    for (const tiled::TilesetUse& use : file.tilesets) {
        static_cast<void>(tiled::LinkedFiles(checker.assets, warnings).tileset(use));
    }
}

/// No file names a project, and yet the maps use it.
std::vector<std::string> finishTiledChecks(Checker& checker) {
    checker.memo<UnusedFaults>().report(checker.diagnostics);
    std::vector<std::string> used;
    std::ranges::transform(checker.assets.web().resolve({{Project::kTag}}), std::back_inserter(used), &AssetInfo::file);
    return used;
}

/// Checks a MapLayer that is written by hand, in a world or a model.
void checkMapLayer(const EntityPlan& plan, Checker& checker) {
    if (!plan.id) {
        return;
    }
    const auto id = plan.get<std::uint32_t>("LayerId");
    const std::string urn = plan.get<AssetId>("Map").urn;
    const auto map = urn.empty() ? Asset<MapFile>() : checker.assets.load<MapFile>(urn, plan.origin("Map"));
    if (urn.empty() || (map && std::ranges::count(map->layers, id, &tiled::Layer::id) == 0)) {
        checker.diagnostics.error(plan.origin("LayerId"), fmt::format("the Map has no layer with the id {}", id));
    }
}

bool isLevel(const AssetInfo& asset, AssetLibrary& assets) {
    const Asset<MapFile> map = assets.load<MapFile>(asset);
    return !map || !map->isRuleMap;
}

template <class File>
void addTiledType(Registry& registry) {
    registry.add(AssetType::of(File::kTag, File::load));
    registry.add(PathList::of<File>());
}

} // namespace

void registerTilemap(Registry& registry) {
    addTiledType<MapFile>(registry);
    addTiledType<Tileset>(registry);
    addTiledType<Template>(registry);
    addTiledType<Project>(registry);
    registry.add(WorldFormat{
        std::string(MapFile::kAssetKind),
        {std::string(Tileset::kAssetKind), std::string(Template::kAssetKind), std::string(Project::kAssetKind)},
        tiled::convertMap,
        isLevel});
    registry.add(PictureFormat{MapFile::kTag, tiled::loadMapPicture});
    registry.add(PictureFormat{Tileset::kTag, tiled::loadTilesetPicture});
    registry.add(AssetCheck::of(checkMapFile));
    registry.add(AssetCheck::of(checkTilesetFile));
    registry.add(AssetCheck::of(checkTemplateFile));
    registry.add(GameCheck{"UnusedTiles", finishTiledChecks});
    registry.add(EntityCheck{"MapLayer", checkMapLayer});
    registry.add(EntityCheck{"SolidOutline", tiled::checkSolidOutline});
    addModels(registry, kTilemapModels);
    registry.addService<Tilemaps, World, Assets, Cameras, Graphics, Collision>();
}

} // namespace weft
