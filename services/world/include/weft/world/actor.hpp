// An entity together with its world, for game code that reads and writes a few properties by name. Each use looks the
// name up, so loops over thousands of entities keep a Property instead.
#pragma once

#include <weft/world/world.hpp>

#include <algorithm>

namespace weft {

/// A handle to one entity. It is cheap to copy, and lasts as long as the World.
class Actor {
public:
    Actor(World& world, Entity entity) : world_(&world), entity_(entity) {}

    /// The oldest entity with this name. If there is none, the result is false.
    [[nodiscard]] static Actor named(World& world, std::string_view name) { return {world, world.find(name)}; }
    /// Every entity that is of a model or mixes it in, oldest first. Throws if there is no such model.
    [[nodiscard]] static std::vector<Actor> every(World& world, std::string_view model) {
        std::vector<Actor> actors;
        world.query().where(world.ofModel(model)).each([&](Entity entity) { actors.emplace_back(world, entity); });
        std::ranges::sort(actors, {}, [&world](const Actor& actor) { return world.birthOrder(actor.entity()); });
        return actors;
    }

    /// Its world.
    [[nodiscard]] World& world() const { return *world_; }
    /// Its entity.
    [[nodiscard]] Entity entity() const { return entity_; }
    /// Whether the entity exists.
    explicit operator bool() const { return world_->isAlive(entity_); }

    /// A property's value. Throws, with the cause, if it has none of this name and type.
    template <class T = float>
    [[nodiscard]] const T& get(const std::string& property) const {
        return world_->property<T>(property).get(entity_);
    }
    /// The same, to change in place. Do not keep the reference past the present system or handler.
    template <class T = float>
    [[nodiscard]] T& edit(const std::string& property) const {
        return world_->property<T>(property).edit(entity_);
    }
    /// Sets a property, converting as `World::set` does.
    void set(std::string_view property, const Value& value) const { world_->set(entity_, property, value); }

    /// Where it is in the world, through all its parents.
    [[nodiscard]] Placement placement() const { return world_->placement(entity_); }
    /// The x and y of that.
    [[nodiscard]] Vec2 position() const { return placement().position; }
    /// Sends it an event.
    void send(std::string event, std::vector<NamedValue> values = {}) const {
        world_->send(entity_, std::move(event), std::move(values));
    }

private:
    World* world_;
    Entity entity_;
};

} // namespace weft
