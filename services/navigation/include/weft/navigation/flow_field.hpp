#pragma once

#include <weft/core/checked_pointer.hpp>
#include <weft/navigation/navigation_grid.hpp>

namespace weft {

namespace detail {
class Wavefront;
}

/// How to go on from one place.
struct WayAhead {
    /// A unit vector; null at the goal.
    Vec2 direction{0};
    /// The length that is left. It follows the grid beyond what the walker can see, so it may be up to 9% too long.
    float distance = 0;
};

/// The way from everywhere to the cheapest of some goals. It is a snapshot, cheap to copy, that any number of threads
/// may read. Its functions give nothing for a place from which no goal can be reached, and throw for one that is not
/// finite.
class FlowField {
public:
    /// A goal counts if the walker's body can come within `within` of it. If one of `earlier` has the same grid, and
    /// its goals in the same cells, its work is shared.
    FlowField(std::shared_ptr<const NavigationGrid> grid, std::span<const Vec2> goals, float within = 0,
              std::span<const FlowField> earlier = {});

    /// The direction to take, and the distance left.
    [[nodiscard]] std::optional<WayAhead> wayFrom(Vec2 point) const;
    /// The distance left.
    [[nodiscard]] std::optional<float> distanceFrom(Vec2 point) const;
    /// The least cost of a run of cells to a goal's.
    [[nodiscard]] std::optional<float> costFrom(Vec2 point) const;
    /// Which goal the way leads to, counted from 0. It follows the whole way.
    [[nodiscard]] std::optional<std::size_t> goalFrom(Vec2 point) const;

    /// The grid that it was made on.
    [[nodiscard]] const NavigationGrid& grid() const;
    /// Whether the two share their work.
    [[nodiscard]] bool sharesWorkWith(const FlowField& other) const { return wavefront_ == other.wavefront_; }

private:
    struct Goal {
        Vec2 point{0};
        /// The nearest position to `point` at which the body fits.
        Vec2 end{0};
    };

    [[nodiscard]] std::optional<GridCell> entryFrom(Vec2 point) const;
    /// For a point beyond the grid, the nearest goal if nothing lies between.
    [[nodiscard]] std::optional<std::size_t> goalInSight(Vec2 point) const;
    [[nodiscard]] WayAhead straightTo(const Goal& goal, Vec2 from) const;

    detail::CheckedShared<const detail::Wavefront, "FlowField"> wavefront_;
    std::vector<std::optional<Goal>> goals_;
    float within_;
};

} // namespace weft
