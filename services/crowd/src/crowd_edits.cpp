#include "crowd_edits.hpp"

#include <weft/crowd/crowd.hpp>
#include <weft/host/edit.hpp>
#include <weft/steering/desire_settings.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

void editDesire(const Edit& edit, Crowd& crowd) {
    AgentGroup& group = crowd.group(edit.get<Entity>("group"));
    const std::vector<Desire>& desires = group.steering().desires;
    const auto index = edit.get<std::uint32_t>("desire");
    if (index >= desires.size()) {
        throw Error(fmt::format("there is no desire {} among {}, which count from 0", index, desires.size()));
    }
    group.setDesire(index, withSetting(desires[index], edit.get<std::string>("setting"), edit.at("value")));
}

void editAttribute(const Edit& edit, Crowd& crowd) {
    const bool isForOne = std::ranges::count(edit.values, "agent", &NamedValue::name) > 0;
    crowd.group(edit.get<Entity>("group"))
        .setAttribute(edit.get<std::string>("module"), edit.get<std::string>("attribute"), edit.at("value"),
                      isForOne ? std::optional(edit.get<AgentId>("agent")) : std::nullopt);
}

void editOverride(const Edit& edit, Crowd& crowd) {
    crowd.group(edit.get<Entity>("group"))
        .clearOverride(edit.get<std::string>("module"), edit.get<std::string>("attribute"), edit.get<AgentId>("agent"));
}

} // namespace

void addCrowdEdits(Registry& registry) {
    addEdit<Crowd>(registry, "Crowd.SetDesire", editDesire);
    addEdit<Crowd>(registry, "Crowd.SetAttribute", editAttribute);
    addEdit<Crowd>(registry, "Crowd.ClearOverride", editOverride);
}

} // namespace weft::detail
