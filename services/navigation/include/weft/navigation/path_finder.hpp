#pragma once

#include <weft/navigation/navigation_grid.hpp>

namespace weft {

/// A way from one point to another, in straight legs along which the walker's body touches no solid.
struct Path {
    /// The start, each turn, and the end: the goal, or as near to it as the body fits.
    std::vector<Vec2> points;
    /// The sum of the legs.
    float length = 0;
    /// The length, with each stretch counted times the cost of its ground.
    float cost = 0;
    /// The cost before smoothing, from the centre of the first cell to that of the last. No run of cells costs less.
    float gridCost = 0;
};

/// Finds paths, on any grids. It keeps its buffers, so use one for each thread.
class PathFinder {
public:
    PathFinder();
    PathFinder(const PathFinder&) = delete;
    PathFinder& operator=(const PathFinder&) = delete;
    ~PathFinder();

    /// The cheapest path, smoothed; nothing if the walker's body cannot come within `within` of the goal. Throws if a
    /// point is not finite.
    [[nodiscard]] std::optional<Path> find(const NavigationGrid& grid, Vec2 from, Vec2 to, float within = 0);

private:
    /// Keeps the private search out of a public header.
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace weft
