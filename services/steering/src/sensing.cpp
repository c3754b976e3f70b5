// Finds the agents and solids that a group's desires can see in one step.
#include "steerer_state.hpp"

#include <algorithm>
#include <mutex>

namespace weft {
namespace {

using detail::ActiveDesire;
using detail::Law;
using detail::rangeOf;

/// The same as `boundsOf`, but each thread reads the agents that are in its own cache.
AgentBounds sharedBoundsOf(const Agents& agents, const Compute& compute) {
    std::optional<AgentBounds> whole;
    std::mutex merging;
    detail::forEachBlock(
        compute.workers, agents.size(), detail::kStreamingGrain, [&](std::size_t begin, std::size_t end) {
            AgentBounds part;
            for (int axis = 0; axis < agents.dimensions() && begin < end; ++axis) {
                const float* along = detail::axesOf(agents.positions()).at(static_cast<std::size_t>(axis));
                std::tie(part.min[axis], part.max[axis]) = rangeOf({along + begin, along + end}, compute.simd);
            }
            const std::lock_guard lock(merging);
            whole = whole ? AgentBounds{glm::min(whole->min, part.min), glm::max(whole->max, part.max)} : part;
        });
    return whole.value_or(AgentBounds());
}

} // namespace

void Steerer::State::findNeighbors(const Agents& agents, Surroundings& surroundings, const Compute& compute) {
    const auto largest = [&](std::span<const float> numbers) {
        return std::max(rangeOf(numbers, compute.simd).second, 0.F);
    };
    const AgentBounds ownBounds = sharedBoundsOf(agents, compute);
    AgentBounds bounds = ownBounds;
    std::size_t count = agents.size();
    own.agents = &agents;
    for (auto& [name, sensed] : others) {
        sensed.agents = surroundings.group(*sensed.namedBy);
        if (sensed.agents != nullptr) {
            const AgentBounds theirs = sharedBoundsOf(*sensed.agents, compute);
            bounds = {glm::min(bounds.min, theirs.min), glm::max(bounds.max, theirs.max)};
            count = std::max(count, sensed.agents->size());
        }
    }

    float range = 0;
    float solidReach = 0;
    bool wantsRadii = false;
    for (ActiveDesire& each : active) {
        if (each.params.law == Law::AvoidSolids) {
            const float ahead = largest(agents.maxSpeeds()) * std::max(each.desire->timeHorizon, seconds);
            solidReach = std::max({solidReach, 2 * largest(agents.radii()) + ahead, 1e-6F});
        } else if (each.params.law == Law::AvoidAgents && !each.lacksGroup()) {
            const float touching = 1.2F * (largest(agents.radii()) + largest(each.sensed->agents->radii()));
            const float speed = std::max(largest(agents.maxSpeeds()), largest(each.sensed->agents->maxSpeeds()));
            each.contactRange = touching + 2 * speed * seconds;
            each.sweep.range = each.desire->sensorRange.value_or(touching + speed * each.desire->timeHorizon);
            wantsRadii = true;
        }
        if (each.traits->seesAgents() && !each.lacksGroup()) {
            range = std::max({range, each.sweep.range, each.contactRange});
        }
    }
    obstacles.clear();
    if (solidReach > 0) {
        surroundings.obstacles(Vec2(ownBounds.min) - solidReach, Vec2(ownBounds.max) + solidReach, obstacles);
    }

    std::optional<std::span<const std::uint32_t>> near;
    if (allowsVerletList) {
        const float speed = sharedMaxSpeed ? *sharedMaxSpeed : largest(agents.maxSpeeds());
        near = verletList.find(agents, {bounds, range, speed * seconds}, own.grid, compute);
    }
    isSparse = near.has_value();
    lattice = detail::latticeFor(bounds, near ? near->size() : count, range > 0 ? range : solidReach, dimensions);
    own.grid.build(agents, lattice, dimensions, {true, wantsRadii, near}, compute);
    for (auto& [name, sensed] : others) {
        if (sensed.agents != nullptr && sensed.agents != &agents) {
            sensed.grid.build(*sensed.agents, lattice, dimensions, {true, wantsRadii}, compute);
        }
    }
    for (ActiveDesire& each : active) {
        if (each.traits->seesAgents()) {
            detail::Sweep& sweep = each.sweep;
            sweep.ownCells = own.grid.cells();
            sweep.ownStarts = own.grid.sorted().starts;
            sweep.isOwnGroup = each.sensed->agents == &agents;
            sweep.others = (sweep.isOwnGroup ? own : *each.sensed).grid.sorted();
            // A cap keeps the first neighbours that it meets. Meeting them from each side in turn favours neither.
            sweep.isBackward = isOddStep;
        }
    }
}

} // namespace weft
