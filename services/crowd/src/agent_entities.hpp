#pragma once

#include "spawner.hpp"

namespace weft::detail {

/// An agent that is an entity, with the entity's properties when the two were last in sync.
struct AgentEntity {
    AgentId id = 0;
    Entity entity;
    /// The parent's space, in which `position` and `rotation` count. `velocity` and `heading` count in the world's.
    Placement space;
    Vec3 position{0};
    Vec3 velocity{0};
    Vec3 heading{0};
    float mass = 0;
    /// For these two, 0 is the group's.
    float radius = 0;
    float maxSpeed = 0;
    /// In degrees.
    float rotation = 0;
};

/// State: the Agent entities of one group. It keeps them and their agents in sync.
class AgentEntities {
public:
    AgentEntities(const GroupInfo& info, AgentStore& store, const Spawner& spawner)
        : info_(info), keys_(info.crowd.keys), store_(store), spawner_(spawner) {}

    /// By id.
    [[nodiscard]] std::span<const AgentEntity> all() const { return members_; }
    /// Null for an agent with no entity.
    [[nodiscard]] const AgentEntity* find(AgentId id) const;

    /// Adds an agent for an entity. Reports why, and gives nothing, if `claim` throws or a value is out of range.
    std::optional<AgentId> add(Entity entity, const std::function<void()>& claim);
    /// The ids are sorted.
    void erase(std::span<const AgentId> ids);
    /// Queues the removal of each agent whose entity has gone or names another group.
    void queueDeparted();
    /// Gives the agents what was written to their entities from outside.
    void readAll();
    /// Does that, and then gives the entities their agents' values.
    void writeAll();
    /// Gives any agent, and its entity if it has one, the values in which `wanted` differs from `before`.
    void change(AgentId id, const AgentState& before, const AgentState& wanted);

private:
    [[nodiscard]] AgentEntity propertiesOf(AgentId id, Entity entity) const;
    [[nodiscard]] Vec2 frontOf(Entity entity) const;
    /// Takes the mass of `now`, and its radius and top speed where they differ from those of `before`.
    [[nodiscard]] AgentState withBodyOf(const AgentEntity& now, const AgentEntity& before, AgentState state) const;
    void read(AgentEntity& member);
    void write(AgentEntity& member);
    void report(Entity entity, const Error& error) const;

    const GroupInfo& info_;
    const CrowdKeys& keys_;
    AgentStore& store_;
    const Spawner& spawner_;
    std::vector<AgentEntity> members_;
};

} // namespace weft::detail
