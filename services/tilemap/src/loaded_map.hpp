#pragma once

#include "loaded_tileset.hpp"

#include <weft/graphics/picture.hpp>

#include <list>

namespace weft::tiled {

/// A map with its tilesets and images, ready to be drawn. It is a copy, so a reload never changes it.
struct LoadedMap {
    /// Reports what is wrong with its tilesets, images and tile numbers, and makes as much as it can. A fault in a tile
    /// or a tileset that no cell or object uses is a warning.
    LoadedMap(MapFile map, LinkedFiles& files);

    /// The tile with a number, or null.
    [[nodiscard]] const TileKind* kindOf(std::uint32_t number) const {
        return number < kinds.size() ? kinds[number] : nullptr;
    }
    /// The map from the texels of an image to the space of a cell's box, from its lower left corner.
    [[nodiscard]] Affine placeInCell(Tile tile, const TileKind& kind, Vec2 texels) const;

    MapFile file;
    std::list<LoadedTileset> tilesets;
    /// The tiles by their number in the map; null where there is none.
    std::vector<const TileKind*> kinds;
    /// The images of image layers, by layer id.
    std::map<std::uint32_t, Frame> images;
    /// How many pixels a tile can reach beyond the box of its cell.
    double maxOverhang = 0;
};

/// Gives a picture a frame for each tile of a tileset, by id, and a clip for each animated one.
void loadTilesetPicture(Picture& picture, AssetLibrary& assets, Diagnostics& diagnostics);
/// Gives a picture the frames and clips of a map's tiles, by number.
void loadMapPicture(Picture& picture, AssetLibrary& assets, Diagnostics& diagnostics);

} // namespace weft::tiled
