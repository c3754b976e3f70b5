#include "loaded_map.hpp"

#include <weft/graphics/picture_format.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace weft::tiled {
namespace {

/// Enters a tileset's tiles from a number on. It takes all later numbers from the tilesets before it.
void addTiles(const LoadedTileset& loaded, std::uint32_t first, std::vector<const TileKind*>& kinds) {
    kinds.resize(first);
    for (const auto& [id, kind] : loaded.tiles) {
        if (first + id <= kMaxTileNumber) {
            kinds.resize(first + id);
            kinds.push_back(&kind);
        }
    }
}

/// For each of a map's tilesets, in order, the ids of the tiles that its cells and objects show.
std::vector<std::set<std::uint32_t>> usedTilesOf(const MapFile& map, const LinkedFiles& files) {
    std::vector<std::set<std::uint32_t>> used(map.tilesets.size());
    const auto note = [&](std::uint32_t number) {
        if (const TilesetUse* use = tilesetUseOf(map.tilesets, number)) {
            used[static_cast<std::size_t>(use - map.tilesets.data())].insert(number - use->firstNumber);
        }
    };
    std::ranges::for_each(map.numbers | std::views::keys, note);
    // Making the entities reports what is wrong with templates.
    Diagnostics ignored;
    LinkedFiles quiet(files, ignored);
    std::set<const Template*> templates;
    for (const Layer& layer : map.layers) {
        for (const Object& object : layer.objects) {
            note(object.tile.number);
            templates.insert(object.tile ? nullptr : quiet.templateOf(object));
        }
    }
    for (const Template* file : templates) {
        const TilesetUse* own = file != nullptr ? tilesetUseOf(file->tilesets, file->object.tile.number) : nullptr;
        const Tileset* tileset = own != nullptr ? quiet.tileset(*own) : nullptr;
        for (std::size_t index = 0; tileset != nullptr && index < used.size(); ++index) {
            if (quiet.tileset(map.tilesets[index]) == tileset) {
                used[index].insert(file->object.tile.number - own->firstNumber);
            }
        }
    }
    return used;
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
    const std::vector<std::set<std::uint32_t>> used = usedTilesOf(file, files);
    Diagnostics warnings = asWarnings(files.diagnostics);
    LinkedFiles lenient(files, warnings);
    // After a fault in a tileset, its tiles are no second fault.
    std::set<const TilesetUse*> faulty;
    for (std::size_t index = 0; index < used.size(); ++index) {
        const TilesetUse& use = file.tilesets[index];
        const bool isUsed = !used[index].empty();
        const std::size_t errorsBefore = files.diagnostics.errorCount();
        const Tileset* tileset = (isUsed ? files : lenient).tileset(use);
        kinds.resize(std::min<std::size_t>(kinds.size(), use.firstNumber));
        if (tileset != nullptr) {
            addTiles(tilesets.emplace_back(*tileset, files), use.firstNumber, kinds);
            tilesets.back().report(isUsed, used[index], files.diagnostics);
        }
        if (files.diagnostics.errorCount() > errorsBefore) {
            faulty.insert(&use);
        }
    }
    for (const auto& [number, line] : file.numbers) {
        if (kindOf(number) == nullptr && !faulty.contains(tilesetUseOf(file.tilesets, number))) {
            files.diagnostics.error({file.where.file, line},
                                    fmt::format("a cell here holds tile {}, which none of the tilesets has", number),
                                    "Tiled shows it as a red cross");
        }
    }
    for (const TileKind* kind : kinds) {
        if (kind != nullptr) {
            const Vec2 size = kind->tileset->fitsCells ? Vec2(file.geometry.cellSize) : kind->size;
            const Vec2 offset = Vec2(kind->tileset->offset) * size / kind->size;
            maxOverhang = std::max<double>(maxOverhang, std::max(size.x, size.y) + glm::length(offset));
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
        const LoadedTileset loaded(*tileset, files);
        loaded.report(true, {}, diagnostics);
        std::vector<const TileKind*> kinds;
        addTiles(loaded, 0, kinds);
        fillPicture(picture, kinds);
    }
}

void loadMapPicture(Picture& picture, AssetLibrary& assets, Diagnostics& /*diagnostics*/) {
    if (const Asset<MapFile> map = assets.load<MapFile>(picture.urn, picture.where)) {
        // The map itself reports them, and knows which tiles it uses.
        Diagnostics errors;
        LinkedFiles files(assets, errors);
        fillPicture(picture, LoadedMap({.tilesets = map->tilesets}, files).kinds);
    }
}

} // namespace weft::tiled
