// Maps from the Tiled editor. A map is a world: its objects, its tile and image layers and the map itself are
// entities. This service draws the layers, makes their tiles solid, and lets a game read and change them. A pixel of
// the editor is a unit of the world, and its point (x, y) is the world's (x, -y).
#pragma once

#include <weft/graphics/geometry.hpp>
#include <weft/tilemap/tile.hpp>
#include <weft/world/world.hpp>

namespace weft {

class Cameras;
class Collision;
class Graphics;

namespace detail {
class RunningMaps;
}

/// The loaded maps. A function that takes a layer throws an Error unless that is a living TileLayer.
class Tilemaps final : public Service {
public:
    static constexpr std::string_view kName = "Tilemaps";

    Tilemaps(Context& context, World& world, Assets& assets, Cameras& cameras, Graphics& graphics,
             Collision& collision);
    ~Tilemaps() override;

    /// The newest TileMap entity, or null. It has the map's custom properties.
    [[nodiscard]] Entity map() const;
    /// The tile layers of every map, the oldest map's first and each map's from the bottom up.
    [[nodiscard]] std::vector<Entity> layers() const;
    /// The last tile layer with this name. Throws, with a suggestion, if there is none.
    [[nodiscard]] Entity layer(std::string_view name) const;

    /// The cells of a finite map, or those of an infinite one that lie around all of a layer's tiles.
    [[nodiscard]] CellBox cellsOf(Entity layer) const;
    /// The tile in a cell; none outside the map.
    [[nodiscard]] Tile tileAt(Entity layer, Cell cell) const;
    /// Changes a cell. Its solids follow at the end of the phase. Throws if the map has no such cell or no such tile,
    /// or if the tile has an error.
    void setTile(Entity layer, Cell cell, Tile tile);

    /// What its tileset says of a tile; null for none. Keep it no longer than the present step.
    [[nodiscard]] const TileInfo* infoOf(Entity layer, Tile tile) const;
    /// The first tile that has this class. Throws if there is none.
    [[nodiscard]] Tile tileOfClass(Entity layer, std::string_view className) const;
    /// The tile with an id in the tileset of this name. Throws if there is none.
    [[nodiscard]] Tile tileIn(Entity layer, std::string_view tileset, std::uint32_t id) const;

    /// The cell that holds a point of the world. It may lie outside the map.
    [[nodiscard]] Cell cellAt(Entity layer, Vec2 point) const;
    /// The world's point at the middle of a cell.
    [[nodiscard]] Vec2 centerOf(Entity layer, Cell cell) const;
    /// A cell's corners in the world, counter-clockwise.
    [[nodiscard]] std::vector<Vec2> cornersOf(Entity layer, Cell cell) const;
    /// The box in the world around the cells of a TileMap or a TileLayer.
    [[nodiscard]] Box boundsOf(Entity mapOrLayer) const;
    /// The points of a Polyline, in the world.
    [[nodiscard]] std::vector<Vec2> pointsOf(Entity polyline) const;

private:
    World& world_;
    /// Keeps the private headers of Tiled's formats, collision and graphics out of games' sources.
    std::unique_ptr<detail::RunningMaps> maps_;
};

/// The entry of the built-in plugin.
void registerTilemap(Registry& registry);

} // namespace weft
