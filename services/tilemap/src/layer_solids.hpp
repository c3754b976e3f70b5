// What collision and paths see of a tile layer, one block of cells at a time.
#pragma once

#include "loaded_map.hpp"

namespace weft::tiled {

/// Convex pieces. Boxes that together make a box are joined.
class MergedShapes {
public:
    /// Boxes are cheapest to add from left to right.
    void add(const Shape& shape);
    /// The pieces, taken to the world.
    [[nodiscard]] std::vector<Shape> finish(const Affine& toWorld);

private:
    std::vector<Box> boxes_;
    std::vector<Shape> others_;
};

/// A block's solids, and its ground by cost and class.
struct BlockShapes {
    MergedShapes solids;
    std::map<std::pair<float, std::string_view>, MergedShapes> grounds;
};

/// Finds the shapes of a map's blocks, in their layer's space.
class BlockShapeBuilder {
public:
    explicit BlockShapeBuilder(const LoadedMap& map);

    /// Whether any tile of the map is solid or has a cost.
    [[nodiscard]] bool hasWork() const { return hasWork_; }
    [[nodiscard]] BlockShapes shapesOf(const TileGrid& tiles, Cell block);

private:
    /// A tile's convex collision pieces, relative to its origin in the cell.
    [[nodiscard]] const std::vector<Shape>& piecesOf(std::uint32_t bits, const TileKind& kind);

    const LoadedMap& map_;
    bool hasWork_;
    std::vector<Shape> cell_;
    std::unordered_map<std::uint32_t, std::vector<Shape>> pieces_;
};

} // namespace weft::tiled
