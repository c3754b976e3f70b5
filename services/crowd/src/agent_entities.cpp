#include "agent_entities.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

bool isSamePlacement(const Placement& a, const Placement& b) {
    return a.position == b.position && a.rotation == b.rotation && a.scale == b.scale;
}

/// A state with the values in which `wanted` differs from `before`.
AgentState withChanges(AgentState state, const AgentState& before, const AgentState& wanted, int dimensions) {
    const auto take = [&](auto field) { state.*field = wanted.*field != before.*field ? wanted.*field : state.*field; };
    if (wanted.heading != before.heading) {
        turnAgent(state, wanted.heading, dimensions);
    }
    if (wanted.velocity != before.velocity) {
        turnAgent(state, wanted.velocity, dimensions);
    }
    take(&AgentState::position);
    take(&AgentState::velocity);
    take(&AgentState::mass);
    take(&AgentState::radius);
    take(&AgentState::maxSpeed);
    return state;
}

} // namespace

/// The direction that an entity's picture faces at rotation 0.
Vec2 AgentEntities::frontOf(Entity entity) const {
    return unitOr(keys_.front.getOr(entity, {0, 1}), Vec2(0, 1));
}

AgentEntity AgentEntities::propertiesOf(AgentId id, Entity entity) const {
    const Placement space = keys_.parent.get(entity) ? keys_.world.parentPlacement(entity) : Placement();
    return {id,
            entity,
            space,
            keys_.position.get(entity),
            keys_.velocity.get(entity),
            keys_.heading.get(entity),
            keys_.mass.get(entity),
            keys_.radius.get(entity),
            keys_.maxSpeed.get(entity),
            keys_.rotation.get(entity).z};
}

AgentState AgentEntities::withBodyOf(const AgentEntity& now, const AgentEntity& before, AgentState state) const {
    state.mass = now.mass;
    if (now.radius != before.radius) {
        state.radius = now.radius != 0 ? now.radius : kGroupRadius;
    }
    if (now.maxSpeed != before.maxSpeed) {
        state.maxSpeed = now.maxSpeed != 0 ? now.maxSpeed : kGroupMaxSpeed;
    }
    return spawner_.withDefaults(now.id, state);
}

void AgentEntities::report(Entity entity, const Error& error) const {
    const std::string& message = error.diagnostic().message;
    const auto properties = {"Position", "Velocity", "Heading", "Mass", "Radius", "MaxSpeed"};
    const auto* named =
        std::ranges::find_if(properties, [&](const char* name) { return message.find(name) != std::string::npos; });
    info_.diagnostics().error(keys_.world.origin(entity, named != properties.end() ? *named : "AgentGroup"),
                              fmt::format("{}: {}", keys_.world.nameOf(entity), message));
}

const AgentEntity* AgentEntities::find(AgentId id) const {
    const auto found = std::ranges::lower_bound(members_, id, {}, &AgentEntity::id);
    return found != members_.end() && found->id == id ? &*found : nullptr;
}

std::optional<AgentId> AgentEntities::add(Entity entity, const std::function<void()>& claim) {
    const AgentEntity member = propertiesOf(store_.agents().nextId(), entity);
    const Vec2 facing = rotated(frontOf(entity), keys_.world.angleOf(entity));
    const Vec3 heading = member.heading != Vec3(0) ? member.heading : Vec3(facing, 0);
    try {
        claim();
        store_.add(withBodyOf(member, {}, {member.space.apply(member.position), member.velocity, heading}));
    } catch (const Error& error) {
        report(entity, error);
        return std::nullopt;
    }
    write(members_.emplace_back(member));
    return member.id;
}

void AgentEntities::erase(std::span<const AgentId> ids) {
    std::erase_if(members_, [ids](const AgentEntity& member) { return std::ranges::binary_search(ids, member.id); });
}

void AgentEntities::queueDeparted() {
    for (const AgentEntity& member : members_) {
        if (keys_.group.getOr(member.entity, {}) != info_.entity) {
            store_.queueRemoval(member.id);
        }
    }
}

void AgentEntities::readAll() {
    std::ranges::for_each(members_, [this](AgentEntity& member) { read(member); });
}

void AgentEntities::writeAll() {
    std::ranges::for_each(members_, [this](AgentEntity& member) { write(member); });
}

void AgentEntities::change(AgentId id, const AgentState& before, const AgentState& wanted) {
    const AgentEntity* found = find(id);
    AgentEntity* member = found != nullptr ? &members_[static_cast<std::size_t>(found - members_.data())] : nullptr;
    if (member != nullptr) {
        read(*member);
    }
    const std::size_t index = store_.indexOf(id);
    store_.set(index, withChanges(store_.current(index), before, wanted, store_.agents().dimensions()));
    if (member == nullptr || !keys_.world.isAlive(member->entity)) {
        return;
    }
    const auto share = [&](const Property<float>& key, float AgentState::* field, float& synced) {
        if (wanted.*field != before.*field) {
            key.set(member->entity, synced = wanted.*field);
        }
    };
    share(keys_.mass, &AgentState::mass, member->mass);
    share(keys_.radius, &AgentState::radius, member->radius);
    share(keys_.maxSpeed, &AgentState::maxSpeed, member->maxSpeed);
    write(*member);
    if (wanted.position != before.position) {
        keys_.world.teleport(member->entity, member->position);
    }
}

void AgentEntities::read(AgentEntity& member) {
    if (!keys_.world.isAlive(member.entity) || store_.isRemovalQueued(member.id)) {
        return;
    }
    const AgentEntity now = propertiesOf(member.id, member.entity);
    const bool hasJumped = now.position != member.position || !isSamePlacement(now.space, member.space);
    const bool hasTurned = now.heading != member.heading || now.rotation != member.rotation;
    const bool hasNewBody = now.mass != member.mass || now.radius != member.radius || now.maxSpeed != member.maxSpeed;
    if (!hasJumped && !hasTurned && !hasNewBody && now.velocity == member.velocity) {
        return;
    }
    const int dimensions = store_.agents().dimensions();
    const std::size_t index = store_.indexOf(member.id);
    AgentState state = store_.current(index);
    if (hasJumped) {
        // Where only the parent has moved, it carries the agent from where that is now, which may be a step further on.
        state.position =
            now.space.apply(now.position != member.position ? now.position : member.space.toLocal(state.position));
    }
    if (hasTurned) {
        const Vec2 facing = rotated(frontOf(member.entity), now.space.turn() + Angle::degrees(now.rotation));
        turnAgent(state, now.heading != member.heading ? now.heading : Vec3(facing, 0), dimensions);
    }
    if (now.velocity != member.velocity) {
        turnAgent(state, now.velocity, dimensions);
        state.velocity = now.velocity;
    }
    if (hasNewBody) {
        state = withBodyOf(now, member, state);
    }
    member = now;
    try {
        store_.set(index, state);
    } catch (const Error& error) {
        report(member.entity, error);
    }
}

void AgentEntities::write(AgentEntity& member) {
    if (!keys_.world.isAlive(member.entity) || keys_.group.get(member.entity) != info_.entity) {
        return;
    }
    // What was written to the entity from outside since the last `read` is newer than the agent.
    read(member);
    const AgentState state = store_.agents().get(store_.indexOf(member.id));
    const bool hasParent = static_cast<bool>(keys_.parent.get(member.entity));
    member.position = hasParent ? member.space.toLocal(state.position) : state.position;
    member.velocity = state.velocity;
    member.heading = state.heading;
    keys_.position.set(member.entity, member.position);
    keys_.velocity.set(member.entity, member.velocity);
    keys_.heading.set(member.entity, member.heading);
    if (const Vec2 heading(state.heading); heading != Vec2(0)) {
        const Vec2 front = frontOf(member.entity);
        const Angle turn = exact::atan2(glm::dot(perpendicular(front), heading), glm::dot(front, heading));
        member.rotation = static_cast<float>((turn - member.space.turn()).wrapped().inDegrees());
        keys_.rotation.edit(member.entity).z = member.rotation;
    }
}

} // namespace weft::detail
