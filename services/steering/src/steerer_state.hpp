// What a Steerer holds. steerer.cpp prepares each step, and tiles.cpp steers the agents.
#pragma once

#include "targets.hpp"
#include "verlet_list.hpp"

#include <map>

namespace weft {
namespace detail {

/// The least and the greatest of some numbers.
inline std::pair<float, float> rangeOf(std::span<const float> numbers, Simd simd) {
    std::pair<float, float> range;
    kernelsFor(simd, 2).bounds(numbers.data(), numbers.size(), range.first, range.second);
    return range;
}

/// A group that some desire looks at.
struct SensedGroup {
    const Desire* namedBy = nullptr;
    const Agents* agents = nullptr;
    NeighborGrid grid;
};

/// A desire with a weight above 0, and what it needs in each step.
struct ActiveDesire {
    const Desire* desire;
    const DesireTraits* traits;
    Targets targets;
    SensedGroup* sensed = nullptr;
    DesireParams params;
    Sweep sweep;
    /// For AvoidAgents, the distance within which two agents can touch in a step.
    float contactRange = 0;
    /// The first flocking desire that sees the same neighbours: one sweep serves them all.
    ActiveDesire* sweeper = nullptr;

    [[nodiscard]] bool isConstraint() const { return traits->isConstraint() && !desire->isInverse; }
    [[nodiscard]] bool lacksGroup() const { return traits->seesAgents() && sensed->agents == nullptr; }
};

} // namespace detail

struct Steerer::State {
    void plan(std::uint64_t seed);
    void setRates();
    void findNeighbors(const Agents& agents, Surroundings& surroundings, const Compute& compute);
    /// Steers the agents of the grid, in its order; or, with no order, each agent as if it were alone.
    void steerAll(Agents& agents, std::optional<std::span<const std::uint32_t>> order, const Compute& compute);
    void load(const Agents& agents, detail::Tile& tile, std::uint32_t* ranks) const;
    void addForces(const detail::Kernels& kernels, detail::Tile& tile, const std::uint32_t* ranks);
    void applyConstraints(const detail::Kernels& kernels, detail::Tile& tile) const;
    void store(Agents& agents, const detail::Tile& tile) const;

    Steering steering;
    /// Highest priority first.
    std::vector<detail::ActiveDesire> active;
    detail::SensedGroup own;
    std::map<std::string, detail::SensedGroup> others;
    detail::Lattice lattice;
    std::vector<Obstacle> obstacles;
    /// Whether the grid serves only to flock with the own group, so that agents who are alone can stay out of it.
    bool allowsVerletList = true;
    detail::VerletList verletList;
    /// Whether the grid holds only the agents of `verletList` in this step.
    bool isSparse = false;
    /// Whether any desire needs the grid, so that agents are steered in its order.
    bool isSorted = false;
    /// Which arrays a tile must load.
    bool needsHeadings = false;
    bool needsMasses = false;
    bool needsRadii = false;
    bool needsRanks = false;
    /// A value that every agent has need not be fetched for each.
    std::optional<float> sharedMaxSpeed;
    std::optional<float> sharedMass;

    int dimensions = 2;
    /// The length of this step.
    float seconds = 0;
    float creepSpeed = 0;
    /// State: Wander's clock in seconds, and which way a capped sweep runs.
    double time = 0;
    bool isOddStep = false;
    std::optional<std::uint64_t> sensedRevision;
};

} // namespace weft
