// The plain data that passes between the scalar code and the vector kernels.
//
// Every kernel gives the same bits at every width. A lane holds one agent and nothing is summed across lanes.
// Candidates come one at a time in a fixed order, and one that a lane does not see changes nothing in it, so the wider
// window of a wider vector makes no difference. The only operations are those that IEEE 754 rounds exactly.
#pragma once

#include <weft/steering/kinematics.hpp>
#include <weft/steering/steerer.hpp>

#include <algorithm>
#include <atomic>

namespace weft::detail {

/// The lanes of the widest vector. Each array that a kernel uses has so many elements past its end.
inline constexpr std::size_t kPadding = 16;
/// Fewer agents are not worth a second thread in a loop that does little for each. It is low, because agents that one
/// thread takes over from another have to change caches.
inline constexpr std::size_t kStreamingGrain = 4096;
/// The cone of a sensor that sees all round.
inline constexpr float kNoCone = -2;

/// The three arrays of a vector.
template <class Number>
using Axes = std::array<Number*, 3>;

template <class Number>
Axes<Number> axesOf(const VectorSpan<Number>& vectors) {
    return {vectors.x.data(), vectors.y.data(), vectors.z.data()};
}

/// Cuts space into cells: rows and layers as wide as the longest sight, and columns a quarter of that. Along an axis
/// with too many cells for a table, space is folded like a paper fan. Neighbours stay neighbours, so that far-flung
/// agents cost neither memory nor larger cells.
struct Lattice {
    std::array<double, 3> origin{};
    std::array<double, 3> cellsPerUnit{};
    /// One less than twice the power of two at which the axis folds.
    std::array<std::int32_t, 3> foldMask{1, 1, 1};
    std::array<std::int32_t, 3> size{1, 1, 1};
    bool isFolded = false;
};

/// Bounds, both included, on the cells of some agents.
struct CellRange {
    std::uint32_t least = 0;
    std::uint32_t most = 0;
};

/// Agents that are sorted by cell.
struct SortedAgents {
    /// Where each cell's agents start, and after them the count.
    const std::uint32_t* starts = nullptr;
    Axes<const float> position{};
    Axes<const float> velocity{};
    const float* radius = nullptr;
};

/// The agents that go through every desire together, and what is worked out for them. It fits the first-level cache.
struct Tile {
    static constexpr std::size_t kSize = 256;
    using Numbers = std::array<float, kSize + kPadding>;
    using Vectors = std::array<Numbers, 3>;

    alignas(64) Vectors position;
    Vectors velocity;
    Vectors heading;
    Numbers inverseMass;
    Numbers radius;
    Numbers maxSpeed;
    /// Few desires need ids, so they are not copied: these are the group's, and the tile's indices if it is sorted.
    const AgentId* ids;
    const std::uint32_t* order;

    Vectors target;
    Vectors targetVelocity;
    /// 1 for an agent that has a target, and otherwise 0.
    Numbers hasTarget;

    /// What the last sweep found: sums over the neighbours of the offset, the velocity and the push away from them.
    Vectors offsets;
    Vectors velocities;
    Vectors push;
    Numbers seen;
    /// Above 0 where another agent is on the same spot.
    Numbers stacked;

    /// Accelerations: of the priority at hand, of those before it, and what is left to applyForceBudget.
    Vectors level;
    Vectors total;
    Numbers budget;
    /// How hard the neighbours press on an agent that may come to rest among them.
    Numbers pressure;

    std::size_t count;
    /// The place of its first agent in the sorted order.
    std::size_t first;
};

/// One neighbour search: a sensor, and the group that it looks at.
struct Sweep {
    const Lattice* lattice = nullptr;
    /// The cell of each sorted agent of the group that looks, and where its cells start.
    const std::uint32_t* ownCells = nullptr;
    const std::uint32_t* ownStarts = nullptr;
    SortedAgents others;
    bool isOwnGroup = true;
    float range = kUnlimited;
    /// The cosine of half the opening, times its own absolute value.
    float cone = kNoCone;
    /// The distance at which a push is measured.
    float scale = 1;
    std::uint32_t cap = 0;
    bool isBackward = false;
    bool wantsPush = false;
    bool wantsMeans = false;
};

/// The force laws. Several types of desire share one, and differ only in their targets.
enum class Law { Head, Seek, Moth, Arrive, Pursue, Wander, Contain, Align, Cohere, Separate, AvoidAgents, AvoidSolids };

/// A desire as the kernels take it.
struct DesireParams {
    Law law = Law::Head;
    const Desire* desire = nullptr;
    float seconds = 0;
    /// The share of a wanted change of velocity that is asked for in a second.
    float rate = 0;
    float range = kUnlimited;
    float cone = kNoCone;
    float scale = 1;
    float totalForce = kUnlimited;
    /// See `Steerer::creepSpeed`.
    float creepSpeed = 0;
    std::uint32_t seed = 0;
    /// The whole and the fractional part of the time on Wander's clock.
    std::uint32_t noiseIndex = 0;
    float phase = 0;
};

/// How a pass over solids or other agents treats the velocity.
enum class ConstraintPass {
    /// Takes away what would close a gap, and turns some of that to the right.
    Slide,
    /// Only takes it away.
    Project,
    /// Shortens it until no gap closes, which upsets no earlier pass.
    Shorten,
};

/// The arguments of `advanceAgents`, for its kernel.
struct AdvanceParams {
    float seconds = 0;
    AgentLead lead = AgentLead::Velocity;
    float creepSpeed = 0;
    Axes<float> remainders{};
    /// False if all of `remainders` are 0.
    bool hasRemainders = false;
};

/// What moving a range of agents found.
struct AdvanceResult {
    bool isValid = true;
    bool hasRemainders = false;
};

/// The kernels for one instruction set and one number of dimensions. Ranges start at a multiple of kPadding.
struct Kernels {
    void (*bounds)(const float* numbers, std::size_t count, float& min, float& max);
    CellRange (*cells)(const Lattice&, Axes<const float> position, std::size_t begin, std::size_t end,
                       std::uint32_t* cells);
    bool (*areWithin)(Axes<const float> position, Axes<const float> reference, std::size_t begin, std::size_t end,
                      float distance);
    bool (*areAligned)(const Agents&, std::size_t begin, std::size_t end);
    AdvanceResult (*advance)(Agents&, std::size_t begin, std::size_t end, const AdvanceParams&);
    void (*headToward)(Agents&, std::size_t begin, std::size_t end, Vec3 point);

    void (*sumNeighbors)(const Sweep&, Tile&);
    void (*predictAgentCollisions)(const Sweep&, const DesireParams&, Tile&);
    void (*predictSolidCollisions)(std::span<const Obstacle>, const DesireParams&, Tile&);
    /// Adds one desire's acceleration to `Tile::level`.
    void (*addDesire)(const DesireParams&, Tile&);
    /// Moves as much of the level into the total as the budget allows; after the last, changes the velocity.
    void (*applyForceBudget)(const DesireParams&, Tile&, bool isFirst, bool isLast);

    void (*constrainByAgents)(const Sweep&, float seconds, ConstraintPass, Tile&);
    void (*constrainBySolids)(std::span<const Obstacle>, float seconds, ConstraintPass, Tile&);
    void (*constrainByWalls)(const DesireParams&, Tile&);
};

/// Throws if the processor lacks the set.
[[nodiscard]] const Kernels& kernelsFor(Simd simd, int dimensions);

/// Calls `body(begin, end)` in parallel on ranges that start at a multiple of the tile size.
template <class Body>
void forEachBlock(Workers& workers, std::size_t count, std::size_t grain, const Body& body) {
    workers.forEachRange(
        (count + Tile::kSize - 1) / Tile::kSize, grain / Tile::kSize,
        [&](std::size_t begin, std::size_t end) { body(begin * Tile::kSize, std::min(end * Tile::kSize, count)); });
}

/// Whether `test(begin, end)` holds for each such range.
template <class Test>
bool allBlocks(Workers& workers, std::size_t count, const Test& test) {
    std::atomic<bool> holds = true;
    forEachBlock(workers, count, kStreamingGrain, [&](std::size_t begin, std::size_t end) {
        if (!test(begin, end)) {
            holds = false;
        }
    });
    return holds;
}

} // namespace weft::detail
