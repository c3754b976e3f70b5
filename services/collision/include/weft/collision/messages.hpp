// What collision posts on the bus. In each step the ends come first, ordered by the bodies' ages, and then the begins,
// ordered by `fraction` and then by age. Every begin gets one end, also when a body is destroyed.
#pragma once

#include <weft/core/entity.hpp>
#include <weft/core/math.hpp>

#include <string>

namespace weft {

/// Whether two bodies have started or stopped touching.
enum class ContactPhase : std::uint8_t { Begin, End };

/// An entity's collider, or a static shape, whose `entity` is null. In an end, the entity may have gone.
struct BodyName {
    Entity entity;
    std::string name;
};

/// Two bodies began or ceased to touch. It is posted on channel 0, with the older body as `a`.
struct Contact {
    static constexpr std::string_view kName = "weft.Contact";
    ContactPhase phase = ContactPhase::Begin;
    BodyName a;
    BodyName b;
    /// In the world. In an end, it is where they last touched.
    Vec2 point{0};
    /// From `a` toward `b`, and how far they overlap along it. Both are 0 where texels overlap.
    Vec2 normal{0};
    float depth = 0;
    /// How far through the step a fast or blocked body met the other; 1 for any other contact.
    float fraction = 1;
};

/// The same contact for one of its entities, on that entity's channel, with that entity as `a`.
struct Touch : Contact {
    static constexpr std::string_view kName = "weft.Touch";
};

} // namespace weft
