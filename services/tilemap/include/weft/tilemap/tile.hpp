// Cells, and the tiles in them.
#pragma once

#include <weft/core/value.hpp>

#include <glm/ext/vector_int2.hpp>

namespace weft {

/// A column and a row, as Tiled's status bar shows them: rows count downward.
using Cell = glm::ivec2;

/// The cells from `min` up to, but not including, `end`.
struct CellBox {
    Cell min{0};
    Cell end{0};

    /// Whether it holds a cell.
    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= min.x && cell.y >= min.y && cell.x < end.x && cell.y < end.y;
    }
    /// Whether it holds none.
    [[nodiscard]] bool isEmpty() const { return end.x <= min.x || end.y <= min.y; }

    friend bool operator==(const CellBox&, const CellBox&) = default;
};

/// What a cell holds.
struct Tile {
    /// Counts through all of the map's tilesets, as Tiled's global ids do. 0 is no tile.
    std::uint32_t number = 0;
    bool flipX = false;
    bool flipY = false;
    /// Swaps x and y, before the other flips. On a hexagonal map it turns the tile 60 degrees clockwise.
    bool flipDiagonal = false;
    /// On a hexagonal map, turns the tile 120 degrees clockwise.
    bool turn120 = false;

    /// From a global id with its four flag bits, as files have it.
    [[nodiscard]] static constexpr Tile ofBits(std::uint32_t bits) {
        return {bits & 0x0FFFFFFFU, (bits >> 31U) != 0, (bits >> 30U & 1U) != 0, (bits >> 29U & 1U) != 0,
                (bits >> 28U & 1U) != 0};
    }
    /// The global id with its four flag bits.
    [[nodiscard]] constexpr std::uint32_t bits() const {
        return number | (flipX ? 1U << 31U : 0) | (flipY ? 1U << 30U : 0) | (flipDiagonal ? 1U << 29U : 0) |
               (turn120 ? 1U << 28U : 0);
    }

    /// Whether there is a tile.
    explicit operator bool() const { return number != 0; }
    friend bool operator==(const Tile&, const Tile&) = default;
};

/// What a tileset says of one of its tiles.
struct TileInfo {
    /// The tileset's name, and the tile's id in it.
    std::string tileset;
    std::uint32_t id = 0;
    std::string className;
    /// Its custom properties, over those of its tileset. A member of a class is called `property.member`.
    std::vector<NamedValue> properties;
    /// Whether it has collision shapes.
    bool isSolid = false;

    /// A property as a T, converted as by `convertValue`; nothing if it is absent or of another kind.
    template <class T>
    [[nodiscard]] std::optional<T> get(std::string_view name) const {
        const Value* held = find(name);
        std::optional<Value> value = held != nullptr ? convertValue(*held, kTypeOf<T>) : std::nullopt;
        return value ? std::optional(std::get<T>(std::move(*value))) : std::nullopt;
    }
    /// A property's value, or null.
    [[nodiscard]] const Value* find(std::string_view name) const;
};

/// A cell was given another tile. It is posted on the channel of its layer's entity.
struct TileChanged {
    static constexpr std::string_view kName = "weft.TileChanged";
    Entity layer;
    Cell cell{0};
    Tile before;
    Tile after;
};

} // namespace weft
