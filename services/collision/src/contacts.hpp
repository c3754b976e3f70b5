#pragma once

#include "sliding.hpp"

#include <mutex>

namespace weft::detail {

/// Two bodies in contact, the older first. A body has one with each surface of a static that it rests against.
struct ContactRecord {
    std::pair<std::uint64_t, std::uint64_t> ids;
    Entity a;
    Entity b;
    Overlap overlap;
    float fraction = 1;
    Vec2 point{0};
    /// Whether a solid stopped one of them. Such a contact lasts while they stay within a slop of each other.
    bool isResting = false;
    /// The `Body::piece` of a resting contact with a static.
    std::uint64_t piece = 0;
};

/// Cache: finds the contacts of one entity. Asking is a read, which a parallel loop may do.
class ContactIndex {
public:
    /// Call it whenever the records change.
    void invalidate() { queries_ = 0; }
    /// In the order of `records`.
    [[nodiscard]] std::vector<const ContactRecord*> find(std::span<const ContactRecord> records, Entity entity);

private:
    std::mutex mutex_;
    std::size_t queries_ = 0;
    /// Each record under each of its entities, once there have been so many queries that sorting them pays.
    std::vector<std::pair<Entity, const ContactRecord*>> byEntity_;
};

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
    /// The records of one entity, in the same order.
    [[nodiscard]] std::vector<const ContactRecord*> recordsOf(Entity entity) const {
        return index_.find(records_, entity);
    }
    [[nodiscard]] Contact describe(const ContactRecord& record, ContactPhase phase) const;
    [[nodiscard]] BodyName nameOf(std::uint64_t id, Entity entity) const;

private:
    void findOverlap(const Body& a, const Body& b, const Waypoints& waypoints);
    void findOverlaps(const Waypoints& waypoints);
    void keepRestingContacts();
    void keepResting(const ContactRecord& record, const Body& a);
    void removeDuplicates();
    /// Takes the records of one pair of bodies as they were and as they are. Posts the ends, and adds to `begun_`.
    void compare(std::span<const ContactRecord> before, std::span<const ContactRecord> now);
    void post(const ContactRecord& record, ContactPhase phase);

    Context& context_;
    World& world_;
    Bodies& bodies_;
    std::vector<ContactRecord> records_;
    std::map<Entity, std::string> destroyedNames_;
    mutable ContactIndex index_;

    // Scratch of `update`.
    std::vector<ContactRecord> next_;
    std::vector<const ContactRecord*> begun_;
    std::vector<const ContactRecord*> ended_;
    std::vector<const Body*> near_;
};

/// The same contact as its second body sees it.
[[nodiscard]] Contact mirrored(Contact contact);

} // namespace weft::detail
