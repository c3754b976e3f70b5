// Tilesets beside their images: each tile's picture, solids and properties.
#pragma once

#include "linked_files.hpp"
#include "outlines.hpp"

#include <weft/graphics/frame.hpp>

#include <set>

namespace weft::tiled {

/// One tile of a tileset.
struct TileKind {
    TileInfo info;
    const Tileset* tileset = nullptr;
    /// The tile's size in texels, which differs from its frame's where that is a placeholder.
    Vec2 size{0};
    Frame frame;
    /// For an animated tile: each frame, and the millisecond at which it ends.
    std::vector<std::pair<std::uint64_t, const TileKind*>> animation;
    /// Its collision shapes, in texels from the lower left.
    std::vector<Outline> outlines;
    std::optional<float> cost;
    /// The error that keeps the tile from being used, or null.
    std::shared_ptr<const Diagnostic> fault;

    /// The frame that shows at a time.
    [[nodiscard]] const Frame& frameAt(double seconds) const;
};

/// A tile's collision shapes, each with what its template gives it.
[[nodiscard]] std::vector<Object> collisionShapesOf(const TileEntry& entry, LinkedFiles& files);

/// A tileset's tiles. They refer to each other, so it is never copied.
struct LoadedTileset {
    /// Makes as many tiles as it can. It reports warnings and too many texels, and keeps other errors for `report`.
    LoadedTileset(const Tileset& file, LinkedFiles& files);
    LoadedTileset(const LoadedTileset&) = delete;
    LoadedTileset& operator=(const LoadedTileset&) = delete;
    ~LoadedTileset() = default;

    /// Reports the faults of the tiles with these ids as errors, and all others as warnings. Those of the tileset as a
    /// whole are errors if `isUsed`.
    void report(bool isUsed, std::set<std::uint32_t> ids, Diagnostics& diagnostics) const;

    Tileset tileset;
    std::map<std::uint32_t, TileKind> tiles;
    /// The errors of the tileset as a whole, and those of single tiles by id.
    std::vector<Diagnostic> tilesetErrors;
    std::multimap<std::uint32_t, Diagnostic> tileErrors;
};

} // namespace weft::tiled
