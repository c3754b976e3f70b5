// Keeps Agent entities and their agents in step. `Position` counts in the parent's space, as for any entity; `Velocity`
// and `Heading` count in the world's.
#include "group_state.hpp"

#include <fmt/core.h>

namespace weft::detail {
namespace {

bool isSamePlacement(const Placement& a, const Placement& b) {
    return a.position == b.position && a.rotation == b.rotation && a.scale == b.scale;
}

/// The direction that an entity's picture faces at rotation 0.
Vec2 frontOf(const CrowdKeys& keys, Entity entity) {
    return unitOr(keys.front.getOr(entity, {0, 1}), Vec2(0, 1));
}

Member memberNow(const CrowdKeys& keys, AgentId id, Entity entity) {
    return {id,
            entity,
            keys.parent.get(entity) ? keys.world.parentPlacement(entity) : Placement(),
            keys.position.get(entity),
            keys.velocity.get(entity),
            keys.heading.get(entity),
            {keys.mass.get(entity), keys.radius.get(entity), keys.maxSpeed.get(entity)},
            keys.rotation.get(entity).z};
}

/// Takes those of a member's Mass, Radius and MaxSpeed that differ from what they were.
void takeBuild(const GroupState& group, const Member& member, Vec3 before, AgentState& state) {
    const Vec2 drawn = group.drawnBuild(member.id);
    state.mass = member.build.x;
    if (member.build.y != before.y) {
        state.radius = member.build.y != 0 ? member.build.y : drawn.x;
    }
    if (member.build.z != before.z) {
        state.maxSpeed = member.build.z != 0 ? member.build.z : drawn.y;
    }
}

void reportMember(const GroupState& group, Entity entity, const Error& error) {
    const World& world = group.crowd.world;
    const std::string& message = error.diagnostic().message;
    const auto properties = {"Position", "Velocity", "Heading", "Mass", "Radius", "MaxSpeed"};
    const auto* named =
        std::ranges::find_if(properties, [&](const char* name) { return message.find(name) != std::string::npos; });
    group.crowd.context.diagnostics().error(world.origin(entity, named != properties.end() ? *named : "AgentGroup"),
                                            fmt::format("{}: {}", world.nameOf(entity), message));
}

} // namespace

std::optional<AgentId> GroupState::join(Entity agent) {
    Member member = memberNow(crowd.keys, agents.nextId(), agent);
    const Vec2 facing = rotated(frontOf(crowd.keys, agent), crowd.world.angleOf(agent));
    AgentState state{member.space.apply(member.position), member.velocity,
                     member.heading != Vec3(0) ? member.heading : Vec3(facing, 0)};
    state = withDrawnBuild(member.id, state);
    takeBuild(*this, member, Vec3(0), state);
    try {
        crowd.claimAgents(1);
        add(state);
    } catch (const Error& error) {
        reportMember(*this, agent, error);
        return std::nullopt;
    }
    write(members.emplace_back(member));
    return member.id;
}

Member* GroupState::memberOf(AgentId id) {
    const auto found = std::ranges::lower_bound(members, id, {}, &Member::id);
    return found != members.end() && found->id == id ? &*found : nullptr;
}

void GroupState::read(Member& member) {
    if (!crowd.world.isAlive(member.entity) || leaving.contains(member.id)) {
        return;
    }
    const Member now = memberNow(crowd.keys, member.id, member.entity);
    const bool hasJumped = now.position != member.position || !isSamePlacement(now.space, member.space);
    if (!hasJumped && now.velocity == member.velocity && now.heading == member.heading && now.build == member.build &&
        now.rotation == member.rotation) {
        return;
    }
    const std::size_t index = agents.indexOf(member.id).value();
    headingWatch.follow(agents, index);
    AgentState state = agents.get(index);
    if (hasJumped) {
        // Where only the parent has moved, it carries the agent from where that is now, which may be a step further on.
        state.position =
            now.space.apply(now.position != member.position ? now.position : member.space.toLocal(state.position));
    }
    if (now.heading != member.heading || now.rotation != member.rotation) {
        const Vec2 facing =
            rotated(frontOf(crowd.keys, member.entity), now.space.turn() + Angle::degrees(now.rotation));
        turnAgent(state, now.heading != member.heading ? now.heading : Vec3(facing, 0), agents.dimensions());
    }
    if (now.velocity != member.velocity) {
        turnAgent(state, now.velocity, agents.dimensions());
        state.velocity = now.velocity;
    }
    if (now.build != member.build) {
        takeBuild(*this, now, member.build, state);
    }
    member = now;
    isFinderStale = true;
    try {
        agents.set(index, state);
        headingWatch.note(agents, index);
    } catch (const Error& error) {
        reportMember(*this, member.entity, error);
    }
}

void GroupState::write(Member& member) {
    const CrowdKeys& keys = crowd.keys;
    if (!crowd.world.isAlive(member.entity) || keys.group.get(member.entity) != entity) {
        return;
    }
    // What was written from outside since the last `read` is newer than the agent.
    read(member);
    const AgentState state = agents.get(agents.indexOf(member.id).value());
    const bool hasParent = static_cast<bool>(keys.parent.get(member.entity));
    member.position = hasParent ? member.space.toLocal(state.position) : state.position;
    member.velocity = state.velocity;
    member.heading = state.heading;
    keys.position.set(member.entity, member.position);
    keys.velocity.set(member.entity, member.velocity);
    keys.heading.set(member.entity, member.heading);
    if (const Vec2 heading(state.heading); heading != Vec2(0)) {
        const Vec2 front = frontOf(keys, member.entity);
        const Angle turn = exact::atan2(glm::dot(perpendicular(front), heading), glm::dot(front, heading));
        member.rotation = static_cast<float>((turn - member.space.turn()).wrapped().inDegrees());
        keys.rotation.edit(member.entity).z = member.rotation;
    }
}

} // namespace weft::detail
