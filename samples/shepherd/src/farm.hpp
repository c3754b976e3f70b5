// What every part of the game shares.
#pragma once

#include <weft/graphics/geometry.hpp>
#include <weft/world/actor.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace shepherd {

using weft::Actor;
using weft::Entity;
using weft::Vec2;
using weft::Vec3;

/// What an entity covers, by one of its sizes.
[[nodiscard]] inline weft::Box boxOf(const Actor& actor, const std::string& size = "Size") {
    return weft::Box::around(actor.position(), actor.get<Vec2>(size));
}

/// How far a point is from a box.
[[nodiscard]] inline float distanceTo(const weft::Box& box, Vec2 point) {
    return glm::distance(point, glm::clamp(point, box.min, box.max));
}

/// Makes the camera tremble, by so many units at first.
inline void shake(weft::World& world, float strength) {
    if (const Actor view = Actor::named(world, "View")) {
        view.edit("Shake") = std::max(view.get("Shake"), strength);
    }
}

/// Each of these registers what one source file defines.
void addDog(weft::Registry& registry);
void addFlock(weft::Registry& registry);
void addGate(weft::Registry& registry);
void addHud(weft::Registry& registry);
void addLevel(weft::Registry& registry);
void addScene(weft::Registry& registry);
void addScreens(weft::Registry& registry);
void addView(weft::Registry& registry);
void addWolf(weft::Registry& registry);

} // namespace shepherd
