// The entities that every part of the game asks about, and their properties by name.
#pragma once

#include <weft/graphics/geometry.hpp>
#include <weft/world/world.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace shepherd {

using weft::Entity;
using weft::Vec2;
using weft::Vec3;

/// One entity, for code that reads a few of its properties in a step.
struct Actor {
    weft::World& world;
    Entity entity;

    /// The entity with this name, which may be absent.
    [[nodiscard]] static Actor named(weft::World& world, std::string_view name) { return {world, world.find(name)}; }
    explicit operator bool() const { return world.isAlive(entity); }

    template <class T = float>
    [[nodiscard]] const T& get(const std::string& property) const {
        return world.property<T>(property).get(entity);
    }
    template <class T = float>
    [[nodiscard]] T& edit(const std::string& property) const {
        return world.property<T>(property).edit(entity);
    }
    void set(std::string_view property, const weft::Value& value) const { world.set(entity, property, value); }

    [[nodiscard]] Vec2 position() const { return world.placement(entity).position; }
    /// What it covers, by one of its sizes.
    [[nodiscard]] weft::Box box(const std::string& size = "Size") const {
        return weft::Box::around(position(), get<Vec2>(size));
    }
};

/// Every entity of a model.
[[nodiscard]] inline std::vector<Actor> actorsOf(weft::World& world, std::string_view model) {
    std::vector<Actor> actors;
    world.query().where(world.ofModel(model)).each([&](Entity entity) { actors.push_back({world, entity}); });
    return actors;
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
