// What a Steerer holds. steerer.cpp plans, sensing.cpp finds what the agents can see, and tiles.cpp steers them.
#pragma once

#include "encounters.hpp"
#include "targets.hpp"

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
struct Watched {
    const Desire* namedBy = nullptr;
    const Agents* agents = nullptr;
    NeighborGrid grid;
};

/// A desire that is running.
struct Running {
    const Desire* desire;
    const DesireTraits* traits;
    Targets targets;
    Watched* watched = nullptr;
    Rule rule;
    Sweep sweep;
    /// For AvoidAgents, the distance within which two agents can touch in a step.
    float contactRange = 0;
    /// The first flocking desire that sees the same neighbours: one sweep serves them all.
    Running* sweeper = nullptr;

    [[nodiscard]] bool isFirm() const { return traits->isFirm() && !desire->isInverse; }
    [[nodiscard]] bool isBlind() const { return traits->seesAgents() && watched->agents == nullptr; }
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
    void keepClear(const detail::Kernels& kernels, detail::Tile& tile) const;
    void store(Agents& agents, const detail::Tile& tile) const;

    Steering steering;
    /// Highest priority first, and without those of no weight.
    std::vector<detail::Running> running;
    detail::Watched own;
    std::map<std::string, detail::Watched> others;
    detail::Lattice lattice;
    std::vector<Obstacle> obstacles;
    /// Whether the grid serves only to flock with the own group, so that agents who are alone can stay out of it.
    bool onlyFlocks = true;
    detail::Encounters encounters;
    /// Whether they do in this step.
    bool isThin = false;
    /// What the tiles need.
    bool isSorted = false;
    bool needsHeadings = false;
    bool needsMasses = false;
    bool needsRadii = false;
    bool needsRanks = false;
    /// A value that every agent has need not be fetched for each.
    std::optional<float> sharedMaxSpeed;
    std::optional<float> sharedMass;

    int dimensions = 2;
    float seconds = 0;
    float creepSpeed = 0;
    double time = 0;
    bool isOddStep = false;
    std::optional<std::uint64_t> sensedRevision;
};

} // namespace weft
