// What the world posts on the bus.
#pragma once

#include <weft/core/value_state.hpp>
#include <weft/messaging/channel.hpp>

namespace weft {

/// The channel for messages about one entity.
[[nodiscard]] constexpr Channel channelOf(Entity entity) {
    return {std::uint64_t{entity.generation} << 32U | entity.index};
}

/// An entity was spawned or loaded. It is posted on the entity's channel.
struct EntitySpawned {
    static constexpr std::string_view kName = "weft.EntitySpawned";
    Entity entity;
};

/// An entity is gone. It is posted on the entity's channel.
struct EntityDestroyed {
    static constexpr std::string_view kName = "weft.EntityDestroyed";
    Entity entity;
    std::string name;
};

/// Models or worlds were saved again, and living entities may have other values, properties or mixins. On channel 0.
struct WorldReloaded {
    static constexpr std::string_view kName = "weft.WorldReloaded";
};

/// A watched property has another value than at the end of the last phase. See `World::watch`.
struct PropertyChanged {
    static constexpr std::string_view kName = "weft.PropertyChanged";
    Entity entity;
    std::string property;
    Value before;
    Value after;
};

/// An event for one entity. Its behaviours get it, and so does any subscriber to `Channel::named(name)`.
struct EntityEvent {
    static constexpr std::string_view kName = "weft.EntityEvent";
    Entity entity;
    std::string name;
    std::vector<NamedValue> values;
    /// Null if no entity sent it.
    Entity sender;

    /// A named value as a T, converted as by `convertValue`; nothing if it is absent or of another kind.
    template <class T>
    [[nodiscard]] std::optional<T> get(std::string_view key) const {
        for (const NamedValue& each : values) {
            if (auto value = each.name == key ? convertValue(each.value, kTypeOf<T>) : std::nullopt) {
                return std::get<T>(std::move(*value));
            }
        }
        return std::nullopt;
    }

    /// Shows the event to tools and, while it waits for a later step, to the state hash.
    void describe(StateVisitor& visitor) const {
        visitor.field("name", name);
        visitValue(visitor, "entity", entity);
        visitValue(visitor, "sender", sender);
        visitor.object("values", [&] {
            for (const NamedValue& each : values) {
                visitValue(visitor, each.name, each.value);
            }
        });
    }
};

} // namespace weft
