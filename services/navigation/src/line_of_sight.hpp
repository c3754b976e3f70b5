// How points that lie anywhere are tied to a grid, and how a run of cells is cut short.
#pragma once

#include <weft/navigation/navigation_grid.hpp>

#include <functional>

namespace weft::detail {

/// Throws unless a point is finite.
void requirePoint(Vec2 point);
/// Throws, with this name for it, unless a length is from 0 to the largest coordinate.
void requireLength(std::string_view name, float length);

/// The nearest open cell that `accepts` takes, and to whose centre the walker can go straight. It looks a few cells
/// beyond the walker's radius plus `reach`.
[[nodiscard]] std::optional<GridCell> entryNear(const NavigationGrid& grid, Vec2 point, float reach,
                                                const std::function<bool(GridCell)>& accepts);
/// The same, for any cell. One with no open neighbour is taken last, since it leads nowhere.
[[nodiscard]] std::optional<GridCell> entryNear(const NavigationGrid& grid, Vec2 point, float reach = 0);

/// How a walker leaves the grid for a goal.
struct Approach {
    GridCell cell{0};
    /// The goal or, if the walker does not fit there, as near to it as it gets.
    Vec2 end{0};
};

/// Gives nothing unless the walker's body comes within `within` of the goal.
[[nodiscard]] std::optional<Approach> approachTo(const NavigationGrid& grid, Vec2 goal, float within);

/// Whether a straight line is clear, and costs no more than `cost`.
[[nodiscard]] bool isShortcut(const NavigationGrid& grid, Vec2 from, Vec2 to, double cost);

/// A count from 1 to `most` that `holds`, and that is the last or comes before one that does not. 1 is taken to hold.
template <class Holds>
[[nodiscard]] std::size_t gallopSearch(std::size_t most, const Holds& holds) {
    std::size_t good = 1;
    std::size_t bad = most + 1;
    while (good + 1 < bad) {
        const std::size_t trial = bad > most ? std::min(4 * good, most) : (good + bad) / 2;
        (holds(trial) ? good : bad) = trial;
    }
    return good;
}

} // namespace weft::detail
