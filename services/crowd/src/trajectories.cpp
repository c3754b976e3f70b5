#include "group_state.hpp"

#include <weft/text/csv.hpp>

#include <fmt/format.h>

namespace weft::detail {

// A name is followed by the entity's number if it is taken, as `World::nameOf` does for an entity that has none. Such
// labels are not kept, so that a game which makes groups without end does not grow.
std::string CrowdParts::takeLabel(Entity group) {
    const std::string number = '#' + std::to_string(world.birthOrder(group));
    std::string label = world.nameOf(group);
    const std::string stem = label.substr(0, label.rfind('#'));
    if (label.ends_with(number) && !groupNames.contains(label)) {
        groupNames.insert(stem);
        return label;
    }
    const bool mayBeTaken = groupNames.contains(stem);
    if (groupNames.insert(label).second && !mayBeTaken) {
        return label;
    }
    while (groupNames.contains(label)) {
        label += number;
    }
    return label;
}

void writeTrajectoryRows(const GroupState& group, std::uint64_t step,
                         const std::function<void(std::string_view)>& write) {
    constexpr std::size_t kChunkBytes = 1U << 16U;
    const std::string start = fmt::format("{},{}", step, csvText(group.label));
    fmt::memory_buffer rows;
    for (const std::uint32_t index : group.agents.byId()) {
        const AgentState agent = group.agents.get(index);
        fmt::format_to(fmt::appender(rows), "{},{},{},{},{},{},{},{}\n", start, group.agents.ids()[index],
                       agent.position.x, agent.position.y, agent.position.z, agent.velocity.x, agent.velocity.y,
                       agent.velocity.z);
        if (rows.size() >= kChunkBytes) {
            write({rows.data(), rows.size()});
            rows.clear();
        }
    }
    write({rows.data(), rows.size()});
}

} // namespace weft::detail
