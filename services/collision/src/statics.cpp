#include "statics.hpp"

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

} // namespace weft::detail
