#include "map_world.hpp"
#include "running_maps.hpp"

#include <weft/graphics/picture_format.hpp>
#include <weft/tilemap/tilemaps.hpp>

#include <fmt/core.h>
#include <kTilemapModels.inc>

#include <algorithm>

namespace weft {
namespace {

using tiled::MapFile;
using tiled::Template;
using tiled::Tileset;

void checkMapFile(const MapFile& map, Checker& checker) {
    tiled::LinkedFiles files(checker.assets, checker.diagnostics);
    static_cast<void>(tiled::LoadedMap(map, files));
}

void checkTilesetFile(const Tileset& tileset, Checker& checker) {
    tiled::LinkedFiles files(checker.assets, checker.diagnostics);
    static_cast<void>(tiled::CutTileset(tileset, files));
}

/// For one that is written by hand, in a world or a model.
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
    registry.add(WorldFormat{std::string(MapFile::kAssetKind),
                             {std::string(Tileset::kAssetKind), std::string(Template::kAssetKind)},
                             tiled::convertMap});
    registry.add(PictureFormat{MapFile::kTag, tiled::loadMapPicture});
    registry.add(PictureFormat{Tileset::kTag, tiled::loadTilesetPicture});
    registry.add(AssetCheck::of(checkMapFile));
    registry.add(AssetCheck::of(checkTilesetFile));
    registry.add(EntityCheck{"MapLayer", checkMapLayer});
    registry.add(EntityCheck{"SolidOutline", tiled::checkSolidOutline});
    addModels(registry, kTilemapModels);
    registry.addService<Tilemaps, World, Assets, Cameras, Graphics, Collision>();
}

} // namespace weft
