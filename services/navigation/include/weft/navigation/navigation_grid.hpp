// The cells in which a walker of one radius may stand. A cell is closed if a solid comes within the radius, less half
// a cell, of it. A walker steps between the centres of open cells, and diagonally only if both cells beside the step
// are open, so its body touches no solid on the way, however thin or oddly placed that is.
#pragma once

#include <weft/collision/terrain.hpp>
#include <weft/navigation/grid_cells.hpp>

#include <glm/ext/vector_double2.hpp>

namespace weft {

/// A terrain as cells, for one radius. Any number of threads may read it.
class NavigationGrid {
public:
    /// The most cells that a grid may have, and the most that it has when it chooses their size.
    static constexpr std::size_t kMaxCells = std::size_t{1} << 25U;
    static constexpr std::size_t kMaxChosenCells = std::size_t{1} << 22U;

    /// A cell size of 0 chooses one. Throws for a value that is out of range, and past kMaxCells.
    NavigationGrid(Terrain terrain, float radius, float cellSize = 0);
    /// There is no move, so that no grid is ever left without its cells.
    NavigationGrid(const NavigationGrid&) = default;
    NavigationGrid& operator=(const NavigationGrid&) = default;

    /// Follows a changed terrain. It ends as a new grid would be, but redoes only the cells near the changes.
    void update(const Terrain& terrain);

    /// The terrain and the radius that the grid was made for.
    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    [[nodiscard]] float radius() const { return radius_; }
    /// The side of a cell.
    [[nodiscard]] float cellSize() const { return static_cast<float>(layout_.cellSize); }
    /// The number of columns and rows. The outermost are a closed rim.
    [[nodiscard]] GridCell size() const { return layout_.size; }
    /// Whether a point lies inside the rim. Beyond it there is only plain ground, unless paths have bounds.
    [[nodiscard]] bool covers(Vec2 point) const;
    /// The cell that holds a point, or else the nearest one inside the rim.
    [[nodiscard]] GridCell cellAt(Vec2 point) const {
        // Unlike glm::clamp, this order gives a cell for a point that is no number.
        return {glm::min(glm::max(glm::dvec2(1), inCells(point)), glm::dvec2(layout_.size - 2))};
    }
    /// The centre of a cell, in the world.
    [[nodiscard]] Vec2 centerOf(GridCell cell) const {
        return {layout_.origin + (glm::dvec2(cell) + 0.5) * layout_.cellSize};
    }
    /// Whether a cell exists and is open.
    [[nodiscard]] bool isOpen(GridCell cell) const;
    /// The cost of the ground at the centre of a cell.
    [[nodiscard]] float costOf(GridCell cell) const;

    /// Whether the walker can go straight from one point to another through open cells.
    [[nodiscard]] bool isClear(Vec2 from, Vec2 to) const;
    /// The length of a straight line, with each stretch counted times the cost of its cell.
    [[nodiscard]] double costAlong(Vec2 from, Vec2 to) const;

    /// The storage, for the searches.
    [[nodiscard]] const detail::GridCells& cells() const { return cells_; }

private:
    struct Layout {
        glm::dvec2 origin{0};
        double cellSize = 1;
        GridCell size{0};
        Vec2 costRange{1};

        friend bool operator==(const Layout&, const Layout&) = default;
    };

    [[nodiscard]] glm::dvec2 inCells(Vec2 point) const {
        return (glm::dvec2(point) - layout_.origin) / layout_.cellSize;
    }
    [[nodiscard]] Layout layoutFor(const Terrain& terrain) const;
    void build();
    /// Each of these works on the cells from `first` to `last`, both included.
    void rasterize(GridCell first, GridCell last);
    void close(const Shape& solid, GridCell first, GridCell last);
    void paint(const TerrainPiece& ground, GridCell first, GridCell last);
    void link(GridCell first, GridCell last);
    /// How near to a cell a solid closes it.
    [[nodiscard]] float margin() const { return std::max(radius_ - cellSize() / 2, 0.F); }

    Terrain terrain_;
    float radius_;
    float wantedCellSize_;
    Layout layout_;
    detail::GridCells cells_;
};

} // namespace weft
