#include "group_desires.hpp"

#include "crowd_group.hpp"

#include <fmt/core.h>

namespace weft::detail {
namespace {

constexpr ColorA kShapeColor{0.45F, 0.85F, 1, 0.55F};
constexpr ColorA kTargetColor{1, 0.82F, 0.3F, 1};
constexpr ColorA kReachColor{1, 0.82F, 0.3F, 0.45F};
constexpr ColorA kSensorColor{0.6F, 1, 0.65F, 0.9F};
/// Only so many agents show their sensors and targets, since all of them would hide everything.
constexpr std::size_t kShownAgents = 12;

template <class Path>
void drawPath(DebugDraw& debug, int pieces, const ColorA& color, const Path& path) {
    for (int piece = 0; piece < pieces; ++piece) {
        debug.line(path(1.0 * piece / pieces), path((piece + 1.0) / pieces), color);
    }
}

void drawShape(DebugDraw& debug, const Nurbs& shape) {
    constexpr int kLines = 12;
    if (!shape.isSurface()) {
        drawPath(debug, 256, kShapeColor, [&](double u) { return shape.at(u); });
        return;
    }
    for (int line = 0; line <= kLines; ++line) {
        drawPath(debug, 64, kShapeColor, [&](double u) { return shape.at(u, 1.0 * line / kLines); });
        drawPath(debug, 64, kShapeColor, [&](double v) { return shape.at(1.0 * line / kLines, v); });
    }
}

/// Draws a slice of a circle about a heading, or all of it.
void drawFan(DebugDraw& debug, Vec3 center, Vec3 heading, float radius, Angle opening, const ColorA& color) {
    const Vec3 side = unitOr(Vec3(-heading.y, heading.x, 0), Vec3(1, 0, 0));
    const auto rim = [&](double share) {
        const Vec2 way = directionOf(opening * (share - 0.5));
        return center + (heading * way.x + side * way.y) * radius;
    };
    drawPath(debug, 48, color, rim);
    if (opening.inDegrees() < 360) {
        debug.line(center, rim(0), color);
        debug.line(center, rim(1), color);
    }
}

void drawBox(DebugDraw& debug, Vec3 center, Vec3 size) {
    const auto corner = [&](unsigned bits) {
        return center + (Vec3(bits & 1U, (bits >> 1U) & 1U, (bits >> 2U) & 1U) - 0.5F) * size;
    };
    for (unsigned bits = 0; bits < (size.z > 0 ? 8U : 4U); ++bits) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((bits & axis) == 0) {
                debug.line(corner(bits), corner(bits | axis), kShapeColor);
            }
        }
    }
}

void drawInputs(DebugDraw& debug, const Desire& desire, const World& world) {
    for (const Nurbs& shape : desire.shapes) {
        drawShape(debug, shape);
    }
    for (const PointTarget& point : desire.points) {
        const Entity entity = point.entity.empty() ? Entity() : world.find(point.entity);
        if (entity || point.entity.empty()) {
            const Vec3 at = entity ? world.placement(entity).position : point.position;
            debug.point(at, kTargetColor);
            drawFan(debug, at, {0, 1, 0}, desire.targetRadius + desire.stoppingRange, Angle::degrees(360), kReachColor);
        }
    }
    if (desire.type == DesireType::Contain) {
        drawBox(debug, desire.center, desire.size);
    }
}

} // namespace

GroupDesires::GroupDesires(const GroupInfo& info, const GroupList& groups, const Agents& agents, Steering steering)
    : info_(info), groups_(groups), agents_(agents), steerer_(std::move(steering), info.seed),
      points_(info.crowd.world.property<Assoc<Vec3>>("Points")),
      isClosed_(info.crowd.world.property<bool>("IsClosed")) {}

void GroupDesires::sense() {
    steerer_.sense(agents_, *this, info_.crowd.context.stepSeconds(), info_.crowd.compute);
    hasSensed_ = true;
}

bool GroupDesires::navigates() const {
    return std::ranges::any_of(steering().desires, [](const Desire& desire) {
        return desire.type == DesireType::Navigate && desire.weight > 0;
    });
}

void GroupDesires::draw(DebugDraw& debug) const {
    for (const Desire& desire : steering().desires) {
        drawInputs(debug, desire, info_.crowd.world);
    }
    const std::size_t shown = std::min(kShownAgents, agents_.size());
    for (std::size_t each = 0; each < shown; ++each) {
        drawAgent(debug, agents_.byId()[each * agents_.size() / shown]);
    }
}

void GroupDesires::drawAgent(DebugDraw& debug, std::size_t index) const {
    const std::vector<Desire>& desires = steering().desires;
    const AgentState agent = agents_.get(index);
    for (std::size_t number = 0; number < desires.size(); ++number) {
        const Desire& desire = desires[number];
        const bool looksAhead =
            desire.type == DesireType::CurveFollowing || desire.type == DesireType::SurfaceFollowing;
        if (const std::optional<Vec3> target = steerer_.targetOf(number, agents_, index)) {
            debug.line(agent.position, *target, kReachColor);
            debug.point(*target, kTargetColor);
        }
        debug.line(agent.position,
                   agent.position + agent.velocity * (looksAhead ? desire.sensorRange.value_or(0) : 0.25F),
                   kSensorColor);
        if (desire.sensorRange && !looksAhead) {
            drawFan(debug, agent.position, agent.heading, *desire.sensorRange,
                    desire.sensorAngle.value_or(Angle::degrees(360)), kSensorColor);
        }
    }
}

Entity GroupDesires::find(const std::string& name, const Location& where) {
    const World& world = info_.crowd.world;
    Entity& entity = targets_[name];
    if (!world.isAlive(entity)) {
        entity = world.find(name);
    }
    if (!entity && !hasSensed_) {
        info_.diagnostics().warning(where, fmt::format("no entity is named {}, so the desire waits for one", name),
                                    world.suggestFor(name));
    }
    return entity;
}

std::optional<Vec3> GroupDesires::entity(const PointTarget& target) {
    const Entity found = find(target.entity, target.where);
    const bool hasPlace = info_.crowd.keys.position.has(found);
    if (found && !hasPlace) {
        info_.diagnostics().error(target.where, fmt::format("{} has no Position to steer for", target.entity));
    }
    return hasPlace ? std::optional(info_.crowd.world.placement(found).position) : std::nullopt;
}

void GroupDesires::points(const EntityCurve& curve, std::vector<Vec3>& found) {
    const Entity owner = find(curve.entity, curve.where);
    if (!points_.has(owner)) {
        if (owner) {
            info_.diagnostics().error(curve.where, fmt::format("{} has no Points to make a curve of", curve.entity));
        }
        return;
    }
    const Placement placement = info_.crowd.world.placement(owner);
    for (const auto& [key, point] : points_[owner]) {
        found.push_back(placement.apply(point));
    }
    if (isClosed_.getOr(owner, false) && !points_[owner].empty()) {
        found.push_back(placement.apply(points_[owner].begin()->second));
    }
}

const Agents* GroupDesires::group(const Desire& desire) {
    const Entity found = find(desire.group, desire.where);
    const CrowdGroup* other = groups_.find(found);
    if (found && other == nullptr) {
        info_.diagnostics().error(desire.where, fmt::format("{} is no AgentGroup", desire.group));
    }
    return other != nullptr ? &other->agents() : nullptr;
}

std::shared_ptr<const Route> GroupDesires::route(const Desire& desire, std::span<const Vec2> goals) {
    if (info_.crowd.routers->empty()) {
        info_.diagnostics().error(desire.where, "Navigate needs the service Navigation, which is not running");
        return nullptr;
    }
    const std::shared_ptr<Router> router = info_.crowd.routers->back();
    return (*router)(info_.entity, desire, goals);
}

void GroupDesires::obstacles(Vec2 min, Vec2 max, std::vector<Obstacle>& found) {
    info_.crowd.collision.forEachSolidNear({min, max}, info_.walker(), [&](Entity owner, const Shape& shape) {
        // An agent with a solid collider would otherwise flee from itself.
        if (info_.crowd.keys.group.getOr(owner, {}) != info_.entity) {
            found.push_back({shape.points, shape.count, shape.radius});
        }
    });
}

} // namespace weft::detail
