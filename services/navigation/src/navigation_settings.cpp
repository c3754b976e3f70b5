#include "navigation_settings.hpp"

#include <weft/collision/terrain.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

namespace weft::detail {
namespace {

std::optional<std::pair<std::string, float>> parseGroupCost(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view group = trim(text.substr(0, colon));
    const float cost = parse<float>(trim(text.substr(colon + 1))).value_or(0);
    return !group.empty() && group.find(',') == std::string_view::npos && cost >= kMinGroundCost &&
                   cost <= kMaxGroundCost
               ? std::optional(std::pair(foldCase(group), cost))
               : std::nullopt;
}

std::string checkGroupCost(std::string_view text) {
    return text.empty() || parseGroupCost(text)
               ? ""
               : fmt::format("one group, a colon and a cost from {:g} to {:g}, such as Mud: 3", kMinGroundCost,
                             kMaxGroundCost);
}

} // namespace

NavigationSettings NavigationSettings::read(const Config& config) {
    NavigationSettings settings{.cellSize = config.get<float>("Navigation.CellSize"),
                                .showsGrid = config.get<bool>("Navigation.ShowsGrid")};
    for (const Setting& line : config.list("Navigation.Cost")) {
        const auto cost = parseGroupCost(line.text);
        if (!cost) {
            throw Error(line.where, wrongValueMessage("Navigation.Cost", checkGroupCost(line.text), line.text));
        }
        settings.costs[cost->first] = cost->second;
    }
    return settings;
}

void NavigationSettings::declare(Registry& registry) {
    registry.add(
        ConfigKey{.name = "Navigation.CellSize", .type = kTypeOf<float>, .fallback = "0", .min = 0, .max = 1e9});
    registry.add(ConfigKey{.name = "Navigation.Cost", .isList = true, .check = checkGroupCost});
    registry.add(ConfigKey{.name = "Navigation.ShowsGrid", .type = kTypeOf<bool>, .fallback = "False"});
}

} // namespace weft::detail
