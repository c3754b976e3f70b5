#include "inspected_game.hpp"

#include "widgets.hpp"

#include <weft/core/utf8.hpp>

#include <fmt/core.h>

namespace weft::inspector {

std::string InspectedGame::nameOf(const Pick& pick) const {
    if (!world.isAlive(pick.entity)) {
        return {};
    }
    const std::string name = world.nameOf(pick.entity);
    return pick.agent ? fmt::format("{}, agent {}", name, *pick.agent) : name;
}

std::string InspectedGame::textOf(const Value& value) const {
    return std::visit(
        [&]<class T>(const T& held) -> std::string {
            if constexpr (kIsAssoc<T>) {
                return counted(held.size(), "entry", "entries");
            } else if constexpr (std::is_same_v<T, Entity>) {
                return world.isAlive(held) ? world.nameOf(held) : std::string(held ? "(gone)" : "(none)");
            } else if constexpr (std::is_floating_point_v<T>) {
                return fmt::format("{:.5g}", held);
            } else if constexpr (std::is_same_v<T, Vec2>) {
                return fmt::format("{:.5g}, {:.5g}", held.x, held.y);
            } else if constexpr (std::is_same_v<T, Vec3>) {
                return fmt::format("{:.5g}, {:.5g}, {:.5g}", held.x, held.y, held.z);
            } else {
                return excerpt(formatValue(value));
            }
        },
        value);
}

AgentGroup* InspectedGame::groupOf(const Pick& pick) const {
    const Entity owner =
        world.isA(pick.entity, "Agent") ? std::get<Entity>(world.get(pick.entity, "AgentGroup")) : pick.entity;
    return world.isA(owner, "AgentGroup") ? &crowd.group(owner) : nullptr;
}

std::optional<AgentId> InspectedGame::agentOf(const Pick& pick) const {
    const AgentGroup* group = groupOf(pick);
    if (group == nullptr) {
        return std::nullopt;
    }
    if (group->entity() == pick.entity) {
        return pick.agent && group->contains(*pick.agent) ? pick.agent : std::nullopt;
    }
    // `Crowd::idOf` would add a new agent to its group before the next step does, which would change the run.
    for (const AgentId id : group->agents().ids()) {
        if (group->entityOf(id) == pick.entity) {
            return id;
        }
    }
    return std::nullopt;
}

} // namespace weft::inspector
