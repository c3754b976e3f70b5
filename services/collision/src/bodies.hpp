#pragma once

#include "group_census.hpp"
#include "movement.hpp"
#include "static_index.hpp"

#include <weft/collision/collision.hpp>

#include <unordered_map>

namespace weft::detail {

/// A collider in the world, or one convex piece of a static polygon.
struct Body {
    /// For pixels, the box around the opaque ones.
    Shape shape;
    /// Its `mask` is null unless the shape is pixels.
    PlacedMask pixels;
    /// An entity's birth or, above every birth, a static's number.
    std::uint64_t id = 0;
    /// Tells the pieces of statics apart, and is higher for each that was added later; 0 for an entity.
    std::uint64_t piece = 0;
    Entity entity;
    const GroupRule* rule = nullptr;
    /// How far it has come since the last Collide phase; 0 after a teleport.
    Vec2 travel{0};
    /// Whether its own `Position` or `Rotation` changed in that time, so that solids stop it.
    bool isMoving = false;
    bool isSolid = false;
    bool isFast = false;

    /// Whether the two can be in contact: each accepts the other's group, and one is an entity.
    [[nodiscard]] bool canMeet(const Body& other) const {
        return (entity || other.entity) && id != other.id && rule->accepts(*other.rule) && other.rule->accepts(*rule);
    }
    /// More than the error that rounding leaves in its place.
    [[nodiscard]] float rounding() const;
    /// An overlap that is too shallow to count against a solid: well above rounding, and too small to see.
    [[nodiscard]] float slop() const;
};

/// Where a solid turned a body's path: when in the step, and where the first point of its shape then was.
struct Bend {
    float fraction = 0;
    Vec2 point{0};
};

void checkCollider(const EntityPlan& plan, Checker& checker);

/// Reads the bodies from the world, and keeps an index of them.
class Bodies {
public:
    static constexpr std::uint64_t kFirstStatic = std::uint64_t{1} << 63U;

    /// What one call to `addStatic` gave.
    struct Static {
        /// The id of its pieces, which all the statics of one owner share.
        std::uint64_t body = 0;
        std::vector<Body> pieces;
        std::vector<std::uint32_t> slots;
        bool isRemoved = false;
    };
    /// The statics that have their contacts together.
    struct StaticBody {
        std::string name;
        Entity owner;
        /// How many of them have not been removed.
        std::size_t count = 0;
    };

    Bodies(Context& context, World& world, Sprites& sprites);

    /// Reports a new collider's faults, and notes where it starts.
    void welcome(Entity entity);
    /// Reads every body again.
    void refresh();
    /// Makes the present places those from which the next travel counts.
    void finishStep();
    /// Adds a static, or takes one away.
    void addStatic(std::uint64_t id, std::span<const Shape> shapes, const StaticOptions& options);
    void removeStatic(std::uint64_t id);
    /// Drops what is left of the removed statics, once their contacts have ended.
    void forgetRemovedStatics();
    /// Sets `movingStatics`, by how their owners have moved since the last call.
    void followOwners();
    /// Sets `found` to the statics, oldest first, and then the entities whose bounds meet a box.
    void findNear(const Box& area, std::vector<const Body*>& found);
    /// Reads one entity's body as it is now, and says whether it has one.
    [[nodiscard]] bool readCollider(Entity entity, Body& body);
    /// Moves an entity by a vector of the world.
    void shift(Entity entity, PreciseVec2 offset);

    /// How a body has moved between the last Collide phase and the last `refresh`.
    [[nodiscard]] Movement movementOf(const Body& body) const;
    /// The part of a collider's travel that the change of its own `Position` makes.
    [[nodiscard]] PreciseVec2 ownTravelOf(Entity collider) const;
    /// The point of the world about which a collider's shape was placed.
    [[nodiscard]] Vec2 placeOf(Entity collider) const { return slots_[collider.index].now.position; }
    [[nodiscard]] Entity parentOf(Entity entity) const { return parent_.getOr(entity, {}); }

    [[nodiscard]] const GroupRule& ruleFor(const std::string& group, const std::string& collidesWith,
                                           Entity owner = {});
    /// Reports the names of groups that are mistakes, in all the rules so far.
    void reportGroupFaults() { census_.reportFaults(); }
    [[nodiscard]] PlacedMask maskOf(Entity sprite);
    /// Whether one is the other's ancestor.
    [[nodiscard]] bool areRelated(Entity a, Entity b) const;

    /// Those of entities.
    std::vector<Body> all;
    /// Their bounds, which hold all of their travel if any body is fast.
    std::vector<Box> bounds;
    BroadPhase index;
    StaticIndex staticIndex;
    /// These change with each `refresh`, and whenever a static comes or goes.
    std::uint64_t revision = 0;
    std::uint64_t staticRevision = 0;
    /// In this step, for each fast body whose path was not straight.
    std::map<std::uint64_t, std::vector<Bend>> bends;
    bool hasSolids = false;
    /// Whether bodies have come or gone since `refresh`.
    bool isStale = true;
    /// One that was removed stays until its contacts have ended.
    std::map<std::uint64_t, Static> statics;
    std::vector<std::uint64_t> removedStatics;
    /// By the ids of their pieces.
    std::map<std::uint64_t, StaticBody> staticBodies;
    std::map<std::uint64_t, Movement> movingStatics;

private:
    /// What is kept of a collider from step to step.
    struct Trail {
        Entity entity;
        Entity parent;
        /// In the world: as its shape has it, and precisely.
        Vec2 position{0};
        Pose pose;
        /// In its parent's space.
        PreciseVec2 ownPosition{0};
        float ownRotation = 0;
    };
    /// An entity that has statics: the id of their pieces, and where it was.
    struct Owner {
        std::uint64_t body = 0;
        Pose pose;
    };
    struct Slot {
        Trail last;
        Trail now;
        const GroupRule* rule = nullptr;
    };

    [[nodiscard]] Pose poseOf(Entity entity, const Placement& placement, PreciseVec2 ownPosition) const;
    [[nodiscard]] Pose poseOf(Entity entity) const;
    [[nodiscard]] bool read(Entity entity, Body& body);
    [[nodiscard]] bool readShape(Entity entity, const Placement& placement, Body& body);

    Context& context_;
    World& world_;
    Sprites& sprites_;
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
    std::map<Entity, Owner> owners_;
    std::uint64_t lastPiece_ = 0;
    std::vector<std::uint32_t> near_;
    std::map<std::pair<std::string, std::string>, GroupRule> rules_;
    GroupCensus census_{world_};
    /// The bitmap is kept, so that its address is not used for another.
    std::unordered_map<const Bitmap*, std::pair<std::shared_ptr<const Bitmap>, std::unique_ptr<PixelMask>>> masks_;
};

} // namespace weft::detail
