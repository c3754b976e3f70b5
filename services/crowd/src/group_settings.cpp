#include "group_info.hpp"

#include <weft/graphics/picture.hpp>
#include <weft/steering/agents.hpp>
#include <weft/steering/steering.hpp>

#include <fmt/core.h>

namespace weft::detail {

bool GroupSettings::check(const std::function<Location(std::string_view)>& origin, Diagnostics& diagnostics) const {
    const std::size_t errorsBefore = diagnostics.errorCount();
    const auto require = [&](bool isGood, std::string_view property, std::string_view rule, const Value& value) {
        if (!isGood) {
            diagnostics.error(origin(property),
                              fmt::format("{} must be {}, not {}", property, rule, formatValue(value)));
        }
    };
    const auto isSize = [](float value) { return value >= 0 && value <= kMaxMagnitude; };
    const auto isRange = [&](Vec2 range) { return isSize(range.x) && isSize(range.y) && range.x <= range.y; };
    const std::string size = fmt::format("from 0 to {:g}", kMaxMagnitude);
    const std::string range = fmt::format("the least and then the most, each {}", size);
    require(count <= Agents::kMaxCount, "Count", fmt::format("at most {}", Agents::kMaxCount), count);
    require(isSize(area.x) && isSize(area.y) && isSize(area.z), "Area", size + " along each axis", area);
    require(dimensions == 2 || dimensions == 3, "Dimensions", "2 or 3", dimensions);
    require(isSize(initialSpeed), "InitialSpeed", size, initialSpeed);
    require(isSize(maxSpeed), "MaxSpeed", size, maxSpeed);
    require(isRange(maxSpeedRange), "MaxSpeedRange", range, maxSpeedRange);
    require(isSize(radius), "Radius", size, radius);
    require(isRange(radiusRange), "RadiusRange", range, radiusRange);
    return diagnostics.errorCount() == errorsBefore;
}

GroupSettings CrowdKeys::settingsOf(Entity entity) const {
    return {count.get(entity),    area.get(entity),          dimensions.get(entity), initialSpeed.get(entity),
            maxSpeed.get(entity), maxSpeedRange.get(entity), radius.get(entity),     radiusRange.get(entity)};
}

namespace {

/// By file, how many agents the groups of a world ask for.
struct AgentTotals {
    std::map<std::string, std::uint64_t> byFile;
};

void checkGroup(const EntityPlan& plan, Checker& checker) {
    const GroupSettings settings{
        plan.get<std::uint32_t>("Count"), plan.get<Vec3>("Area"),       plan.get<std::uint32_t>("Dimensions"),
        plan.get<float>("InitialSpeed"),  plan.get<float>("MaxSpeed"),  plan.get<Vec2>("MaxSpeedRange"),
        plan.get<float>("Radius"),        plan.get<Vec2>("RadiusRange")};
    if (settings.check([&plan](std::string_view property) { return plan.origin(property); }, checker.diagnostics) &&
        plan.id) {
        std::uint64_t& total = checker.memo<AgentTotals>().byFile[plan.where.file];
        if (std::exchange(total, total + settings.count) <= Agents::kMaxCount && total > Agents::kMaxCount) {
            checker.diagnostics.error(plan.where, fmt::format("all groups together hold at most {} agents, not {}",
                                                              Agents::kMaxCount, total));
        }
    }
    checkPicture(plan, checker);
    if (const std::string urn = plan.get<AssetId>("Steering").urn; !urn.empty()) {
        static_cast<void>(checker.assets.load<Steering>(urn, plan.origin("Steering")));
    }
}

void checkAgent(const EntityPlan& plan, Checker& checker) {
    for (const auto& [property, field] :
         {std::pair("Mass", &AgentState::mass), std::pair("Radius", &AgentState::radius),
          std::pair("MaxSpeed", &AgentState::maxSpeed)}) {
        try {
            AgentState state;
            state.*field = plan.get<float>(property);
            Agents().add(state);
        } catch (const Error& error) {
            checker.diagnostics.error(plan.origin(property), error.diagnostic().message);
        }
    }
    if (const auto group = plan.get<std::string>("AgentGroup"); !group.empty()) {
        checker.mentions.push_back({.name = group, .where = plan.origin("AgentGroup"), .model = "AgentGroup"});
    }
    if (plan.model->ancestry.contains("mover")) {
        checker.diagnostics.warning(plan.where,
                                    fmt::format("{} is an Agent and a Mover, so it moves twice", plan.model->name),
                                    "leave out Mover: the group moves its agents");
    }
}

} // namespace

void addCrowdChecks(Registry& registry) {
    registry.add(EntityCheck{"AgentGroup", checkGroup});
    registry.add(EntityCheck{"Agent", checkAgent});
}

} // namespace weft::detail
