// World's functions for parents.
#include "world_parts.hpp"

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

void World::setParent(Entity entity, Entity parent) {
    const Placement kept = placement(entity);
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
    parts_->position.set(entity, space.toLocal(kept.position));
    parts_->rotation.edit(entity).z = static_cast<float>((kept.rotation - space.rotation).wrapped().inDegrees());
    parts_->scale.set(entity, space.scale != 0 ? kept.scale / space.scale : kept.scale);
}

void World::teleport(Entity entity, Vec3 position) {
    detail::requireInRange("Position", position);
    parts_->position.set(entity, position);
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
