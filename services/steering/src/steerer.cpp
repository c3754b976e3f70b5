// Turns desires into rules, and takes the agents through all of them one tile at a time.
#include "neighbor_grid.hpp"
#include "targets.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace weft {
namespace {

using detail::Contact;
using detail::Law;
using detail::Tile;

/// The share of a wanted change of velocity that a desire asks for in a second.
constexpr float kOwnRate = 10;
constexpr float kFlockingRate = 4;
/// The share of an arrival's speed below which an agent only jostles.
constexpr float kCreepShare = 0.2F;
/// Stands in for the range of a sensor that has none, where a law needs a length.
constexpr float kDefaultScale = 10;

/// The least and the greatest of some numbers.
std::pair<float, float> rangeOf(std::span<const float> numbers, Simd simd) {
    std::pair<float, float> range;
    detail::kernelsFor(simd, 2).bounds(numbers.data(), numbers.size(), range.first, range.second);
    return range;
}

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

} // namespace

namespace detail {

/// A group that some desire looks at.
struct Watched {
    const Desire* namedBy = nullptr;
    const Agents* agents = nullptr;
    detail::NeighborGrid grid;
};

/// A desire that is running.
struct Running {
    const Desire* desire;
    const detail::DesireTraits* traits;
    detail::Targets targets;
    Watched* watched = nullptr;
    detail::Rule rule;
    detail::Sweep sweep;
    /// For AvoidAgents, the distance within which two agents can touch in a step.
    float contactRange = 0;
    /// The first flocking desire that sees the same neighbours: one sweep serves them all.
    Running* sweeper = nullptr;

    [[nodiscard]] bool isFirm() const { return traits->isFirm() && !desire->isInverse; }
    [[nodiscard]] bool isBlind() const { return traits->seesAgents() && watched->agents == nullptr; }
};

} // namespace detail

using detail::Running;

namespace {

float creepSpeedOf(const std::vector<Running>& running, const Agents& agents, Simd simd) {
    const auto withLaw = [&running](Law law) {
        return std::ranges::find_if(
            running, [law](const Running& each) { return each.rule.law == law && !each.desire->isInverse; });
    };
    if (withLaw(Law::Arrive) == running.end() || withLaw(Law::Separate) == running.end() || agents.size() == 0) {
        return 0;
    }
    const float speed =
        kCreepShare * std::min(withLaw(Law::Arrive)->desire->desiredSpeed, rangeOf(agents.maxSpeeds(), simd).second);
    return speed > 1e-6F ? speed : 0;
}

} // namespace

struct Steerer::State {
    void plan(std::uint64_t seed);
    void setRates();
    void findNeighbors(const Agents& agents, Surroundings& surroundings, const Compute& compute);
    void load(const Agents& agents, Tile& tile, std::uint32_t* ranks) const;
    void addForces(const detail::Kernels& kernels, Tile& tile, const std::uint32_t* ranks) const;
    void keepClear(const detail::Kernels& kernels, Tile& tile) const;
    void store(Agents& agents, const Tile& tile) const;

    Steering steering;
    /// Highest priority first, and without those of no weight.
    std::vector<Running> running;
    detail::Watched own;
    std::map<std::string, detail::Watched> others;
    detail::Lattice lattice;
    std::vector<Obstacle> obstacles;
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

void Steerer::State::plan(std::uint64_t seed) {
    detail::requireRange({}, "MaxForce", steering.maxForce == kUnlimited ? 0 : steering.maxForce, 0);
    for (const Desire& desire : steering.desires) {
        desire.validate();
        if (desire.weight > 0) {
            running.push_back({&desire, &detail::traitsOf(desire.type), detail::Targets(desire)});
        }
    }
    std::ranges::stable_sort(running, std::greater(), [](const Running& each) { return each.desire->priority; });
    needsMasses = steering.maxForce != kUnlimited;
    for (Running& each : running) {
        const Desire& desire = *each.desire;
        const detail::DesireTraits& traits = *each.traits;
        seed = seed * 0x9e3779b97f4a7c15U + 1;
        each.rule = {.law = traits.law,
                     .desire = &desire,
                     .range = traits.isFollowing ? kUnlimited : desire.sensorRange.value_or(kUnlimited),
                     .cone = traits.isFollowing ? detail::kNoCone : coneOf(desire),
                     .scale = std::max(desire.sensorRange.value_or(kDefaultScale), 1e-6F),
                     .totalForce = steering.maxForce,
                     .seed = static_cast<std::uint32_t>(seed >> 32U)};
        if (traits.seesAgents()) {
            each.watched = desire.group.empty() ? &own : &others[desire.group];
            each.watched->namedBy = &desire;
            each.sweep = {.lattice = &lattice,
                          .range = std::max(each.rule.range, 1e-6F),
                          .cone = each.rule.cone,
                          .scale = each.rule.scale,
                          .cap = desire.maxNeighbors};
        }
        if (traits.isFlocking()) {
            each.sweeper = &*std::ranges::find_if(running, [&each](const Running& other) {
                return other.traits->isFlocking() && other.watched == each.watched &&
                       other.sweep.range == each.sweep.range && other.sweep.cone == each.sweep.cone &&
                       other.sweep.cap == each.sweep.cap;
            });
            (traits.law == Law::Separate ? each.sweeper->sweep.wantsPush : each.sweeper->sweep.wantsMeans) = true;
        }
        isSorted = isSorted || traits.seesAgents() || traits.law == Law::AvoidSolids;
        needsHeadings = needsHeadings || each.rule.cone != detail::kNoCone || !(traits.isFlocking() || traits.isFirm());
        needsMasses = needsMasses || desire.maxForce != kUnlimited || traits.law == Law::Arrive;
        needsRadii = needsRadii || traits.isFirm();
        needsRanks = needsRanks || desire.points.size() > 1 || !desire.shapes.empty();
    }
}

void Steerer::State::setRates() {
    const auto rateOf = [](const Running& each) { return each.traits->isFlocking() ? kFlockingRate : kOwnRate; };
    float gain = 0;
    float arrivals = 0;
    for (const Running& each : running) {
        const Law law = each.rule.law;
        arrivals += law == Law::Arrive ? 1 : 0;
        if (law != Law::Arrive && law != Law::Separate && law != Law::AvoidAgents) {
            gain += rateOf(each) * each.desire->weight * seconds;
        }
    }
    // Desires that together asked for more than the whole change in one step would ring, so long steps soften them.
    const float softening = 1 / std::max(gain, 1.F);
    for (Running& each : running) {
        detail::Rule& rule = each.rule;
        rule.seconds = seconds;
        rule.creepSpeed = creepSpeed;
        rule.beat = static_cast<std::uint32_t>(static_cast<std::uint64_t>(time));
        rule.phase = static_cast<float>(time - std::floor(time));
        if (rule.law == Law::Arrive) {
            rule.rate = 1 / (seconds * arrivals);
        } else if (rule.law == Law::AvoidAgents) {
            rule.rate = 1 / (seconds * std::max(each.desire->weight, 1.F));
        } else {
            // Neighbours correct toward each other, so each may take only half a step's worth.
            rule.rate = each.traits->isFlocking()
                            ? std::min(kFlockingRate * softening, 0.5F / seconds / each.desire->weight)
                            : kOwnRate * softening;
        }
    }
}

void Steerer::State::findNeighbors(const Agents& agents, Surroundings& surroundings, const Compute& compute) {
    const auto largest = [&](std::span<const float> numbers) {
        return std::max(rangeOf(numbers, compute.simd).second, 0.F);
    };
    const Bounds ownBounds = boundsOf(agents, compute.simd);
    Bounds bounds = ownBounds;
    std::size_t count = agents.size();
    own.agents = &agents;
    for (auto& [name, watched] : others) {
        watched.agents = surroundings.group(*watched.namedBy);
        if (watched.agents != nullptr) {
            const Bounds theirs = boundsOf(*watched.agents, compute.simd);
            bounds = {glm::min(bounds.min, theirs.min), glm::max(bounds.max, theirs.max)};
            count = std::max(count, watched.agents->size());
        }
    }

    float range = 0;
    float solidReach = 0;
    bool wantsRadii = false;
    for (Running& each : running) {
        if (each.rule.law == Law::AvoidSolids) {
            const float ahead = largest(agents.maxSpeeds()) * std::max(each.desire->timeHorizon, seconds);
            solidReach = std::max({solidReach, 2 * largest(agents.radii()) + ahead, 1e-6F});
        } else if (each.rule.law == Law::AvoidAgents && !each.isBlind()) {
            const float touching = 1.2F * (largest(agents.radii()) + largest(each.watched->agents->radii()));
            const float speed = std::max(largest(agents.maxSpeeds()), largest(each.watched->agents->maxSpeeds()));
            each.contactRange = touching + 2 * speed * seconds;
            each.sweep.range = each.desire->sensorRange.value_or(touching + speed * each.desire->timeHorizon);
            wantsRadii = true;
        }
        if (each.traits->seesAgents() && !each.isBlind()) {
            range = std::max({range, each.sweep.range, each.contactRange});
        }
    }
    obstacles.clear();
    if (solidReach > 0) {
        surroundings.obstacles(Vec2(ownBounds.min) - solidReach, Vec2(ownBounds.max) + solidReach, obstacles);
    }

    lattice = detail::latticeFor(bounds, count, range > 0 ? range : solidReach, dimensions);
    own.grid.build(agents, lattice, dimensions, {true, wantsRadii}, compute);
    for (auto& [name, watched] : others) {
        if (watched.agents != nullptr && watched.agents != &agents) {
            watched.grid.build(*watched.agents, lattice, dimensions, {true, wantsRadii}, compute);
        }
    }
    for (Running& each : running) {
        if (each.traits->seesAgents()) {
            detail::Sweep& sweep = each.sweep;
            sweep.ownCells = own.grid.cells();
            sweep.ownStarts = own.grid.sorted().starts;
            sweep.isOwnGroup = each.watched->agents == &agents;
            sweep.others = (sweep.isOwnGroup ? own : *each.watched).grid.sorted();
            // A cap keeps the first neighbours that it meets. Meeting them from each side in turn favours neither.
            sweep.isBackward = isOddStep;
        }
    }
}

void Steerer::State::load(const Agents& agents, Tile& tile, std::uint32_t* ranks) const {
    const auto fetch = [&](const auto* from, auto* to) {
        if (isSorted) {
            detail::gather(from, own.grid.order().data() + tile.first, tile.count, to);
        } else {
            std::copy_n(from + tile.first, tile.count, to);
        }
    };
    const detail::SortedAgents sorted = own.grid.sorted();
    const auto positions = isSorted ? sorted.position : detail::axesOf(agents.positions());
    const auto velocities = isSorted ? sorted.velocity : detail::axesOf(agents.velocities());
    for (std::size_t axis = 0; axis < static_cast<std::size_t>(dimensions); ++axis) {
        std::copy_n(positions.at(axis) + tile.first, tile.count, tile.position.at(axis).data());
        std::copy_n(velocities.at(axis) + tile.first, tile.count, tile.velocity.at(axis).data());
        if (needsHeadings) {
            fetch(detail::axesOf(agents.headings()).at(axis), tile.heading.at(axis).data());
        }
    }
    tile.ids = agents.ids().data();
    tile.order = isSorted ? own.grid.order().data() + tile.first : nullptr;
    if (!sharedMaxSpeed) {
        fetch(agents.maxSpeeds().data(), tile.maxSpeed.data());
    }
    if (needsMasses && !sharedMass) {
        tile.inverseMass.fill(1);
        fetch(agents.masses().data(), tile.inverseMass.data());
        for (float& mass : tile.inverseMass) {
            mass = 1 / mass;
        }
    }
    if (needsRadii) {
        fetch(agents.radii().data(), tile.radius.data());
    }
    if (needsRanks) {
        fetch(agents.ranks().data(), ranks);
    }
}

void Steerer::State::addForces(const detail::Kernels& kernels, Tile& tile, const std::uint32_t* ranks) const {
    const Running* swept = nullptr;
    for (const Running& each : running) {
        if (!each.isBlind()) {
            if (each.traits->inputs != detail::Inputs::None) {
                each.targets.fill(tile, ranks, dimensions);
            } else if (each.traits->isFlocking() && swept != each.sweeper) {
                swept = each.sweeper;
                kernels.sumNeighbors(swept->sweep, tile);
            } else if (each.rule.law == Law::AvoidAgents) {
                swept = nullptr;
                kernels.foreseeAgents(each.sweep, each.rule, tile);
            } else if (each.rule.law == Law::AvoidSolids) {
                swept = nullptr;
                kernels.foreseeSolids(obstacles, each.rule, tile);
            }
            kernels.want(each.rule, tile);
        }
        const int priority = each.desire->priority;
        const bool isLast = &each == &running.back();
        if (isLast || (&each + 1)->desire->priority != priority) {
            kernels.spend(tile, steering.maxForce, seconds, priority == running.front().desire->priority, isLast);
        }
    }
}

void Steerer::State::keepClear(const detail::Kernels& kernels, Tile& tile) const {
    for (const Contact contact : {Contact::Slide, Contact::Project, Contact::Shorten}) {
        for (const Law law : {Law::AvoidAgents, Law::AvoidSolids, Law::Contain}) {
            for (const Running& each : running) {
                if (each.rule.law != law || !each.isFirm() || each.isBlind()) {
                    continue;
                }
                if (law == Law::AvoidAgents) {
                    detail::Sweep near = each.sweep;
                    near.range = each.contactRange;
                    kernels.touchAgents(near, seconds, contact, tile);
                } else if (law == Law::AvoidSolids) {
                    kernels.touchSolids(obstacles, seconds, contact, tile);
                } else if (law == Law::Contain && contact == Contact::Project) {
                    kernels.touchWalls(each.rule, tile);
                }
            }
        }
    }
}

void Steerer::State::store(Agents& agents, const Tile& tile) const {
    const detail::Axes<float> velocities = detail::axesOf(agents.editVelocities());
    for (std::size_t axis = 0; axis < static_cast<std::size_t>(dimensions); ++axis) {
        const float* from = tile.velocity.at(axis).data();
        float* to = velocities.at(axis);
        if (isSorted) {
            const std::uint32_t* order = own.grid.order().data() + tile.first;
#pragma GCC unroll 8
            for (std::size_t index = 0; index < tile.count; ++index) {
                to[order[index]] = from[index];
            }
        } else {
            std::copy_n(from, tile.count, to + tile.first);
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
    state.creepSpeed = creepSpeedOf(state.running, agents, compute.simd);
    state.setRates();
    if (!state.running.empty()) {
        state.sharedMaxSpeed = sharedValue(agents.maxSpeeds(), compute.simd);
        state.sharedMass = state.needsMasses ? sharedValue(agents.masses(), compute.simd) : std::nullopt;
    }
    for (Running& each : state.running) {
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
    const State& state = *state_;
    if (std::exchange(state_->sensedRevision, std::nullopt) != agents.revision()) {
        throw Error("these agents have not been sensed as they are now", "call sense before each steer");
    }
    if (state.running.empty() || agents.size() == 0) {
        return;
    }
    const detail::Kernels& kernels = detail::kernelsFor(compute.simd, state.dimensions);
    detail::forEachBlock(compute.workers, agents.size(), 4 * Tile::kSize, [&](std::size_t begin, std::size_t end) {
        Tile tile{};
        tile.maxSpeed.fill(state.sharedMaxSpeed.value_or(0));
        tile.inverseMass.fill(1 / state.sharedMass.value_or(1));
        std::array<std::uint32_t, Tile::kSize> ranks{};
        for (tile.first = begin; tile.first < end; tile.first += Tile::kSize) {
            tile.count = std::min(Tile::kSize, end - tile.first);
            state.load(agents, tile, ranks.data());
            state.addForces(kernels, tile, ranks.data());
            state.keepClear(kernels, tile);
            state.store(agents, tile);
        }
    });
}

float Steerer::creepSpeed() const {
    return state_->creepSpeed;
}

std::span<const std::uint32_t> Steerer::spatialOrder() const {
    return state_->own.grid.order();
}

std::optional<Vec3> Steerer::targetOf(std::size_t desire, const Agents& agents, std::size_t index) const {
    const auto found = std::ranges::find(state_->running, &state_->steering.desires.at(desire), &Running::desire);
    if (found == state_->running.end()) {
        return std::nullopt;
    }
    const auto target = found->targets.of(agents.ranks()[index], agents.positions()[index], agents.velocities()[index],
                                          agents.dimensions());
    return target.exists ? std::optional(target.position) : std::nullopt;
}

} // namespace weft
