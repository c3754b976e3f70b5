// Where cells lie, for each of Tiled's orientations. Everything here is in the editor's pixels, with y down.
#pragma once

#include <weft/graphics/geometry.hpp>
#include <weft/tilemap/tile.hpp>

#include <glm/ext/vector_double2.hpp>

namespace weft::tiled {

using Pixel = glm::dvec2;

/// The farthest that a cell can be from (0, 0), along either axis.
inline constexpr int kMaxCell = 1 << 20;

/// A point or a direction of the editor, with y up. It never gives -0, which files and `--state` would show.
[[nodiscard]] inline Vec2 toYUp(Pixel pixel) {
    return {pixel.x + 0.0, 0.0 - pixel.y};
}

/// A point or a direction of the world in the editor's pixels, with y down.
[[nodiscard]] inline Pixel toYDown(Vec2 point) {
    return {point.x, -point.y};
}

enum class Orientation { Orthogonal, Isometric, Staggered, Hexagonal, Oblique };

/// A map's grid.
struct MapGeometry {
    Orientation orientation = Orientation::Orthogonal;
    /// The map's columns and rows, and a cell's pixels.
    Cell size{1};
    Cell cellSize{1};
    /// For a staggered or hexagonal map: the axis along which every other line is shifted, and which lines are.
    int staggerAxis = 1;
    bool shiftsEven = false;
    int hexSide = 0;
    /// For an oblique map: how far each row is shifted along x, and each column along y.
    Cell skew{0};
    /// The order in which an orthogonal or oblique map is drawn.
    bool drawsLeftward = false;
    bool drawsUpward = false;

    /// Whether it is orthogonal or oblique.
    [[nodiscard]] bool hasRows() const {
        return orientation == Orientation::Orthogonal || orientation == Orientation::Oblique;
    }
    /// Whether `project` changes shapes.
    [[nodiscard]] bool distorts() const { return orientation == Orientation::Isometric || skew != Cell(0); }
    /// The size of the box around a cell.
    [[nodiscard]] Cell boxSize() const;
    /// The top left corner of that box.
    [[nodiscard]] Pixel cornerOf(Cell cell) const;
    [[nodiscard]] Pixel centerOf(Cell cell) const { return cornerOf(cell) + Pixel(boxSize()) / 2.0; }
    /// Where the lower left corner of a cell's tile lies.
    [[nodiscard]] Pixel tileOriginOf(Cell cell) const;
    /// A cell's corners, counter-clockwise as they are seen.
    [[nodiscard]] std::vector<Pixel> outlineOf(Cell cell) const;
    /// The cell that holds a point.
    [[nodiscard]] Cell cellAt(Pixel point) const;
    /// The box around some cells, with y up.
    [[nodiscard]] Box boundsOf(const CellBox& cells) const;
    /// Where an object's coordinates lie. Only an isometric or oblique map changes them.
    [[nodiscard]] Pixel project(Pixel point) const;

    /// At least the cells whose boxes meet the area between two corners.
    [[nodiscard]] CellBox cellsNear(Pixel min, Pixel max) const;
    /// Appends `cells` in the order in which Tiled draws them.
    void listInDrawingOrder(const CellBox& cells, std::vector<Cell>& list) const;

private:
    [[nodiscard]] bool isShifted(int line) const { return ((line & 1) == 0) == shiftsEven; }
    /// For a staggered or hexagonal map, the length of a cell's straight sides, and the distance between lines.
    [[nodiscard]] int side() const { return orientation == Orientation::Hexagonal ? hexSide : 0; }
    [[nodiscard]] int pitch() const { return (cellSize[staggerAxis] - side()) / 2 + side(); }
    /// The cell for a point, ignoring any stagger.
    [[nodiscard]] Cell roughCellAt(Pixel point) const;
};

} // namespace weft::tiled
