#pragma once

#include "body.hpp"

#include <weft/graphics/sprites.hpp>
#include <weft/world/checks.hpp>

#include <set>
#include <unordered_map>

namespace weft::detail {

void checkCollider(const EntityPlan& plan, Checker& checker);

/// Cache: each pair of a `Group` and a `CollidesWith` that a running game uses, parsed once. It reports faulty names.
class GroupRules {
public:
    explicit GroupRules(World& world) : world_(world) {}

    /// The rule never moves. `owner`, which may be null, is where a fault is reported.
    [[nodiscard]] const GroupRule& ruleFor(const std::string& group, const std::string& collidesWith,
                                           Entity owner = {});
    /// Reports the faulty names, if there are new names or groups. Call it once all the bodies of a world are read.
    void reportFaults();

private:
    World& world_;
    std::map<std::pair<std::string, std::string>, GroupRule> rules_;
    /// Every `Group` so far, in lower case, and every `CollidesWith`.
    std::set<std::string> groups_;
    std::set<std::string> lists_;
    /// The listed names that are not known to be groups, as they are written, and where.
    std::map<std::string, Location> unknown_;
    bool hasNewNames_ = false;
};

/// Cache: the pixel mask of each bitmap. Bodies point to these, so drop one only before they are read again.
class MaskCache {
public:
    [[nodiscard]] PlacedMask maskOf(const PlacedFrame& sprite) {
        const std::shared_ptr<const Bitmap>& bitmap = sprite.frame->bitmap;
        return PlacedMask::of(masks_.try_emplace(bitmap, *bitmap).first->second, sprite);
    }
    /// A bitmap that nothing else holds belongs to a picture that was reloaded.
    void dropUnused() {
        std::erase_if(masks_, [](const auto& entry) { return entry.first.use_count() == 1; });
    }

private:
    std::unordered_map<std::shared_ptr<const Bitmap>, PixelMask> masks_;
};

/// State: the bodies of the Collider entities as they were last read, and where each was in the last Collide phase.
/// Queries see these bodies even after the entities have moved, so they cannot be made again from the world.
class Colliders {
public:
    Colliders(World& world, Sprites& sprites, GroupRules& rules, MaskCache& masks);

    /// In the order of their entities' slots.
    [[nodiscard]] std::span<const Body> bodies() const { return bodies_; }
    /// The bounds of each, which hold all of its path in the step if any body is fast.
    [[nodiscard]] std::span<const Box> bounds() const { return bounds_; }
    /// Changes with each `refresh`, and whenever an entity is destroyed.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Whether the next query must call `refresh`.
    [[nodiscard]] bool isStale() const { return isStale_; }

    void markStale() { isStale_ = true; }
    /// Reports a new collider's faults, and notes where it starts.
    void noteSpawn(Entity entity);
    void noteDestroy() { ++revision_; }
    /// Reads every body again.
    void refresh(const Waypoints& waypoints);
    /// Makes the present poses those from which the next travel counts.
    void finishStep();
    /// Reads one entity's body as it is now, and says whether it has one.
    [[nodiscard]] bool readCollider(Entity entity, Body& body);
    /// Moves an entity by a vector of the world.
    void shift(Entity entity, PreciseVec2 offset);

    /// How a collider has moved between the last Collide phase and the last `refresh`.
    [[nodiscard]] Movement movementOf(Entity collider) const;
    /// The part of that travel that the change of its own `Position` makes.
    [[nodiscard]] PreciseVec2 ownTravelOf(Entity collider) const;
    /// The point of the world about which a collider's shape was placed.
    [[nodiscard]] Vec2 positionOf(Entity collider) const { return slots_[collider.index].now.position; }
    /// Where any Placeable entity is now.
    [[nodiscard]] Pose poseOf(Entity entity) const;
    [[nodiscard]] Entity parentOf(Entity entity) const { return parent_.getOr(entity, {}); }
    /// Whether one entity is the other's ancestor.
    [[nodiscard]] bool areRelated(Entity a, Entity b) const;

private:
    /// Where a collider was when it was read.
    struct Transform {
        Entity entity;
        Entity parent;
        /// In the world: as its shape has it, and precisely.
        Vec2 position{0};
        Pose pose;
        /// In its parent's space. The rotation is in degrees.
        PreciseVec2 ownPosition{0};
        float ownRotation = 0;
    };
    struct Slot {
        Transform last;
        Transform now;
        /// Saves looking the rule up while the entity's texts stay the same.
        const GroupRule* rule = nullptr;
    };

    [[nodiscard]] Pose poseOf(Entity entity, const Placement& placement, PreciseVec2 ownPosition) const;
    [[nodiscard]] bool read(Entity entity, Body& body);
    [[nodiscard]] bool readShape(Entity entity, const Placement& placement, Body& body);

    World& world_;
    Sprites& sprites_;
    GroupRules& rules_;
    MaskCache& masks_;
    const EntityMask& colliders_;
    Query<> query_;
    PrecisePositions position_;
    Property<Vec3> rotation_;
    Property<Entity> parent_;
    Property<std::string> shape_;
    Property<Vec2> size_;
    Property<Vec2> offset_;
    Property<std::string> group_;
    Property<std::string> collidesWith_;
    Property<bool> isSolid_;
    Property<bool> isFast_;

    std::vector<Slot> slots_;
    std::vector<Body> bodies_;
    std::vector<Box> bounds_;
    std::uint64_t revision_ = 0;
    bool isStale_ = true;
};

} // namespace weft::detail
