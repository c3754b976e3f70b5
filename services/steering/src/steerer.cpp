// Prepares a step: turns desires into the kernels' parameters, and finds the agents and solids that they can see.
#include "steerer_state.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

namespace weft {
namespace {

using detail::ActiveDesire;
using detail::Law;
using detail::rangeOf;

/// The share of a wanted change of velocity that a desire asks for in a second.
constexpr float kOwnRate = 10;
constexpr float kFlockingRate = 4;
/// The share of an arrival's speed below which an agent only jostles.
constexpr float kCreepShare = 0.2F;
/// Stands in for the range of a sensor that has none, where a law needs a length.
constexpr float kDefaultScale = 10;

std::optional<float> sharedValue(std::span<const float> numbers, Simd simd) {
    const auto [least, most] = rangeOf(numbers, simd);
    return least == most ? std::optional(least) : std::nullopt;
}

float coneOf(const Desire& desire) {
    if (!desire.sensorAngle || desire.sensorAngle->inDegrees() >= 360) {
        return detail::kNoCone;
    }
    const double cosine = exact::cos(*desire.sensorAngle * 0.5);
    return static_cast<float>(cosine * std::abs(cosine));
}

float creepSpeedOf(const std::vector<ActiveDesire>& active, const Agents& agents, Simd simd) {
    const auto withLaw = [&active](Law law) {
        return std::ranges::find_if(
            active, [law](const ActiveDesire& each) { return each.params.law == law && !each.desire->isInverse; });
    };
    if (withLaw(Law::Arrive) == active.end() || withLaw(Law::Separate) == active.end() || agents.size() == 0) {
        return 0;
    }
    const float speed =
        kCreepShare * std::min(withLaw(Law::Arrive)->desire->desiredSpeed, rangeOf(agents.maxSpeeds(), simd).second);
    return speed > 1e-6F ? speed : 0;
}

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

void Steerer::State::plan(std::uint64_t seed) {
    detail::requireRange({}, "MaxForce", steering.maxForce == kUnlimited ? 0 : steering.maxForce, 0);
    for (const Desire& desire : steering.desires) {
        desire.validate();
        if (desire.weight > 0) {
            active.push_back({&desire, &detail::traitsOf(desire.type), detail::Targets(desire)});
        }
    }
    std::ranges::stable_sort(active, std::greater(), [](const ActiveDesire& each) { return each.desire->priority; });
    needsMasses = steering.maxForce != kUnlimited;
    for (ActiveDesire& each : active) {
        const Desire& desire = *each.desire;
        const detail::DesireTraits& traits = *each.traits;
        seed = seed * 0x9e3779b97f4a7c15U + 1;
        each.params = {.law = traits.law,
                       .desire = &desire,
                       .range = traits.isFollowing ? kUnlimited : desire.sensorRange.value_or(kUnlimited),
                       .cone = traits.isFollowing ? detail::kNoCone : coneOf(desire),
                       .scale = std::max(desire.sensorRange.value_or(kDefaultScale), 1e-6F),
                       .totalForce = steering.maxForce,
                       .seed = static_cast<std::uint32_t>(seed >> 32U)};
        if (traits.seesAgents()) {
            each.sensed = desire.group.empty() ? &own : &others[desire.group];
            each.sensed->namedBy = &desire;
            each.sweep = {.lattice = &lattice,
                          .range = std::max(each.params.range, 1e-6F),
                          .cone = each.params.cone,
                          .scale = each.params.scale,
                          .cap = desire.maxNeighbors};
        }
        if (traits.isFlocking()) {
            each.sweeper = &*std::ranges::find_if(active, [&each](const ActiveDesire& other) {
                return other.traits->isFlocking() && other.sensed == each.sensed &&
                       other.sweep.range == each.sweep.range && other.sweep.cone == each.sweep.cone &&
                       other.sweep.cap == each.sweep.cap;
            });
            (traits.law == Law::Separate ? each.sweeper->sweep.wantsPush : each.sweeper->sweep.wantsMeans) = true;
        }
        const bool needsGrid = traits.seesAgents() || traits.law == Law::AvoidSolids;
        isSorted = isSorted || needsGrid;
        allowsVerletList =
            allowsVerletList && (!needsGrid || (traits.isFlocking() && each.sensed == &own && desire.sensorRange));
        needsHeadings =
            needsHeadings || each.params.cone != detail::kNoCone || !(traits.isFlocking() || traits.isConstraint());
        needsMasses = needsMasses || desire.maxForce != kUnlimited || traits.law == Law::Arrive;
        needsRadii = needsRadii || traits.isConstraint();
        needsRanks = needsRanks || desire.points.size() > 1 || !desire.shapes.empty() || !desire.entityCurves.empty();
    }
}

void Steerer::State::setRates() {
    const auto rateOf = [](const ActiveDesire& each) { return each.traits->isFlocking() ? kFlockingRate : kOwnRate; };
    float gain = 0;
    float arrivals = 0;
    for (const ActiveDesire& each : active) {
        const Law law = each.params.law;
        arrivals += law == Law::Arrive ? 1 : 0;
        if (law != Law::Arrive && law != Law::Separate && law != Law::AvoidAgents) {
            gain += rateOf(each) * each.desire->weight * seconds;
        }
    }
    // Desires that together asked for more than the whole change in one step would ring, so long steps soften them.
    const float softening = 1 / std::max(gain, 1.F);
    for (ActiveDesire& each : active) {
        detail::DesireParams& params = each.params;
        params.seconds = seconds;
        params.creepSpeed = creepSpeed;
        params.noiseIndex = static_cast<std::uint32_t>(static_cast<std::uint64_t>(time));
        params.phase = static_cast<float>(time - std::floor(time));
        if (params.law == Law::Arrive) {
            params.rate = 1 / (seconds * arrivals);
        } else if (params.law == Law::AvoidAgents) {
            params.rate = 1 / (seconds * std::max(each.desire->weight, 1.F));
        } else {
            // Neighbours correct toward each other, so each may take only half a step's worth.
            params.rate = each.traits->isFlocking()
                              ? std::min(kFlockingRate * softening, 0.5F / seconds / each.desire->weight)
                              : kOwnRate * softening;
        }
    }
}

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

Steerer::Steerer(Steering steering, std::uint64_t seed) : state_(std::make_unique<State>()) {
    state_->steering = std::move(steering);
    state_->plan(seed);
}

Steerer::~Steerer() = default;

const Steering& Steerer::steering() const {
    return state_->steering;
}

void Steerer::sense(const Agents& agents, Surroundings& surroundings, float seconds, const Compute& compute) {
    State& state = *state_;
    detail::requireRange({}, "the length of a step", seconds, 1e-6, 1e3);
    state.dimensions = agents.dimensions();
    state.seconds = seconds;
    state.creepSpeed = creepSpeedOf(state.active, agents, compute.simd);
    state.setRates();
    if (!state.active.empty()) {
        state.sharedMaxSpeed = sharedValue(agents.maxSpeeds(), compute.simd);
        state.sharedMass = state.needsMasses ? sharedValue(agents.masses(), compute.simd) : std::nullopt;
    }
    for (ActiveDesire& each : state.active) {
        each.targets.update(agents.size(), surroundings, seconds, compute.workers);
    }
    if (state.isSorted) {
        state.findNeighbors(agents, surroundings, compute);
    }
    state.time += seconds;
    state.isOddStep = !state.isOddStep;
    state.sensedRevision = agents.revision();
}

void Steerer::steer(Agents& agents, const Compute& compute) {
    State& state = *state_;
    if (std::exchange(state.sensedRevision, std::nullopt) != agents.revision()) {
        throw Error("these agents have not been sensed as they are now", "call sense before each steer");
    }
    if (state.active.empty() || agents.size() == 0) {
        return;
    }
    // Sorted agents are read from the grid's copy, so what the first pass does to them is overwritten.
    if (!state.isSorted || state.isSparse) {
        state.steerAll(agents, std::nullopt, compute);
    }
    if (state.isSorted) {
        state.steerAll(agents, state.own.grid.order(), compute);
    }
}

float Steerer::creepSpeed() const {
    return state_->creepSpeed;
}

std::span<const std::uint32_t> Steerer::spatialOrder() const {
    return state_->isSparse ? std::span<const std::uint32_t>() : state_->own.grid.order();
}

std::optional<Vec3> Steerer::targetOf(std::size_t desire, const Agents& agents, std::size_t index) const {
    const auto found = std::ranges::find(state_->active, &state_->steering.desires.at(desire), &ActiveDesire::desire);
    if (found == state_->active.end()) {
        return std::nullopt;
    }
    const auto target = found->targets.of(agents.ranks()[index], agents.positions()[index], agents.velocities()[index],
                                          agents.dimensions());
    return target.exists ? std::optional(target.position) : std::nullopt;
}

} // namespace weft
