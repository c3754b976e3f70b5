// Where a group's new agents stand, and what they are like. Each agent's draws depend only on the seed and its id.
#include "group_state.hpp"

#include <fmt/core.h>

namespace weft::detail {
namespace {

enum class Purpose : std::uint64_t { Build, Place, Heading };

Random streamOf(const GroupState& group, AgentId id, Purpose purpose) {
    return Random(Random(group.seed + 4 * std::uint64_t{id} + static_cast<std::uint64_t>(purpose)).bits());
}

/// A point of the square or the cube from -1 to 1.
Vec3 drawInCube(Random& random, int dimensions) {
    Vec3 point(0);
    for (int axis = 0; axis < dimensions; ++axis) {
        point[axis] = random.between(-1, 1);
    }
    return point;
}

Vec3 drawDirection(Random random, int dimensions) {
    Vec3 point = drawInCube(random, dimensions);
    while (glm::dot(point, point) > 1) {
        point = drawInCube(random, dimensions);
    }
    return unitOr(point, Vec3(0, 1, 0));
}

/// Finds places in a group's area that no solid covers.
class Placer {
public:
    explicit Placer(GroupState& group) : group_(group), space_(group.crowd.world.placement(group.entity)) {
        const float reach = glm::length(Vec2(group.settings.area)) * std::abs(space_.scale) +
                            2 * std::max(group.settings.radius, group.settings.radiusRange.y);
        group.forEachSolidNear(Box::around(space_.position, Vec2(reach)),
                               [this](Entity /*owner*/, const Shape& /*shape*/) { hasSolids_ = true; });
    }

    [[nodiscard]] bool isBlocked(Vec3 position, float radius) const {
        struct {
            Shape body;
            bool isBlocked = false;
        } probe{Shape::circle(position, radius)};
        if (hasSolids_) {
            group_.forEachSolidNear(probe.body.bounds(), [&probe](Entity /*owner*/, const Shape& solid) {
                probe.isBlocked = probe.isBlocked || overlap(probe.body, solid);
            });
        }
        return probe.isBlocked;
    }

    [[nodiscard]] Vec3 place(AgentId id, float radius) {
        Random random = streamOf(group_, id, Purpose::Place);
        for (int tries = 1;; ++tries) {
            const Vec3 position =
                space_.apply(drawInCube(random, group_.agents.dimensions()) * group_.settings.area / 2.F);
            if (!isBlocked(position, radius)) {
                return position;
            }
            if (tries == kMaxTries) {
                // With so little room, searching for each of the others too would stall the game.
                hasSolids_ = false;
                group_.crowd.context.diagnostics().warning(
                    group_.crowd.world.origin(group_.entity, "Area"),
                    fmt::format("solids fill the Area of {}, so its agents start inside them", group_.label),
                    "move the group, or widen its Area");
                return position;
            }
        }
    }

private:
    static constexpr int kMaxTries = 10'000;

    GroupState& group_;
    Placement space_;
    bool hasSolids_ = false;
};

} // namespace

Vec2 GroupState::drawnBuild(AgentId id) const {
    Random random = streamOf(*this, id, Purpose::Build);
    const float radius = random.between(settings.radiusRange.x, settings.radiusRange.y);
    const float speed = random.between(settings.maxSpeedRange.x, settings.maxSpeedRange.y);
    return {settings.radiusRange.y > 0 ? radius : settings.radius,
            settings.maxSpeedRange.y > 0 ? speed : settings.maxSpeed};
}

AgentState GroupState::withDrawnBuild(AgentId id, AgentState state) const {
    const Vec2 build = drawnBuild(id);
    state.radius = state.radius == kGroupRadius ? build.x : state.radius;
    state.maxSpeed = state.maxSpeed == kGroupMaxSpeed ? build.y : state.maxSpeed;
    return state;
}

AgentId GroupState::add(const AgentState& state) {
    makeRoomFor(agents.size() + 1);
    AgentState moving = state;
    moving.heading = unitOr(agents.dimensions() == 2 ? Vec3(Vec2(state.velocity), 0) : state.velocity, state.heading);
    const AgentId id = agents.add(moving);
    headingWatch.note(agents, agents.size() - 1);
    for (auto& [key, column] : columns) {
        column.grownTo(agents.size());
    }
    if (tints) {
        tints->grownTo(agents.size());
    }
    isFinderStale = true;
    isPreDrawDue = true;
    return id;
}

AgentId GroupState::spawn(std::size_t count) {
    const AgentId first = agents.nextId();
    makeRoomFor(std::max(count, agents.size() + count));
    Placer placer(*this);
    for (; count > 0; --count) {
        const AgentId id = agents.nextId();
        const Vec2 build = drawnBuild(id);
        const Vec3 heading = drawDirection(streamOf(*this, id, Purpose::Heading), agents.dimensions());
        const Vec3 position = placer.place(id, build.x);
        if (glm::clamp(position, -kMaxMagnitude, kMaxMagnitude) != position) {
            throw Error(crowd.world.origin(entity, "Position"),
                        fmt::format("the Area of {} reaches more than {:g} from the origin", name, kMaxMagnitude));
        }
        add({position, heading * std::min(settings.initialSpeed, build.y), heading, 1, build.x, build.y});
    }
    return first;
}

void GroupState::leaveSolids() {
    const AgentId end = std::exchange(unplacedCount, 0);
    if (end == 0) {
        return;
    }
    Placer placer(*this);
    for (std::size_t index = 0; index < agents.size(); ++index) {
        const AgentId id = agents.ids()[index];
        if (id < end && placer.isBlocked(agents.positions()[index], agents.radii()[index])) {
            agents.editPositions().set(index, placer.place(id, agents.radii()[index]));
            hashes.forgetDepth();
            isFinderStale = true;
        }
    }
}

void GroupState::followProperties() {
    GroupSettings wanted = crowd.keys.settingsOf(entity);
    wanted.count = settings.count;
    const auto origin = [this](std::string_view property) { return crowd.world.origin(entity, property); };
    if (wanted != settings && wanted.check(origin, crowd.context.diagnostics())) {
        applySettings(wanted);
        seenSettings.reset();
    }
}

void GroupState::applySettings(const GroupSettings& wanted) {
    const GroupSettings before = std::exchange(settings, wanted);
    if (std::cmp_not_equal(wanted.dimensions, agents.dimensions())) {
        agents.setDimensions(static_cast<int>(wanted.dimensions));
        isFinderStale = true;
    }
    const bool isNewRadius = wanted.radius != before.radius || wanted.radiusRange != before.radiusRange;
    const bool isNewSpeed = wanted.maxSpeed != before.maxSpeed || wanted.maxSpeedRange != before.maxSpeedRange;
    for (std::size_t index = 0; index < agents.size() && (isNewRadius || isNewSpeed); ++index) {
        const Member* member = memberOf(agents.ids()[index]);
        const Vec3 own = member != nullptr ? member->build : Vec3(0);
        const Vec2 build = drawnBuild(agents.ids()[index]);
        AgentState state = agents.get(index);
        state.radius = isNewRadius && own.y == 0 ? build.x : state.radius;
        state.maxSpeed = isNewSpeed && own.z == 0 ? build.y : state.maxSpeed;
        agents.set(index, state);
    }
    if (wanted.count > before.count) {
        spawn(wanted.count - before.count);
    }
    std::size_t surplus = before.count - std::min(before.count, wanted.count);
    for (std::size_t rank = agents.size(); rank > 0 && surplus > 0; --rank) {
        const AgentId id = agents.ids()[agents.byId()[rank - 1]];
        surplus -= memberOf(id) == nullptr && leaving.insert(id).second ? 1U : 0U;
    }
}

} // namespace weft::detail
