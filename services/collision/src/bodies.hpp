#pragma once

#include "colliders.hpp"
#include "static_index.hpp"

#include <weft/collision/collision.hpp>

namespace weft::detail {

/// State: the static shapes. Each call of `Collision::addStatic` makes a part, and the parts of one owner are one body.
class Statics {
public:
    struct Part {
        std::uint64_t body = 0;
        std::vector<Body> pieces;
    };

    /// A new id for a part, a patch of ground or a bound. It is above every entity's birth.
    [[nodiscard]] std::uint64_t takeId() { return nextId_++; }
    /// Gives the part's pieces, which stay at their addresses until it is removed.
    std::span<const Body> add(std::uint64_t id, std::span<const Shape> shapes, const StaticOptions& options,
                              const GroupRule& rule, const Colliders& colliders);
    /// The part's body keeps its name until `purge`.
    void remove(std::uint64_t id);
    [[nodiscard]] bool isPurgeDue() const { return !removedFrom_.empty(); }
    /// Forgets the bodies that have no part left. Call it once their contacts have ended.
    void purge();
    /// Sets `movements`, by how the owners have moved since the last call.
    void trackOwners(const World& world, const Colliders& colliders);

    /// By id.
    [[nodiscard]] const std::map<std::uint64_t, Part>& parts() const { return parts_; }
    /// Changes whenever a part comes or goes.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// By body id, those that move in this step.
    [[nodiscard]] const std::map<std::uint64_t, Movement>& movements() const { return movements_; }
    [[nodiscard]] const std::string& nameOf(std::uint64_t body) const { return bodies_.at(body).name; }
    [[nodiscard]] bool hasParts(std::uint64_t body) const { return bodies_.at(body).partCount > 0; }

private:
    struct StaticBody {
        std::string name;
        Entity owner;
        std::size_t partCount = 0;
    };
    /// An entity that has statics: the id of their body, and where it was in the last Collide phase.
    struct Owner {
        std::uint64_t body = 0;
        Pose pose;
    };

    std::uint64_t nextId_ = std::uint64_t{1} << 63U;
    std::uint64_t lastPiece_ = 0;
    std::uint64_t revision_ = 0;
    std::map<std::uint64_t, Part> parts_;
    std::map<std::uint64_t, StaticBody> bodies_;
    std::map<Entity, Owner> owners_;
    /// The bodies that have lost a part since `purge`.
    std::vector<std::uint64_t> removedFrom_;
    std::map<std::uint64_t, Movement> movements_;
};

/// The colliders and the statics, which are state, with the caches over them. It keeps the caches up to date.
class Bodies {
public:
    Bodies(World& world, Sprites& sprites)
        : cache_{GroupRules(world)}, colliders_(world, sprites, cache_.rules, cache_.masks) {}

    [[nodiscard]] Colliders& colliders() { return colliders_; }
    [[nodiscard]] Statics& statics() { return statics_; }
    [[nodiscard]] GroupRules& rules() { return cache_.rules; }
    [[nodiscard]] MaskCache& masks() { return cache_.masks; }

    /// Reads every collider again.
    void refresh(const Waypoints& waypoints = {});
    void refreshIfStale();
    /// Gives the id for `removeStatic`.
    [[nodiscard]] std::uint64_t addStatic(std::span<const Shape> shapes, const StaticOptions& options);
    void removeStatic(std::uint64_t id);

    /// How a body has moved between the last Collide phase and the last `refresh`.
    [[nodiscard]] Movement movementOf(const Body& body) const;
    [[nodiscard]] bool hasStatics() const { return !cache_.staticIndex.isEmpty(); }
    /// The pairs of colliders whose bounds meet, by their indices in `Colliders::bodies`.
    [[nodiscard]] std::span<const BoxPair> colliderPairs() { return cache_.colliderIndex.pairs(); }
    /// Appends the pieces of statics whose bounds meet a box, in no particular order.
    void addStaticsNear(const Box& area, std::vector<const Body*>& found) { cache_.staticIndex.addNear(area, found); }
    /// Sets `found` to the statics, oldest first, and then the colliders whose bounds meet a box.
    void findNear(const Box& area, std::vector<const Body*>& found);

private:
    struct Cache {
        GroupRules rules;
        MaskCache masks;
        BroadPhase colliderIndex;
        StaticIndex staticIndex;
        /// By the id of each static part, the slots of its pieces in `staticIndex`.
        std::map<std::uint64_t, std::vector<std::uint32_t>> staticSlots;
        std::vector<std::uint32_t> matches;
    };

    Cache cache_;
    Colliders colliders_;
    Statics statics_;
};

} // namespace weft::detail
