// Code that belongs to one entity. A model names it with `<behavior name="..."/>`. What must be saved, hashed or kept
// while its plugin reloads belongs in the entity's properties, and not in members.
#pragma once

#include <weft/host/registry.hpp>
#include <weft/world/messages.hpp>

namespace weft {

/// The base of a behaviour. It is made by `T(entity, services&...)` at the end of the phase that spawned the entity.
class Behavior {
public:
    Behavior() = default;
    Behavior(const Behavior&) = delete;
    Behavior& operator=(const Behavior&) = delete;
    virtual ~Behavior() = default;

    /// Called in each step's Think phase, oldest entity first, unless a pause holds the entity.
    virtual void onStep(float /*seconds*/) {}
    /// Called for each event that is sent to the entity.
    virtual void onEvent(const EntityEvent& /*event*/) {}
    /// Called when the entity is destroyed, while its properties can still be read, but not when the game ends.
    virtual void onDestroy() {}
};

/// Describes a behaviour.
struct BehaviorType {
    static constexpr std::string_view kTable = "behavior";

    std::string name;
    Factory<Behavior, Entity> factory;
};

/// Registers a behaviour that is made by `T(entity, Needs&...)`.
template <std::derived_from<Behavior> T, std::derived_from<Service>... Needs>
void addBehavior(Registry& registry, std::string name) {
    registry.add(BehaviorType{std::move(name), Factory<Behavior, Entity>::of<T, Needs...>()});
}

} // namespace weft
