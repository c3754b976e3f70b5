// World's functions for places and parents.
#include "world_parts.hpp"

#include <weft/core/value_range.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

Placement localPlacement(const detail::WorldParts& parts, Entity entity) {
    return {parts.position.getOr(entity, Vec3(0)), Angle::degrees(parts.rotation.getOr(entity, Vec3(0)).z),
            parts.scale.getOr(entity, 1)};
}

/// Whether an entity has descendants more than so many levels below it.
bool reachesBelow(const World& world, Entity entity, std::size_t levels) {
    return std::ranges::any_of(world.childrenOf(entity),
                               [&](Entity child) { return levels == 0 || reachesBelow(world, child, levels - 1); });
}

} // namespace

Placement World::parentPlacement(Entity entity) const {
    Placement space;
    Entity ancestor = parts_->parent.getOr(entity, {});
    for (std::size_t depth = 0; isAlive(ancestor); ++depth, ancestor = parts_->parent.getOr(ancestor, {})) {
        if (depth == kMaxParentDepth) {
            throw Error(fmt::format("the parents of {} form a loop, or nest more than {} deep", nameOf(entity),
                                    kMaxParentDepth));
        }
        space = localPlacement(*parts_, ancestor).apply(space);
    }
    return space;
}

Placement World::placement(Entity entity) const {
    static_cast<void>(parts_->store.record(entity));
    const Placement local = localPlacement(*parts_, entity);
    return parts_->parent.getOr(entity, {}) ? parentPlacement(entity).apply(local) : local;
}

Angle World::angleOf(Entity entity) const {
    static_cast<void>(parts_->store.record(entity));
    const Angle own = Angle::degrees(parts_->rotation.getOr(entity, Vec3(0)).z);
    return parts_->parent.getOr(entity, {}) ? parentPlacement(entity).turn() + own : own;
}

void World::moveBy(Entity entity, PreciseVec3 offset) {
    const PreciseVec3 moved = precisePositions().get(entity) + offset;
    if (!isInRange(Vec3(moved))) {
        detail::requireInRange("Position", Vec3(moved));
    }
    precisePositions().set(entity, moved);
}

void World::turnBy(Entity entity, Angle angle) {
    if (!std::isfinite(angle.inDegrees())) {
        throw Error(fmt::format("{} cannot turn by {} degrees", nameOf(entity), angle.inDegrees()));
    }
    float& degrees = parts_->rotation.edit(entity).z;
    float& remainder = parts_->turnRemainders[entity.index];
    const Angle turned = Angle::degrees(withRemainder(degrees, remainder)) + angle;
    splitRemainder(turned.wrapped().inDegrees(), degrees, remainder);
}

PrecisePositions World::precisePositions() {
    return {parts_->position, parts_->positionRemainders};
}

void World::setParent(Entity entity, Entity parent) {
    const Placement kept = placement(entity);
    const Angle angle = angleOf(entity);
    const Placement space = parent ? placement(parent) : Placement();
    std::size_t depth = 0;
    for (Entity ancestor = parent; isAlive(ancestor); ancestor = parts_->parent.getOr(ancestor, {})) {
        if (ancestor == entity) {
            throw Error(fmt::format("{} cannot be the parent of {}, which would be its own ancestor", nameOf(parent),
                                    nameOf(entity)));
        }
        if (++depth > kMaxParentDepth) {
            throw Error(fmt::format("the parents of {} would nest more than {} deep", nameOf(entity), kMaxParentDepth));
        }
    }
    if (depth > 0 && reachesBelow(*this, entity, kMaxParentDepth - depth)) {
        throw Error(fmt::format("the children of {} would nest more than {} deep", nameOf(entity), kMaxParentDepth));
    }
    parts_->parent.set(entity, parent);
    precisePositions().set(entity, space.toLocal(kept.position));
    // The half turn of a parent's negative scale goes into Rotation and not into Scale, so a mover keeps its course.
    parts_->rotation.edit(entity).z = static_cast<float>((angle - space.turn()).wrapped().inDegrees());
    float& scale = parts_->scale.edit(entity);
    scale = std::copysign(space.scale != 0 ? kept.scale / space.scale : kept.scale, scale);
}

void World::teleport(Entity entity, Vec3 position) {
    detail::requireInRange("Position", position);
    precisePositions().set(entity, position);
    parts_->countTeleport(entity);
}

std::uint32_t World::teleportCount(Entity entity) const {
    std::uint32_t count = 0;
    for (std::size_t depth = 0; entity && depth <= kMaxParentDepth;
         ++depth, entity = parts_->parent.getOr(entity, {})) {
        count += entity.index < parts_->teleports.size() ? parts_->teleports[entity.index] : 0;
    }
    return count;
}

std::vector<Entity> World::childrenOf(Entity entity) const {
    return parts_->children.childrenOf(entity);
}

} // namespace weft
