#include "bodies.hpp"

#include <algorithm>
#include <utility>

namespace weft::detail {

std::span<const Body> Statics::add(std::uint64_t id, std::span<const Shape> shapes, const StaticOptions& options,
                                   const GroupRule& rule, const Colliders& colliders) {
    const Entity owner = options.owner;
    const std::uint64_t body =
        owner ? owners_.try_emplace(owner, Owner{id, colliders.poseOf(owner)}).first->second.body : id;
    StaticBody& whole = bodies_[body];
    whole = {options.name, owner, whole.partCount + 1};
    Part& part = parts_[id] = {body};
    for (const Shape& shape : shapes) {
        part.pieces.push_back(
            {.shape = shape, .id = body, .piece = ++lastPiece_, .rule = &rule, .isSolid = options.isSolid});
    }
    ++revision_;
    return part.pieces;
}

void Statics::remove(std::uint64_t id) {
    removedFrom_.push_back(parts_.extract(id).mapped().body);
    --bodies_.at(removedFrom_.back()).partCount;
    ++revision_;
}

void Statics::purge() {
    for (const std::uint64_t id : std::exchange(removedFrom_, {})) {
        if (const auto body = bodies_.find(id); body != bodies_.end() && body->second.partCount == 0) {
            owners_.erase(body->second.owner);
            bodies_.erase(body);
        }
    }
}

void Statics::trackOwners(const World& world, const Colliders& colliders) {
    movements_.clear();
    for (auto& [entity, owner] : owners_) {
        const Pose now = world.isAlive(entity) ? colliders.poseOf(entity) : owner.pose;
        if (const Movement movement = Movement::between(std::exchange(owner.pose, now), now); !movement.isNone()) {
            movements_[owner.body] = movement;
        }
    }
}

void Bodies::refresh(const Waypoints& waypoints) {
    colliders_.refresh(waypoints);
    cache_.colliderIndex.update(colliders_.bounds());
}

void Bodies::refreshIfStale() {
    if (colliders_.isStale()) {
        refresh();
    }
}

std::uint64_t Bodies::addStatic(std::span<const Shape> shapes, const StaticOptions& options) {
    const std::uint64_t id = statics_.takeId();
    const GroupRule& rule = cache_.rules.ruleFor(options.group, options.collidesWith);
    const std::span<const Body> pieces = statics_.add(id, shapes, options, rule, colliders_);
    std::ranges::transform(pieces, std::back_inserter(cache_.staticSlots[id]),
                           [this](const Body& piece) { return cache_.staticIndex.add(piece, piece.shape.bounds()); });
    colliders_.markStale();
    return id;
}

void Bodies::removeStatic(std::uint64_t id) {
    for (const auto slots = cache_.staticSlots.extract(id); const std::uint32_t slot : slots.mapped()) {
        cache_.staticIndex.remove(slot);
    }
    statics_.remove(id);
    colliders_.markStale();
}

Movement Bodies::movementOf(const Body& body) const {
    if (body.entity) {
        return colliders_.movementOf(body.entity);
    }
    const auto found = statics_.movements().find(body.id);
    return found != statics_.movements().end() ? found->second : Movement();
}

void Bodies::findNear(const Box& area, std::vector<const Body*>& found) {
    found.clear();
    addStaticsNear(area, found);
    std::ranges::sort(found, {}, [](const Body* body) { return std::pair(body->id, body->piece); });
    cache_.colliderIndex.query(area, cache_.matches);
    std::ranges::sort(cache_.matches);
    for (const std::uint32_t index : cache_.matches) {
        found.push_back(&colliders_.bodies()[index]);
    }
}

} // namespace weft::detail
