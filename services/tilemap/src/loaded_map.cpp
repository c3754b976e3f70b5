#include "loaded_map.hpp"

#include <weft/graphics/picture_format.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::tiled {
namespace {

/// Enters a tileset's tiles from a number on. It takes all later numbers from the tilesets before it.
void enterTiles(const CutTileset& cut, std::uint32_t first, std::vector<const TileKind*>& kinds) {
    kinds.resize(first);
    for (const auto& [id, kind] : cut.tiles) {
        if (first + id <= kMaxTileNumber) {
            kinds.resize(first + id);
            kinds.push_back(&kind);
        }
    }
}

void fillPicture(Picture& picture, std::span<const TileKind* const> kinds) {
    picture.frames.assign(kinds.size(), Frame::of(std::make_shared<const Bitmap>(Bitmap::filled(1, 1))));
    for (std::uint32_t number = 0; number < kinds.size(); ++number) {
        const TileKind* kind = kinds[number];
        if (kind == nullptr) {
            continue;
        }
        picture.frames[number] = kind->frame;
        Clip clip;
        std::uint64_t start = 0;
        for (const auto& [end, shown] : kind->animation) {
            const std::uint32_t frame = number - kind->info.id + shown->info.id;
            clip.frames.push_back(frame < kinds.size() ? frame : number);
            clip.seconds.push_back(static_cast<double>(end - std::exchange(start, end)) / 1000);
        }
        if (!clip.frames.empty()) {
            picture.clips[std::to_string(number)] = std::move(clip);
        }
    }
}

} // namespace

LoadedMap::LoadedMap(MapFile map, LinkedFiles& files) : file(std::move(map)) {
    const std::size_t errorsBefore = files.diagnostics.errorCount();
    for (const TilesetUse& use : file.tilesets) {
        if (const Tileset* tileset = files.tileset(use)) {
            enterTiles(tilesets.emplace_back(*tileset, files), use.firstNumber, kinds);
        }
    }
    // After a fault in a tileset, its tiles are no second fault.
    const bool hasItsTiles = files.diagnostics.errorCount() == errorsBefore;
    for (const auto& [number, line] : file.numbers) {
        if (hasItsTiles && kindOf(number) == nullptr) {
            files.diagnostics.error({file.where.file, line},
                                    fmt::format("a cell here holds tile {}, which none of the tilesets has", number),
                                    "Tiled shows it as a red cross");
        }
    }
    for (const TileKind* kind : kinds) {
        if (kind != nullptr) {
            const Vec2 size = kind->tileset->fitsCells ? Vec2(file.geometry.cellSize) : kind->size;
            const Vec2 offset = Vec2(kind->tileset->offset) * size / kind->size;
            reach = std::max<double>(reach, std::max(size.x, size.y) + glm::length(offset));
        }
    }
    for (const Layer& layer : file.layers) {
        if (layer.image) {
            const std::shared_ptr<const Bitmap> bitmap = files.bitmap(*layer.image);
            images[layer.id] = bitmap ? Frame::of(bitmap) : placeholderFrame();
        }
    }
}

Affine LoadedMap::placeInCell(Tile tile, const TileKind& kind, Vec2 texels) const {
    const Vec2 box = kind.tileset->fitsCells ? Vec2(file.geometry.cellSize) : kind.size;
    return TilePose::of(tile, *kind.tileset, kind.size, box, file.geometry.orientation).mapFor(texels);
}

void loadTilesetPicture(Picture& picture, AssetLibrary& assets, Diagnostics& diagnostics) {
    if (const Asset<Tileset> tileset = assets.load<Tileset>(picture.urn, picture.where)) {
        LinkedFiles files(assets, diagnostics);
        const CutTileset cut(*tileset, files);
        std::vector<const TileKind*> kinds;
        enterTiles(cut, 0, kinds);
        fillPicture(picture, kinds);
    }
}

void loadMapPicture(Picture& picture, AssetLibrary& assets, Diagnostics& diagnostics) {
    if (const Asset<MapFile> map = assets.load<MapFile>(picture.urn, picture.where)) {
        LinkedFiles files(assets, diagnostics);
        fillPicture(picture, LoadedMap({.tilesets = map->tilesets}, files).kinds);
    }
}

} // namespace weft::tiled
