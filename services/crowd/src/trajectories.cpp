#include "group_state.hpp"

#include <fmt/format.h>

namespace weft::detail {
namespace {

std::string csvCell(const std::string& text) {
    if (text.find_first_of(",\"\r\n") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

} // namespace

void writeTrajectoryRows(const GroupState& group, std::uint64_t step,
                         const std::function<void(std::string_view)>& write) {
    constexpr std::size_t kChunkBytes = 1U << 16U;
    const std::string start = fmt::format("{},{}", step, csvCell(group.name));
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
