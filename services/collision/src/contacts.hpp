// The two stages of the Collide phase: bodies slide along solids, and then their contacts are found.
#pragma once

#include "bodies.hpp"

#include <mutex>

namespace weft::detail {

/// What sliding found in one step.
struct SlideEvents {
    /// A resting contact for each time that a solid stopped a body.
    std::vector<ContactRecord> hits;
    Waypoints waypoints;
};

/// Takes each body that moved back to where it started, and moves it again, this time sliding along solids and riding
/// the one that it stands on. `down` is a unit vector, or null where nothing rides. It replaces `events`.
void slideAlongSolids(Bodies& bodies, Vec2 down, SlideEvents& events);

/// State: the contacts. It finds them in each step, and posts how they differ from the last step's.
class Contacts {
public:
    Contacts(Context& context, World& world, Bodies& bodies) : context_(context), world_(world), bodies_(bodies) {}

    void update(const SlideEvents& events);
    /// Keeps the name of an entity that has gone, until `endForDestroyed`.
    void noteDestroyed(const EntityDestroyed& gone);
    /// Ends the contacts of destroyed entities and removed statics.
    void endForDestroyed();

    /// Ordered by their ids.
    [[nodiscard]] const std::vector<ContactRecord>& records() const { return records_; }
    /// The records of one entity, in the same order. Asking is a read, which a parallel loop may do.
    [[nodiscard]] std::vector<const ContactRecord*> recordsOf(Entity entity) const;
    [[nodiscard]] Contact describe(const ContactRecord& record, ContactPhase phase) const;
    [[nodiscard]] BodyName nameOf(std::uint64_t id, Entity entity) const;

private:
    /// Cache for `recordsOf`.
    struct Index {
        std::mutex mutex;
        /// How many queries there have been since the records changed.
        std::size_t queries = 0;
        /// Each record under each of its entities, once there have been so many queries that sorting them pays.
        std::vector<std::pair<Entity, const ContactRecord*>> byEntity;
    };

    void findOverlap(const Body& a, const Body& b, const Waypoints& waypoints);
    void findOverlaps(const Waypoints& waypoints);
    void keepResting(const ContactRecord& record);
    void removeDuplicates();
    /// Takes the records of one pair of bodies as they were and as they are. Posts the ends, and adds to `begun_`.
    void compare(std::span<const ContactRecord> before, std::span<const ContactRecord> now);
    void post(const ContactRecord& record, ContactPhase phase);

    Context& context_;
    World& world_;
    Bodies& bodies_;
    std::vector<ContactRecord> records_;
    std::map<Entity, std::string> destroyedNames_;
    mutable Index index_;

    // Scratch of `update`.
    std::vector<ContactRecord> next_;
    std::vector<const ContactRecord*> begun_;
    std::vector<const ContactRecord*> ended_;
    std::vector<const Body*> near_;
};

/// The same contact as its second body sees it.
[[nodiscard]] Contact mirrored(Contact contact);

} // namespace weft::detail
