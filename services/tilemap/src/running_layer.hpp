#pragma once

#include "layer_solids.hpp"

#include <weft/collision/collision.hpp>

#include <set>

namespace weft::tiled {

/// All that decides what an entity's shapes are to collision.
struct SolidTerms {
    Affine toWorld;
    StaticOptions options;

    [[nodiscard]] bool operator==(const SolidTerms& other) const;
};

/// Reads those terms from entities that have `IsSolid`, `Group` and `CollidesWith`.
class SolidKeys {
public:
    explicit SolidKeys(World& world);
    [[nodiscard]] SolidTerms of(Entity entity) const;

private:
    World& world_;
    Property<bool> isSolid_;
    Property<std::string> group_;
    Property<std::string> collidesWith_;
};

/// The key of a cell in the property ChangedTiles, and the reverse.
[[nodiscard]] std::string cellKey(Cell cell);
[[nodiscard]] std::optional<Cell> parseCellKey(std::string_view key);

/// A tile layer's cells as they are now, and the statics and ground that they make.
class RunningLayer {
public:
    /// `place` counts the map's layers from the bottom.
    RunningLayer(std::shared_ptr<const LoadedMap> map, std::size_t place);

    [[nodiscard]] const LoadedMap& map() const { return *map_; }
    [[nodiscard]] const Layer& authored() const { return map_->file.layers[place_]; }
    [[nodiscard]] const TileGrid& tiles() const { return tiles_; }
    [[nodiscard]] CellBox cells() const;

    /// Throws if the map has no such cell or no such tile.
    void set(Cell cell, Tile tile);
    /// Brings collision up to date with the cells and the terms.
    void updateSolids(Collision& collision, const SolidTerms& terms);

private:
    [[nodiscard]] std::vector<Registration> addBlock(Collision& collision, const SolidTerms& terms, Cell block);

    std::shared_ptr<const LoadedMap> map_;
    std::size_t place_;
    TileGrid tiles_;
    BlockShaper shaper_;
    std::optional<SolidTerms> terms_;
    /// Both by row and column.
    std::map<std::pair<int, int>, std::vector<Registration>> added_;
    std::set<std::pair<int, int>> stale_;
};

} // namespace weft::tiled
