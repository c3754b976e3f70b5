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
    /// In texels. The placeholder for a missing image has another.
    Vec2 size{0};
    Frame frame;
    /// For an animated tile: each frame, and the millisecond at which it ends.
    std::vector<std::pair<std::uint64_t, const TileKind*>> animation;
    /// In texels, from the lower left.
    std::vector<Outline> outlines;
    std::optional<float> cost;
    /// Why it cannot be used, if it cannot.
    std::shared_ptr<const Diagnostic> flaw;

    /// The frame that shows at a time.
    [[nodiscard]] const Frame& frameAt(double seconds) const;
};

/// A tile's collision shapes, each with what its template gives it.
[[nodiscard]] std::vector<Object> collisionShapesOf(const TileEntry& entry, LinkedFiles& files);

/// A tileset's tiles. They refer to each other, so it is never copied.
struct CutTileset {
    /// Makes as many tiles as it can. It reports warnings and too many texels, and keeps other errors for `report`.
    CutTileset(const Tileset& file, LinkedFiles& files);
    CutTileset(const CutTileset&) = delete;
    CutTileset& operator=(const CutTileset&) = delete;
    ~CutTileset() = default;

    /// Reports the flaws of the tiles with these ids as errors, and all others as warnings. Those of the tileset as a
    /// whole are errors if `isUsed`.
    void report(bool isUsed, std::set<std::uint32_t> ids, Diagnostics& diagnostics) const;

    Tileset tileset;
    std::map<std::uint32_t, TileKind> tiles;
    /// Those of the tileset as a whole, and those of single tiles.
    std::vector<Diagnostic> commonFlaws;
    std::multimap<std::uint32_t, Diagnostic> tileFlaws;
};

} // namespace weft::tiled
