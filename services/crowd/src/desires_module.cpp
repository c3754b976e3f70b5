#include "group_state.hpp"

#include <weft/core/names.hpp>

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

DesiresModule::DesiresModule(GroupState& group, Steering steering)
    : group_(group), steerer_(std::move(steering), group.seed),
      points_(group.crowd.world.property<Assoc<Vec3>>("Points")),
      isClosed_(group.crowd.world.property<bool>("IsClosed")) {}

void DesiresModule::sense(float seconds) {
    steerer_.sense(group_.agents, *this, seconds, group_.crowd.compute);
    hasSensed_ = true;
}

void DesiresModule::initFrame(float /*seconds*/) {
    steerer_.steer(group_.agents, group_.crowd.compute);
}

void DesiresModule::draw(DebugDraw& debug) const {
    for (const Desire& desire : steerer_.steering().desires) {
        drawInputs(debug, desire, group_.crowd.world);
    }
    const Agents& agents = group_.agents;
    const std::size_t shown = std::min(kShownAgents, agents.size());
    for (std::size_t each = 0; each < shown; ++each) {
        drawAgent(debug, agents.byId()[each * agents.size() / shown]);
    }
}

void DesiresModule::drawAgent(DebugDraw& debug, std::size_t index) const {
    const std::vector<Desire>& desires = steerer_.steering().desires;
    const AgentState agent = group_.agents.get(index);
    for (std::size_t number = 0; number < desires.size(); ++number) {
        const Desire& desire = desires[number];
        const bool looksAhead =
            desire.type == DesireType::CurveFollowing || desire.type == DesireType::SurfaceFollowing;
        if (const std::optional<Vec3> target = steerer_.targetOf(number, group_.agents, index)) {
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

Entity DesiresModule::find(const std::string& name, const Location& where) {
    const World& world = group_.crowd.world;
    Entity& entity = known_[name];
    if (!world.isAlive(entity)) {
        entity = world.find(name);
    }
    if (!entity && !hasSensed_) {
        group_.crowd.context.diagnostics().warning(
            where, fmt::format("no entity is named {}, so the desire waits for one", name), world.suggestFor(name));
    }
    return entity;
}

std::optional<Vec3> DesiresModule::entity(const PointTarget& target) {
    const Entity found = find(target.entity, target.where);
    const bool hasPlace = group_.crowd.keys.position.has(found);
    if (found && !hasPlace) {
        group_.crowd.context.diagnostics().error(target.where,
                                                 fmt::format("{} has no Position to steer for", target.entity));
    }
    return hasPlace ? std::optional(group_.crowd.world.placement(found).position) : std::nullopt;
}

void DesiresModule::points(const EntityCurve& curve, std::vector<Vec3>& found) {
    const Entity owner = find(curve.entity, curve.where);
    if (!points_.has(owner)) {
        if (owner) {
            group_.crowd.context.diagnostics().error(curve.where,
                                                     fmt::format("{} has no Points to make a curve of", curve.entity));
        }
        return;
    }
    const Placement placement = group_.crowd.world.placement(owner);
    for (const auto& [key, point] : points_[owner]) {
        found.push_back(placement.apply(point));
    }
    if (isClosed_.getOr(owner, false) && !points_[owner].empty()) {
        found.push_back(placement.apply(points_[owner].begin()->second));
    }
}

const Agents* DesiresModule::group(const Desire& desire) {
    const Entity found = find(desire.group, desire.where);
    const GroupState* other = group_.crowd.groupOf(found);
    if (found && other == nullptr) {
        group_.crowd.context.diagnostics().error(desire.where, fmt::format("{} is no AgentGroup", desire.group));
    }
    return other != nullptr ? &other->agents : nullptr;
}

std::shared_ptr<const Route> DesiresModule::route(const Desire& desire, std::span<const Vec2> goals) {
    const std::shared_ptr<Router> router = group_.crowd.router.lock();
    if (!router) {
        group_.crowd.context.diagnostics().error(desire.where,
                                                 "Navigate needs the service Navigation, which is not running");
    }
    return router ? (*router)(group_.entity, desire, goals) : nullptr;
}

void DesiresModule::obstacles(Vec2 min, Vec2 max, std::vector<Obstacle>& found) {
    group_.forEachSolidNear({min, max}, [this, &found](Entity owner, const Shape& shape) {
        // An agent with a solid collider would otherwise flee from itself.
        if (group_.crowd.keys.group.getOr(owner, {}) != group_.entity) {
            found.push_back({shape.points, shape.count, shape.radius});
        }
    });
}

} // namespace weft::detail
