#pragma once

#include "sliding.hpp"

#include <mutex>

namespace weft::detail {

/// Two bodies in contact, the older first. A body has one with each surface of a static that it rests against.
struct Link {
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

/// Finds the contacts in each step, and posts how they differ from the last step's.
class Contacts {
public:
    Contacts(Context& context, World& world, Bodies& bodies) : context_(context), world_(world), bodies_(bodies) {}

    void update(std::span<const Blow> blows);
    /// Keeps the name of an entity that has gone, until `endForDeparted`.
    void noteDeparture(const EntityDestroyed& gone);
    /// Ends the contacts of destroyed entities and removed statics.
    void endForDeparted();

    /// Ordered by their ids.
    [[nodiscard]] const std::vector<Link>& links() const { return links_; }
    /// Those of one entity, in the same order.
    [[nodiscard]] std::vector<const Link*> linksOf(Entity entity) const;
    [[nodiscard]] Contact describe(const Link& link, ContactPhase phase) const;
    [[nodiscard]] BodyName nameOf(std::uint64_t id, Entity entity) const;

private:
    void findOverlap(const Body& a, const Body& b);
    void findOverlaps();
    void keepRestingContacts();
    void keepResting(const Link& link, const Body& a);
    void dropRepeats();
    /// Takes the links of one pair of bodies as they were and as they are. Posts the ends, and adds to `begun_`.
    void compare(std::span<const Link> before, std::span<const Link> now);
    void post(const Link& link, ContactPhase phase);

    Context& context_;
    World& world_;
    Bodies& bodies_;
    std::vector<Link> links_;
    std::vector<Link> next_;
    std::vector<const Link*> begun_;
    std::vector<const Link*> ended_;
    std::vector<const Body*> near_;
    std::map<Entity, std::string> departed_;
    /// Asking is a read, which a parallel loop may do.
    mutable std::mutex askingMutex_;
    /// How often `linksOf` was called since `links_` changed.
    mutable std::size_t questions_ = 0;
    /// Each link under each of its entities, once there have been so many questions that sorting them pays.
    mutable std::vector<std::pair<Entity, const Link*>> byEntity_;
};

/// The same contact as its second body sees it.
[[nodiscard]] Contact mirrored(Contact contact);

} // namespace weft::detail
