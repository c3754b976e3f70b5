// World's functions for places and parents.
#include "world_parts.hpp"

#include <weft/core/value_range.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace weft {
namespace {

template <class Visit>
void forEachSlotOf(const EntityMask& pages, const Visit& visit) {
    for (std::uint32_t word = 0; word < pages.words().size(); ++word) {
        for (std::uint64_t bits = pages.word(word); bits != 0; bits &= bits - 1) {
            const std::uint32_t page =
                word * EntityMask::kWordBits + static_cast<std::uint32_t>(std::countr_zero(bits));
            for (std::uint32_t slot = page * detail::Column::kPageSize; slot < (page + 1) * detail::Column::kPageSize;
                 ++slot) {
                visit(slot);
            }
        }
    }
}

/// Whether an entity has descendants more than so many levels below it.
bool reachesBelow(const World& world, Entity entity, std::size_t levels) {
    return std::ranges::any_of(world.childrenOf(entity),
                               [&](Entity child) { return levels == 0 || reachesBelow(world, child, levels - 1); });
}

} // namespace

std::vector<Entity> detail::ChildIndex::childrenOf(Entity parent) {
    std::vector<Entity> children;
    if (!parent) {
        return children;
    }
    const std::scoped_lock lock(mutex_);
    const auto parentAt = [this](std::uint32_t slot) {
        return parents_.holders().test(slot) ? *parents_.read<Entity>(slot) : Entity();
    };
    forEachSlotOf(parents_.takeChangedPages(), [&](std::uint32_t slot) {
        const Entity before = slot < indexed_.size() ? indexed_[slot] : Entity();
        const Entity now = parentAt(slot);
        if (now == before) {
            return;
        }
        indexed_.resize(std::max<std::size_t>(indexed_.size(), slot + 1));
        indexed_[slot] = now;
        links_.erase({before, slot});
        if (now) {
            links_.emplace(now, slot);
        }
    });
    const EntityMask& open = parents_.openPages();
    for (auto link = links_.lower_bound({parent, 0}); link != links_.end() && link->first == parent; ++link) {
        if (!open.test(link->second / Column::kPageSize)) {
            children.push_back(store_.at(link->second));
        }
    }
    forEachSlotOf(open, [&](std::uint32_t slot) {
        if (parentAt(slot) == parent) {
            children.push_back(store_.at(slot));
        }
    });
    std::ranges::sort(children);
    return children;
}

Placement World::parentPlacement(Entity entity) const {
    const detail::Transforms& transforms = parts_->state.transforms;
    Placement space;
    Entity ancestor = transforms.parentOf(entity);
    for (std::size_t depth = 0; isAlive(ancestor); ++depth, ancestor = transforms.parentOf(ancestor)) {
        if (depth == kMaxParentDepth) {
            throw Error(fmt::format("the parents of {} form a loop, or nest more than {} deep", nameOf(entity),
                                    kMaxParentDepth));
        }
        space = transforms.localPlacement(ancestor).apply(space);
    }
    return space;
}

Placement World::placement(Entity entity) const {
    static_cast<void>(parts_->state.store.record(entity));
    const Placement local = parts_->state.transforms.localPlacement(entity);
    return parts_->state.transforms.parentOf(entity) ? parentPlacement(entity).apply(local) : local;
}

Angle World::angleOf(Entity entity) const {
    static_cast<void>(parts_->state.store.record(entity));
    const Angle own = parts_->state.transforms.localAngle(entity);
    return parts_->state.transforms.parentOf(entity) ? parentPlacement(entity).turn() + own : own;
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
    parts_->state.transforms.turnBy(entity, angle);
}

PrecisePositions World::precisePositions() {
    return parts_->state.transforms.precisePositions();
}

void World::setParent(Entity entity, Entity parent) {
    const Placement kept = placement(entity);
    const Angle angle = angleOf(entity);
    const Placement space = parent ? placement(parent) : Placement();
    std::size_t depth = 0;
    for (Entity ancestor = parent; isAlive(ancestor); ancestor = parts_->state.transforms.parentOf(ancestor)) {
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
    // The half turn of a parent's negative scale goes into Rotation and not into Scale, so a mover keeps its course.
    const float scale = space.scale != 0 ? kept.scale / space.scale : kept.scale;
    parts_->state.transforms.attach(entity, parent, {space.toLocal(kept.position), angle - space.turn(), scale});
}

void World::teleport(Entity entity, Vec3 position) {
    detail::requireInRange("Position", position);
    precisePositions().set(entity, position);
    parts_->state.transforms.countTeleport(entity);
}

std::uint32_t World::teleportCount(Entity entity) const {
    std::uint32_t count = 0;
    for (std::size_t depth = 0; entity && depth <= kMaxParentDepth;
         ++depth, entity = parts_->state.transforms.parentOf(entity)) {
        count += parts_->state.transforms.teleportsOf(entity);
    }
    return count;
}

std::vector<Entity> World::childrenOf(Entity entity) const {
    return parts_->children.childrenOf(entity);
}

} // namespace weft
