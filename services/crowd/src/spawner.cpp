#include "spawner.hpp"

#include "agent_entities.hpp"

#include <fmt/core.h>

namespace weft::detail {
namespace {

enum class AgentStream : std::uint64_t { RadiusAndSpeed, Position, Heading };

Random randomFor(const GroupInfo& group, AgentId id, AgentStream stream) {
    return Random(Random(group.seed + 4 * std::uint64_t{id} + static_cast<std::uint64_t>(stream)).bits());
}

/// A point of the square or the cube from -1 to 1.
Vec3 randomInCube(Random& random, int dimensions) {
    Vec3 point(0);
    for (int axis = 0; axis < dimensions; ++axis) {
        point[axis] = random.between(-1, 1);
    }
    return point;
}

Vec3 randomDirection(Random random, int dimensions) {
    Vec3 point = randomInCube(random, dimensions);
    while (glm::dot(point, point) > 1) {
        point = randomInCube(random, dimensions);
    }
    return unitOr(point, Vec3(0, 1, 0));
}

/// Finds positions in a group's area that no solid covers.
class Placer {
public:
    Placer(const GroupInfo& group, const GroupSettings& settings, int dimensions)
        : group_(group), area_(settings.area), dimensions_(dimensions),
          space_(group.crowd.world.placement(group.entity)) {
        const float reach =
            glm::length(Vec2(area_)) * std::abs(space_.scale) + 2 * std::max(settings.radius, settings.radiusRange.y);
        group.crowd.collision.forEachSolidNear(Box::around(space_.position, Vec2(reach)), walker_,
                                               [this](Entity /*owner*/, const Shape& /*shape*/) { hasSolids_ = true; });
    }

    [[nodiscard]] bool isBlocked(Vec3 position, float radius) const {
        const Shape body = Shape::circle(position, radius);
        bool isHit = false;
        if (hasSolids_) {
            group_.crowd.collision.forEachSolidNear(body.bounds(), walker_, [&](Entity /*owner*/, const Shape& solid) {
                isHit = isHit || overlap(body, solid);
            });
        }
        return isHit;
    }

    [[nodiscard]] Vec3 place(AgentId id, float radius) {
        Random random = randomFor(group_, id, AgentStream::Position);
        for (int tries = 1;; ++tries) {
            const Vec3 position = space_.apply(randomInCube(random, dimensions_) * area_ / 2.F);
            if (!isBlocked(position, radius)) {
                return position;
            }
            if (tries == kMaxTries) {
                // With so little room, searching for each of the other agents too would stall the game.
                hasSolids_ = false;
                group_.diagnostics().warning(
                    group_.origin("Area"),
                    fmt::format("solids fill the Area of {}, so its agents start inside them", group_.label),
                    "move the group, or widen its Area");
                return position;
            }
        }
    }

private:
    static constexpr int kMaxTries = 10'000;

    const GroupInfo& group_;
    Walker walker_ = group_.walker();
    Vec3 area_;
    int dimensions_;
    Placement space_;
    bool hasSolids_ = false;
};

} // namespace

AgentState Spawner::withDefaults(AgentId id, AgentState state) const {
    Random random = randomFor(info_, id, AgentStream::RadiusAndSpeed);
    const float radius = random.between(settings_.radiusRange.x, settings_.radiusRange.y);
    const float speed = random.between(settings_.maxSpeedRange.x, settings_.maxSpeedRange.y);
    if (state.radius == kGroupRadius) {
        state.radius = settings_.radiusRange.y > 0 ? radius : settings_.radius;
    }
    if (state.maxSpeed == kGroupMaxSpeed) {
        state.maxSpeed = settings_.maxSpeedRange.y > 0 ? speed : settings_.maxSpeed;
    }
    return state;
}

AgentId Spawner::spawn(std::size_t count) {
    const Agents& agents = store_.agents();
    const AgentId first = agents.nextId();
    store_.spans().reserve(std::max(count, agents.size() + count));
    Placer placer(info_, settings_, agents.dimensions());
    for (; count > 0; --count) {
        const AgentId id = agents.nextId();
        AgentState state = withDefaults(id);
        state.heading = randomDirection(randomFor(info_, id, AgentStream::Heading), agents.dimensions());
        state.velocity = state.heading * std::min(settings_.initialSpeed, state.maxSpeed);
        state.position = placer.place(id, state.radius);
        if (glm::clamp(state.position, -kMaxMagnitude, kMaxMagnitude) != state.position) {
            throw Error(info_.origin("Position"), fmt::format("the Area of {} reaches more than {:g} from the origin",
                                                              info_.name, kMaxMagnitude));
        }
        store_.add(state);
    }
    return first;
}

void Spawner::moveOutOfSolids() {
    const AgentId end = std::exchange(uncheckedCount_, 0);
    if (end == 0) {
        return;
    }
    const Agents& agents = store_.agents();
    Placer placer(info_, settings_, agents.dimensions());
    for (std::size_t index = 0; index < agents.size(); ++index) {
        const AgentId id = agents.ids()[index];
        if (id < end && placer.isBlocked(agents.positions()[index], agents.radii()[index])) {
            store_.setPosition(index, placer.place(id, agents.radii()[index]));
        }
    }
}

bool Spawner::check(const GroupSettings& wanted) const {
    return wanted.check([this](std::string_view property) { return info_.origin(property); }, info_.diagnostics());
}

void Spawner::applyProperties(const AgentEntities& members, std::size_t claimedCount) {
    const GroupSettings wanted = info_.crowd.keys.settingsOf(info_.entity);
    if (std::exchange(seenSettings_, wanted) == wanted || !check(wanted)) {
        return;
    }
    if (wanted.count > settings_.count && claimedCount > Agents::kMaxCount) {
        info_.diagnostics().error(
            info_.origin("Count"),
            fmt::format("all groups together hold at most {} agents, not {}", Agents::kMaxCount, claimedCount));
        // There may be room later.
        seenSettings_.reset();
    } else {
        apply(wanted, members);
    }
}

void Spawner::applyPropertiesButCount(const AgentEntities& members) {
    GroupSettings wanted = info_.crowd.keys.settingsOf(info_.entity);
    wanted.count = settings_.count;
    if (wanted != settings_ && check(wanted)) {
        apply(wanted, members);
        seenSettings_.reset();
    }
}

void Spawner::apply(const GroupSettings& wanted, const AgentEntities& members) {
    const Agents& agents = store_.agents();
    const GroupSettings before = std::exchange(settings_, wanted);
    store_.setDimensions(static_cast<int>(wanted.dimensions));
    const bool isNewRadius = wanted.radius != before.radius || wanted.radiusRange != before.radiusRange;
    const bool isNewSpeed = wanted.maxSpeed != before.maxSpeed || wanted.maxSpeedRange != before.maxSpeedRange;
    for (std::size_t index = 0; index < agents.size() && (isNewRadius || isNewSpeed); ++index) {
        const AgentId id = agents.ids()[index];
        const AgentEntity* member = members.find(id);
        AgentState state = store_.current(index);
        state.radius = isNewRadius && (member == nullptr || member->radius == 0) ? kGroupRadius : state.radius;
        state.maxSpeed = isNewSpeed && (member == nullptr || member->maxSpeed == 0) ? kGroupMaxSpeed : state.maxSpeed;
        store_.set(index, withDefaults(id, state));
    }
    if (wanted.count > before.count) {
        spawn(wanted.count - before.count);
    }
    std::size_t surplus = before.count - std::min(before.count, wanted.count);
    for (std::size_t rank = agents.size(); rank > 0 && surplus > 0; --rank) {
        const AgentId id = agents.ids()[agents.byId()[rank - 1]];
        surplus -= members.find(id) == nullptr && store_.queueRemoval(id) ? 1U : 0U;
    }
}

} // namespace weft::detail
