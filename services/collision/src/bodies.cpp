#include "terrain_source.hpp"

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

Bodies::Bodies(Context& context, World& world, Sprites& sprites)
    : context_(context), world_(world), sprites_(sprites), colliders_(world.ofModel("Collider")),
      query_(world.query().where(colliders_)), position_(world.precisePositions()),
      rotation_(world.property<Vec3>("Rotation")), parent_(world.property<Entity>("Parent")),
      shape_(world.property<std::string>("Shape")), size_(world.property<Vec2>("ColliderSize")),
      offset_(world.property<Vec2>("ColliderOffset")), group_(world.property<std::string>("Group")),
      collidesWith_(world.property<std::string>("CollidesWith")), isSolid_(world.property<bool>("IsSolid")),
      isFast_(world.property<bool>("IsFast")) {}

const GroupRule& Bodies::ruleFor(const std::string& group, const std::string& collidesWith, Entity owner) {
    const auto [entry, isNew] = rules_.try_emplace({group, collidesWith});
    if (isNew) {
        entry->second = GroupRule::of(group, collidesWith);
        census_.note(entry->second, owner);
    }
    return entry->second;
}

PlacedMask Bodies::maskOf(Entity sprite) {
    const PlacedFrame placed = sprites_.placed(sprite);
    auto& [bitmap, mask] = masks_[placed.frame->bitmap.get()];
    if (!mask) {
        bitmap = placed.frame->bitmap;
        mask = std::make_unique<PixelMask>(*bitmap);
    }
    return PlacedMask::of(*mask, placed);
}

bool Bodies::areRelated(Entity a, Entity b) const {
    const auto descends = [this](Entity child, Entity ancestor) {
        for (std::size_t depth = 0; child && child != ancestor && depth < kMaxParentDepth; ++depth) {
            child = parent_.getOr(child, {});
        }
        return child && child == ancestor;
    };
    return descends(a, b) || descends(b, a);
}

bool Bodies::readShape(Entity entity, const Placement& placement, Body& body) {
    const std::size_t word = world_.choice(entity, shape_, kShapeWords);
    const bool needsSprite = word == kPixelsWord || size_.get(entity) == Vec2(0);
    if (needsSprite && !sprites_.isSprite(entity)) {
        reportSizeless(world_.modelOf(entity), word, world_.origin(entity, "Shape"), context_.diagnostics());
        return false;
    }
    if (word == kPixelsWord) {
        body.pixels = maskOf(entity);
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

Pose Bodies::poseOf(Entity entity, const Placement& placement, PreciseVec2 ownPosition) const {
    Pose pose{ownPosition, placement.turn(), world_.teleportCount(entity)};
    if (parentOf(entity)) {
        const Placement space = world_.parentPlacement(entity);
        pose.position =
            PreciseVec2(space.position) + rotatedPrecisely(ownPosition, space.rotation) * double{space.scale};
    }
    return pose;
}

Pose Bodies::poseOf(Entity entity) const {
    return poseOf(entity, world_.placement(entity), position_.get(entity));
}

bool Bodies::read(Entity entity, Body& body) {
    if (entity.index >= slots_.size()) {
        slots_.resize(entity.index + 1);
    }
    Slot& slot = slots_[entity.index];
    if (slot.rule == nullptr || slot.rule->groupText != group_.get(entity) ||
        slot.rule->acceptedText != collidesWith_.get(entity)) {
        slot.rule = &ruleFor(group_.get(entity), collidesWith_.get(entity), entity);
    }
    const Placement placement = world_.placement(entity);
    const PreciseVec2 own(position_.get(entity));
    slot.now = {entity, parentOf(entity),       Vec2(placement.position), poseOf(entity, placement, own),
                own,    rotation_.get(entity).z};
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
        context_.diagnostics().error(
            world_.origin(entity, "Position"),
            fmt::format("the place or size of {} is not a finite number, so it collides with nothing",
                        world_.nameOf(entity)));
    }
    return std::isfinite(sum.x + sum.y);
}

void Bodies::welcome(Entity entity) {
    if (Body unused; world_.isAlive(entity) && colliders_.test(entity.index)) {
        static_cast<void>(read(entity, unused));
        slots_[entity.index].last = slots_[entity.index].now;
        isStale = true;
    }
}

void Bodies::refresh() {
    // A mask whose bitmap nothing else holds belongs to a picture that was reloaded.
    std::erase_if(masks_, [](const auto& entry) { return entry.second.first.use_count() == 1; });
    all.clear();
    query_.each([this](Entity entity) {
        if (!read(entity, all.emplace_back())) {
            all.pop_back();
        }
    });
    bounds.clear();
    hasSolids = !staticIndex.isEmpty();
    // A fast body must also find what only crossed its path.
    const bool hasFast = std::ranges::any_of(all, &Body::isFast);
    for (const Body& body : all) {
        const Box now = body.shape.bounds();
        bounds.push_back(hasFast ? now.joined({now.min - body.travel, now.max - body.travel}) : now);
        if (const auto path = bends.find(body.id); path != bends.end()) {
            for (const Bend& bend : path->second) {
                bounds.back() = bounds.back().joined(body.shape.moved(bend.point - body.shape.points[0]).bounds());
            }
        }
        hasSolids = hasSolids || body.isSolid;
    }
    index.update(bounds);
    isStale = false;
    ++revision;
}

void Bodies::addStatic(std::uint64_t id, std::span<const Shape> shapes, const StaticOptions& options) {
    const std::uint64_t body =
        options.owner ? owners_.try_emplace(options.owner, Owner{id, poseOf(options.owner)}).first->second.body : id;
    Static& added = statics[id];
    added.body = body;
    StaticBody& whole = staticBodies[added.body];
    whole = {options.name, options.owner, whole.count + 1};
    const GroupRule& rule = ruleFor(options.group, options.collidesWith);
    for (const Shape& shape : shapes) {
        added.pieces.push_back(
            {.shape = shape, .id = added.body, .piece = ++lastPiece_, .rule = &rule, .isSolid = options.isSolid});
    }
    for (const Body& piece : added.pieces) {
        added.slots.push_back(staticIndex.add(piece, piece.shape.bounds()));
    }
    isStale = true;
    ++staticRevision;
}

void Bodies::removeStatic(std::uint64_t id) {
    Static& removed = statics.at(id);
    removed.isRemoved = true;
    --staticBodies.at(removed.body).count;
    for (const std::uint32_t slot : removed.slots) {
        staticIndex.remove(slot);
    }
    removedStatics.push_back(id);
    isStale = true;
    ++staticRevision;
}

void Bodies::forgetRemovedStatics() {
    for (const std::uint64_t id : std::exchange(removedStatics, {})) {
        const auto whole = staticBodies.find(statics.extract(id).mapped().body);
        if (whole != staticBodies.end() && whole->second.count == 0) {
            owners_.erase(whole->second.owner);
            staticBodies.erase(whole);
        }
    }
}

void Bodies::followOwners() {
    movingStatics.clear();
    for (auto& [entity, owner] : owners_) {
        const Pose now = world_.isAlive(entity) ? poseOf(entity) : owner.pose;
        if (const Movement movement = Movement::between(std::exchange(owner.pose, now), now); !movement.isNone()) {
            movingStatics[owner.body] = movement;
        }
    }
}

void Bodies::findNear(const Box& area, std::vector<const Body*>& found) {
    found.clear();
    staticIndex.addNear(area, found);
    std::ranges::sort(found, {}, [](const Body* body) { return std::pair(body->id, body->piece); });
    index.query(area, near_);
    std::ranges::sort(near_);
    for (const std::uint32_t place : near_) {
        found.push_back(&all[place]);
    }
}

bool Bodies::readCollider(Entity entity, Body& body) {
    if (!world_.isAlive(entity) || !colliders_.test(entity.index)) {
        return false;
    }
    body.rule = &ruleFor(group_.get(entity), collidesWith_.get(entity), entity);
    return readShape(entity, world_.placement(entity), body);
}

void Bodies::finishStep() {
    bends.clear();
    for (Slot& slot : slots_) {
        slot.last = slot.now;
    }
}

void Bodies::shift(Entity entity, PreciseVec2 offset) {
    if (const Placement space = world_.parentPlacement(entity); space.scale != 0) {
        position_.add(entity, PreciseVec3(rotatedPrecisely(offset, -space.rotation) / double{space.scale}, 0));
    }
}

Movement Bodies::movementOf(const Body& body) const {
    if (!body.entity) {
        const auto found = movingStatics.find(body.id);
        return found != movingStatics.end() ? found->second : Movement();
    }
    const Slot& slot = slots_[body.entity.index];
    return Movement::between((slot.last.entity == body.entity ? slot.last : slot.now).pose, slot.now.pose);
}

PreciseVec2 Bodies::ownTravelOf(Entity collider) const {
    const Slot& slot = slots_[collider.index];
    if (!slot.now.parent || slot.now.parent != slot.last.parent) {
        return Movement::between(slot.last.pose, slot.now.pose).travel();
    }
    const Placement space = world_.parentPlacement(collider);
    return rotatedPrecisely(slot.now.ownPosition - slot.last.ownPosition, space.rotation) * double{space.scale};
}

} // namespace weft::detail
