#pragma once

#include <weft/steering/agents.hpp>
#include <weft/steering/compute.hpp>
#include <weft/steering/route.hpp>
#include <weft/steering/steering.hpp>

#include <memory>

namespace weft {

/// A convex solid in the plane, of any height: all that lies within `radius` of its corners' hull.
struct Obstacle {
    /// The first `count` of them, counter-clockwise.
    std::array<Vec2, 8> corners{};
    std::uint32_t count = 1;
    float radius = 0;
};

/// What desires can see beyond their own group. The base class shows them nothing.
class Surroundings {
public:
    Surroundings() = default;
    Surroundings(const Surroundings&) = delete;
    Surroundings& operator=(const Surroundings&) = delete;
    virtual ~Surroundings() = default;

    /// Where the entity that a target names is, if it exists.
    [[nodiscard]] virtual std::optional<Vec3> entity(const PointTarget& /*target*/) { return std::nullopt; }
    /// Appends the points of the entity that a curve names, if it exists.
    virtual void points(const EntityCurve& /*curve*/, std::vector<Vec3>& /*found*/) {}
    /// The group that a desire names, or null.
    [[nodiscard]] virtual const Agents* group(const Desire& /*desire*/) { return nullptr; }
    /// Appends the obstacles near a box.
    virtual void obstacles(Vec2 /*min*/, Vec2 /*max*/, std::vector<Obstacle>& /*found*/) {}
    /// The way to the nearest of a Navigate desire's goals, or null.
    [[nodiscard]] virtual std::shared_ptr<const Route> route(const Desire& /*desire*/,
                                                             std::span<const Vec2> /*goals*/) {
        return nullptr;
    }
};

/// Runs one group's desires. Once its buffers have grown, a step allocates nothing.
class Steerer {
public:
    /// `seed` varies Wander. Throws if a desire is at fault.
    explicit Steerer(Steering steering, std::uint64_t seed = 0);
    Steerer(const Steerer&) = delete;
    Steerer& operator=(const Steerer&) = delete;
    ~Steerer();

    /// The desires that it runs.
    [[nodiscard]] const Steering& steering() const;

    /// Notes all that the desires can see in a step of this length. Groups that watch each other all sense first.
    void sense(const Agents& agents, Surroundings& surroundings, float seconds, const Compute& compute);
    /// Changes the velocities of the agents that were sensed, which must be as they were then. `advanceAgents` moves
    /// them.
    void steer(Agents& agents, const Compute& compute);

    /// For `advanceAgents`: the speed below which agents only jostle. It is 0 unless they both arrive and separate.
    [[nodiscard]] float creepSpeed() const;
    /// The indices in an order that keeps neighbours together, as of `sense`; empty if they were not all sorted.
    [[nodiscard]] std::span<const std::uint32_t> spatialOrder() const;
    /// The target that a desire, by its place in `steering()`, gave the agent at an index in the last step, if any.
    [[nodiscard]] std::optional<Vec3> targetOf(std::size_t desire, const Agents& agents, std::size_t index) const;

private:
    /// Keeps the private grid and the kernels out of a public header.
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace weft
