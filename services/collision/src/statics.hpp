#pragma once

#include "colliders.hpp"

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

} // namespace weft::detail
