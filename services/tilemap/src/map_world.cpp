#include "map_world.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft::tiled {
namespace {

/// The drawing layer of a map's background, below anything that a game is likely to draw.
constexpr std::int32_t kBackgroundLayer = -1'000'000;

/// The class of a map or a layer often serves only the editor, so it counts only if its model is made for the job.
EntityWriter startPart(MapConversion& conversion, const std::string& className, std::string_view builtIn, Guid id,
                       const std::string& name, const Location& where) {
    EntityWriter classed(conversion, conversion.modelFor(className, builtIn, where, false), id, name, where.line);
    if (classed.isA(builtIn)) {
        return classed;
    }
    conversion.tools.diagnostics.warning(
        where, fmt::format("the model {} is no {}, so it is not used here", className, builtIn),
        fmt::format(R"(add <mixin name="{}"/> to it)", builtIn));
    return {conversion, conversion.modelFor("", builtIn, where, false), id, name, where.line};
}

Guid addMapEntity(MapConversion& conversion) {
    const MapFile& map = conversion.map;
    EntityWriter entity = startPart(conversion, map.className, "TileMap", entityIdOf("map", 0), "TileMap", map.where);
    entity.addDefaultsOf(map.className);
    entity.addCustom(map.properties);
    entity.setIfDeclared("Map", AssetId{conversion.urn});
    entity.setIfDeclared("Layer", kBackgroundLayer);
    if (map.background) {
        entity.setIfDeclared("Background", *map.background);
    }
    entity.finish();
    return entity.id();
}

Guid addLayerEntity(MapConversion& conversion, const Layer& layer, int drawingLayer, Guid map) {
    const Guid id = entityIdOf("layer", layer.id);
    const bool holdsObjects = layer.kind == LayerKind::Objects;
    const char* builtIn = layer.kind == LayerKind::Tiles ? "TileLayer" : "ImageLayer";
    EntityWriter entity = holdsObjects ? startPart(conversion, "", "ParallaxLayer", id, "", layer.where)
                                       : startPart(conversion, layer.className, builtIn, id, layer.name, layer.where);
    if (!holdsObjects) {
        entity.addDefaultsOf(layer.className);
        entity.addCustom(layer.appearance.groupProperties, true);
        entity.addCustom(layer.properties);
        entity.addAppearance(layer.appearance, drawingLayer);
        entity.setIfDeclared("Position", Vec3(toYUp(layer.appearance.offset), 0));
        entity.setIfDeclared("Map", AssetId{conversion.urn});
        entity.setIfDeclared("LayerId", layer.id);
        entity.setParent(map);
    }
    entity.setIfDeclared("Parallax", layer.appearance.parallax);
    entity.setIfDeclared("ParallaxOrigin", toYUp(conversion.map.parallaxOrigin));
    entity.finish();
    return id;
}

} // namespace

Diagnostic ruleMapFault(const MapFile& map) {
    return {Severity::Error, map.where, "this map holds rules for Tiled's Automapping, which Weft does not run",
            "apply them to a level in Tiled, and load that"};
}

std::optional<WorldBlock> convertMap(const AssetInfo& asset, const WorldConversion& tools) {
    const Asset<MapFile> map = tools.assets.load<MapFile>(asset);
    if (map && map->isRuleMap) {
        if (!tools.isCheck) {
            tools.diagnostics.report(ruleMapFault(*map));
        }
        return std::nullopt;
    }
    const std::optional<std::string> urn = uniqueUrnOf(asset, tools.assets.web());
    if (!urn) {
        tools.diagnostics.error({asset.file()}, "another map has this name, so no URN means only this one",
                                "rename one, or give them ids with `weft assets scan`");
    }
    if (!map || !urn) {
        return std::nullopt;
    }
    MapConversion conversion(*map, tools);
    conversion.urn = *urn;
    const Guid mapId = addMapEntity(conversion);
    // What a game spawns is on layer 0, which should be where the map's own objects are.
    const auto firstObjects = std::ranges::find(map->layers, LayerKind::Objects, &Layer::kind);
    const auto drawingLayerOf = [&](const Layer& layer) {
        return static_cast<int>(&layer - std::to_address(firstObjects));
    };
    // Objects are older than layers, so that `World::find` prefers them where the two share a name.
    for (const Layer& layer : map->layers) {
        if (layer.kind == LayerKind::Objects) {
            const bool scrolls = layer.appearance.parallax != Vec2(1);
            addObjects(conversion, layer, drawingLayerOf(layer),
                       scrolls ? addLayerEntity(conversion, layer, 0, {}) : Guid());
        }
    }
    for (const Layer& layer : map->layers) {
        if (layer.kind != LayerKind::Objects) {
            addLayerEntity(conversion, layer, drawingLayerOf(layer), mapId);
        }
    }
    // A map cannot do without the tilesets of its cells.
    std::set<const TilesetUse*> needed;
    for (const auto& [number, line] : map->numbers) {
        if (const TilesetUse* use = tilesetUseOf(map->tilesets, number); use != nullptr && needed.insert(use).second) {
            static_cast<void>(conversion.files.tileset(*use));
        }
    }
    return std::move(conversion.block);
}

} // namespace weft::tiled
