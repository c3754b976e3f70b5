#include "running_maps.hpp"

#include <weft/core/names.hpp>
#include <weft/tilemap/tilemaps.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace weft {
namespace {

/// The first tile whose info fits. Otherwise none, and `names` holds what `nameOf` gives for each.
template <class Fits>
Tile firstTileThat(const tiled::LoadedMap& map, const Fits& fits, std::string TileInfo::* nameOf,
                   std::vector<std::string>& names) {
    std::set<std::string> seen;
    for (std::uint32_t number = 0; number < map.kinds.size(); ++number) {
        if (const tiled::TileKind* kind = map.kinds[number]; kind != nullptr && fits(kind->info)) {
            return {number};
        } else if (kind != nullptr && !(kind->info.*nameOf).empty()) {
            seen.insert(kind->info.*nameOf);
        }
    }
    names.assign(seen.begin(), seen.end());
    return {};
}

} // namespace

const Value* TileInfo::find(std::string_view name) const {
    const auto found = std::ranges::find(properties, name, &NamedValue::name);
    return found != properties.end() ? &found->value : nullptr;
}

Tilemaps::Tilemaps(Context& context, World& world, Assets& assets, Cameras& cameras, Graphics& graphics,
                   Collision& collision)
    : world_(world),
      maps_(std::make_unique<detail::RunningMaps>(context, world, assets, cameras, graphics, collision)) {}

Tilemaps::~Tilemaps() = default;

Entity Tilemaps::map() const {
    const std::vector<Entity> all = maps_->liveEntities(maps_->maps);
    return all.empty() ? Entity() : all.back();
}

std::vector<Entity> Tilemaps::layers() const {
    return maps_->liveEntities(maps_->tileLayers);
}

Entity Tilemaps::layer(std::string_view name) const {
    const std::vector<Entity> all = layers();
    std::vector<std::string> names;
    for (const Entity each : all | std::views::reverse) {
        if (names.emplace_back(world_.nameOf(each)) == name) {
            return each;
        }
    }
    throw Error(fmt::format("no loaded map has a tile layer {}", name), suggest(name, names));
}

CellBox Tilemaps::cellsOf(Entity layer) const {
    return maps_->layerOf(layer).cells();
}

Tile Tilemaps::tileAt(Entity layer, Cell cell) const {
    return Tile::ofBits(maps_->layerOf(layer).tiles().at(cell));
}

void Tilemaps::setTile(Entity layer, Cell cell, Tile tile) {
    maps_->setTile(layer, cell, tile);
}

const TileInfo* Tilemaps::infoOf(Entity layer, Tile tile) const {
    const tiled::TileKind* kind = maps_->layerOf(layer).map().kindOf(tile.number);
    return kind != nullptr ? &kind->info : nullptr;
}

Tile Tilemaps::tileOfClass(Entity layer, std::string_view className) const {
    std::vector<std::string> names;
    const auto fits = [&](const TileInfo& info) { return sameName(info.className, className); };
    if (const Tile tile = firstTileThat(maps_->layerOf(layer).map(), fits, &TileInfo::className, names)) {
        return tile;
    }
    throw Error(fmt::format("none of the map's tiles has the class {}", className), suggest(className, names));
}

Tile Tilemaps::tileIn(Entity layer, std::string_view tileset, std::uint32_t id) const {
    std::vector<std::string> names;
    const auto fits = [&](const TileInfo& info) { return info.id == id && sameName(info.tileset, tileset); };
    if (const Tile tile = firstTileThat(maps_->layerOf(layer).map(), fits, &TileInfo::tileset, names)) {
        return tile;
    }
    throw Error(fmt::format("the map has no tileset {} with a tile {}", tileset, id),
                "its tilesets are: " + join(names));
}

Cell Tilemaps::cellAt(Entity layer, Vec2 point) const {
    const tiled::MapGeometry& geometry = maps_->layerOf(layer).map().file.geometry;
    return geometry.cellAt(tiled::toYDown(world_.placement(layer).toLocal(Vec3(point, 0))));
}

Vec2 Tilemaps::centerOf(Entity layer, Cell cell) const {
    const tiled::MapGeometry& geometry = maps_->layerOf(layer).map().file.geometry;
    return Affine::of(world_.placement(layer)).apply(tiled::toYUp(geometry.centerOf(cell)));
}

std::vector<Vec2> Tilemaps::cornersOf(Entity layer, Cell cell) const {
    tiled::Outline outline;
    std::ranges::transform(maps_->layerOf(layer).map().file.geometry.outlineOf(cell),
                           std::back_inserter(outline.points), tiled::toYUp);
    return outline.mapped(Affine::of(world_.placement(layer))).points;
}

Box Tilemaps::boundsOf(Entity mapOrLayer) const {
    return maps_->boundsOf(mapOrLayer);
}

std::vector<Vec2> Tilemaps::pointsOf(Entity polyline) const {
    return tiled::outlineFrom(world_.property<Assoc<Vec3>>("Points").get(polyline), false)
        .mapped(Affine::of(world_.placement(polyline)))
        .points;
}

} // namespace weft
