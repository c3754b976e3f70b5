#include "colliders.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

enum ShapeWord : std::size_t { kBoxWord, kCircleWord, kPixelsWord };
constexpr auto kShapeWords = std::to_array<std::string_view>({"box", "circle", "pixels"});

float largestPart(Vec2 vector) {
    return std::max(std::abs(vector.x), std::abs(vector.y));
}

float roundingOf(const Box& bounds, Vec2 travel) {
    return 2e-7F * (largestPart(bounds.min) + largestPart(bounds.max)) + 1e-6F * largestPart(travel);
}

void reportSizeless(const std::string& model, std::size_t word, Location where, Diagnostics& diagnostics) {
    diagnostics.error(std::move(where), fmt::format("the collider of {} has no size", model),
                      word == kPixelsWord ? "pixels come from a Sprite, so mix that in"
                                          : "set ColliderSize, or mix in Sprite");
}

} // namespace

void checkCollider(const EntityPlan& plan, Checker& checker) {
    const std::size_t word = findChoice(plan.get<std::string>("Shape"), kShapeWords).value_or(kBoxWord);
    if (plan.id && !plan.model->ancestry.contains("sprite") &&
        (word == kPixelsWord || plan.get<Vec2>("ColliderSize") == Vec2(0))) {
        reportSizeless(plan.model->name, word, plan.origin("Shape"), checker.diagnostics);
    }
}

float Body::rounding() const {
    return roundingOf(shape.bounds(), travel);
}

float Body::slop() const {
    const Box bounds = shape.bounds();
    const float thickness = std::min(bounds.size().x, bounds.size().y);
    const float error = roundingOf(bounds, travel);
    // Far from the origin, a slop as large as the body would let it through anything.
    return thickness > 0 ? std::clamp(error, 0.002F * thickness, 0.1F * thickness) : error;
}

Colliders::Colliders(World& world, Sprites& sprites, GroupRules& rules, MaskCache& masks)
    : world_(world), sprites_(sprites), rules_(rules), masks_(masks), colliders_(world.ofModel("Collider")),
      query_(world.query().where(colliders_)), position_(world.precisePositions()),
      rotation_(world.property<Vec3>("Rotation")), parent_(world.property<Entity>("Parent")),
      shape_(world.property<std::string>("Shape")), size_(world.property<Vec2>("ColliderSize")),
      offset_(world.property<Vec2>("ColliderOffset")), group_(world.property<std::string>("Group")),
      collidesWith_(world.property<std::string>("CollidesWith")), isSolid_(world.property<bool>("IsSolid")),
      isFast_(world.property<bool>("IsFast")) {}

bool Colliders::areRelated(Entity a, Entity b) const {
    const auto descends = [this](Entity child, Entity ancestor) {
        for (std::size_t depth = 0; child && child != ancestor && depth < kMaxParentDepth; ++depth) {
            child = parent_.getOr(child, {});
        }
        return child && child == ancestor;
    };
    return descends(a, b) || descends(b, a);
}

bool Colliders::readShape(Entity entity, const Placement& placement, Body& body) {
    const std::size_t word = world_.choice(entity, shape_, kShapeWords);
    const bool needsSprite = word == kPixelsWord || size_.get(entity) == Vec2(0);
    if (needsSprite && !sprites_.isSprite(entity)) {
        reportSizeless(world_.modelOf(entity), word, world_.origin(entity, "Shape"), world_.context().diagnostics());
        return false;
    }
    if (word == kPixelsWord) {
        body.pixels = masks_.maskOf(sprites_.placed(entity));
        body.shape = Shape::box(body.pixels.mask->opaque().value_or(Box()), body.pixels.texelsToWorld);
        return body.pixels.mask->opaque().has_value();
    }
    Box local = Box::around(offset_.get(entity), size_.get(entity));
    if (needsSprite) {
        const Frame& frame = sprites_.frameOf(entity);
        const Vec2 texels = frame.size;
        local = Affine{offset_.get(entity)}
                    .apply(sprites_.shapeOf(entity).on(frame).texelsToLocal(texels))
                    .boundsOf({Vec2(0), texels});
    }
    const Affine toWorld = Affine::of(placement);
    body.shape = word == kCircleWord
                     ? Shape::circle(toWorld.apply(local.center()), local.size().x * std::abs(placement.scale) / 2)
                     : Shape::box(local, toWorld);
    return true;
}

Pose Colliders::poseOf(Entity entity, const Placement& placement, PreciseVec2 ownPosition) const {
    Pose pose{ownPosition, placement.turn(), world_.teleportCount(entity)};
    if (parentOf(entity)) {
        const Placement space = world_.parentPlacement(entity);
        pose.position =
            PreciseVec2(space.position) + rotatedPrecisely(ownPosition, space.rotation) * double{space.scale};
    }
    return pose;
}

Pose Colliders::poseOf(Entity entity) const {
    return poseOf(entity, world_.placement(entity), position_.get(entity));
}

bool Colliders::read(Entity entity, Body& body) {
    if (entity.index >= slots_.size()) {
        slots_.resize(entity.index + 1);
    }
    Slot& slot = slots_[entity.index];
    if (slot.rule == nullptr || slot.rule->groupText != group_.get(entity) ||
        slot.rule->acceptedText != collidesWith_.get(entity)) {
        slot.rule = &rules_.ruleFor(group_.get(entity), collidesWith_.get(entity), entity);
    }
    const Placement placement = world_.placement(entity);
    const PreciseVec2 own(position_.get(entity));
    const Pose pose = poseOf(entity, placement, own);
    slot.now = {entity, parentOf(entity), Vec2(placement.position), pose, own, rotation_.get(entity).z};
    const bool hasTravelled = slot.last.entity == entity && slot.last.pose.teleports == slot.now.pose.teleports;
    body.id = world_.birthOrder(entity);
    body.entity = entity;
    body.rule = slot.rule;
    body.travel = hasTravelled ? slot.now.position - slot.last.position : Vec2(0);
    body.isMoving = hasTravelled && (own != slot.last.ownPosition || slot.now.ownRotation != slot.last.ownRotation);
    body.isSolid = isSolid_.get(entity);
    body.isFast = isFast_.get(entity);
    if (!std::isfinite(body.travel.x + body.travel.y)) {
        body.travel = Vec2(0);
    }
    if (!readShape(entity, placement, body)) {
        return false;
    }
    const Vec2 sum = body.shape.points[0] + body.shape.points[2] + body.shape.radius;
    if (!std::isfinite(sum.x + sum.y)) {
        world_.context().diagnostics().error(
            world_.origin(entity, "Position"),
            fmt::format("the place or size of {} is not a finite number, so it collides with nothing",
                        world_.nameOf(entity)));
    }
    return std::isfinite(sum.x + sum.y);
}

void Colliders::noteSpawn(Entity entity) {
    if (Body unused; world_.isAlive(entity) && colliders_.test(entity.index)) {
        static_cast<void>(read(entity, unused));
        slots_[entity.index].last = slots_[entity.index].now;
        isStale_ = true;
    }
}

void Colliders::refresh(const Waypoints& waypoints) {
    masks_.dropUnused();
    bodies_.clear();
    query_.each([this](Entity entity) {
        if (!read(entity, bodies_.emplace_back())) {
            bodies_.pop_back();
        }
    });
    bounds_.clear();
    // A fast body must also find what only crossed its path.
    const bool hasFast = std::ranges::any_of(bodies_, &Body::isFast);
    for (const Body& body : bodies_) {
        const Box now = body.shape.bounds();
        bounds_.push_back(hasFast ? now.joined({now.min - body.travel, now.max - body.travel}) : now);
        if (const auto path = waypoints.find(body.id); path != waypoints.end()) {
            for (const Waypoint& waypoint : path->second) {
                bounds_.back() =
                    bounds_.back().joined(body.shape.moved(waypoint.point - body.shape.points[0]).bounds());
            }
        }
    }
    isStale_ = false;
    ++revision_;
}

bool Colliders::readCollider(Entity entity, Body& body) {
    if (!world_.isAlive(entity) || !colliders_.test(entity.index)) {
        return false;
    }
    body.rule = &rules_.ruleFor(group_.get(entity), collidesWith_.get(entity), entity);
    return readShape(entity, world_.placement(entity), body);
}

void Colliders::finishStep() {
    for (Slot& slot : slots_) {
        slot.last = slot.now;
    }
}

void Colliders::shift(Entity entity, PreciseVec2 offset) {
    if (const Placement space = world_.parentPlacement(entity); space.scale != 0) {
        position_.add(entity, PreciseVec3(rotatedPrecisely(offset, -space.rotation) / double{space.scale}, 0));
    }
}

Movement Colliders::movementOf(Entity collider) const {
    const Slot& slot = slots_[collider.index];
    return Movement::between((slot.last.entity == collider ? slot.last : slot.now).pose, slot.now.pose);
}

PreciseVec2 Colliders::ownTravelOf(Entity collider) const {
    const Slot& slot = slots_[collider.index];
    if (!slot.now.parent || slot.now.parent != slot.last.parent) {
        return Movement::between(slot.last.pose, slot.now.pose).travel();
    }
    const Placement space = world_.parentPlacement(collider);
    return rotatedPrecisely(slot.now.ownPosition - slot.last.ownPosition, space.rotation) * double{space.scale};
}

} // namespace weft::detail
