#pragma once

#include "static_index.hpp"

#include <weft/collision/collision.hpp>

#include <unordered_map>

namespace weft::detail {

/// A `Group` and a `CollidesWith`, read once.
struct GroupRule {
    std::string groupText;
    std::string acceptedText;
    /// In lower case. None are accepted by name where all are.
    std::string group;
    std::vector<std::string> accepted;

    [[nodiscard]] static GroupRule of(const std::string& group, const std::string& collidesWith);
    [[nodiscard]] bool accepts(const GroupRule& other) const;
};

/// A collider in the world, or one convex piece of a static polygon.
struct Body {
    /// For pixels, the box around the opaque ones.
    Shape shape;
    /// Its `mask` is null unless the shape is pixels.
    PlacedMask pixels;
    /// An entity's birth or, above every birth, a static's number.
    std::uint64_t id = 0;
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

    struct Static {
        std::string name;
        std::vector<Body> pieces;
        std::vector<std::uint32_t> slots;
        bool isRemoved = false;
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
    /// Sets `found` to the statics, oldest first, and then the entities whose bounds meet a box.
    void findNear(const Box& area, std::vector<const Body*>& found);
    /// Reads one entity's body as it is now, and says whether it has one.
    [[nodiscard]] bool readCollider(Entity entity, Body& body);
    /// Moves a body's entity by a vector of the world.
    void shift(Body& body, Vec2 offset);

    [[nodiscard]] const GroupRule& ruleFor(const std::string& group, const std::string& collidesWith);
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

private:
    /// What is kept of a collider from step to step.
    struct Trail {
        Entity entity;
        Vec2 position{0};
        Vec3 ownPlace{0};
        std::uint32_t teleports = 0;
    };
    struct Slot {
        Trail last;
        Trail now;
        const GroupRule* rule = nullptr;
    };

    [[nodiscard]] bool read(Entity entity, Body& body);
    [[nodiscard]] bool readShape(Entity entity, const Placement& placement, Body& body);

    Context& context_;
    World& world_;
    Sprites& sprites_;
    const EntityMask& colliders_;
    Query<> query_;
    Property<Vec3> position_;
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
    std::vector<std::uint32_t> near_;
    std::map<std::pair<std::string, std::string>, GroupRule> rules_;
    /// The bitmap is kept, so that its address is not used for another.
    std::unordered_map<const Bitmap*, std::pair<std::shared_ptr<const Bitmap>, std::unique_ptr<PixelMask>>> masks_;
};

} // namespace weft::detail
