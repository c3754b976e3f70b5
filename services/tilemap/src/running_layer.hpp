#pragma once

#include "loaded_map.hpp"

#include <weft/collision/collision.hpp>

#include <set>

namespace weft::tiled {

/// The transform and the options with which an entity's shapes are added to collision.
struct SolidSettings {
    Affine toWorld;
    StaticOptions options;

    [[nodiscard]] bool operator==(const SolidSettings& other) const;
};

/// Reads SolidSettings from entities that have `IsSolid`, `Group` and `CollidesWith`.
struct SolidProperties {
    World& world;
    Property<bool> isSolid = world.property<bool>("IsSolid");
    Property<std::string> group = world.property<std::string>("Group");
    Property<std::string> collidesWith = world.property<std::string>("CollidesWith");

    [[nodiscard]] SolidSettings of(Entity entity) const;
};

/// The key of a cell in the property ChangedTiles, and the reverse.
[[nodiscard]] std::string cellKey(Cell cell);
[[nodiscard]] std::optional<Cell> parseCellKey(std::string_view key);

/// A tile layer's cells as they are now, and the statics and ground that they make.
class RunningLayer {
public:
    /// `index` counts the map's layers from the bottom.
    RunningLayer(std::shared_ptr<const LoadedMap> map, std::size_t index);

    [[nodiscard]] const LoadedMap& map() const { return *map_; }
    [[nodiscard]] const Layer& authored() const { return map_->file.layers[index_]; }
    [[nodiscard]] const TileGrid& tiles() const { return tiles_; }
    [[nodiscard]] CellBox cells() const;

    /// Throws if the map has no such cell or no such tile.
    void set(Cell cell, Tile tile);
    /// Brings collision up to date with the cells and the settings.
    void updateSolids(Collision& collision, const SolidSettings& settings);

    /// The `ChangedTiles` that its cells reflect.
    Assoc<std::uint32_t> appliedChanges;

private:
    [[nodiscard]] const std::vector<Shape>& piecesOf(std::uint32_t bits, const TileKind& kind);
    [[nodiscard]] std::vector<Registration> addBlock(Collision& collision, const SolidSettings& settings, Cell block);

    std::shared_ptr<const LoadedMap> map_;
    std::size_t index_;
    TileGrid tiles_;
    /// Whether any tile of the map is solid or has a cost.
    bool hasShapes_;
    /// The convex pieces of a cell, and those of each tile by its bits, relative to the tile's origin.
    std::vector<Shape> cell_;
    std::unordered_map<std::uint32_t, std::vector<Shape>> pieces_;
    std::optional<SolidSettings> settings_;
    /// By a block's row and column: its statics and ground, and whether they must be made again.
    std::map<std::pair<int, int>, std::vector<Registration>> added_;
    std::set<std::pair<int, int>> stale_;
};

} // namespace weft::tiled
