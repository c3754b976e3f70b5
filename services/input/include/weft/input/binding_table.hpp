#pragma once

#include <weft/input/action_map.hpp>

namespace weft::detail {

/// A map to list.
struct ListedMap {
    std::string name;
    ActionMap map;
    /// Whether it is active all through the game. Such maps can conflict with each other, unless one consumes.
    bool isAlwaysActive = false;
};

/// A table with a row for each binding: its map, event, controls and options, and the events that it conflicts with.
[[nodiscard]] std::string bindingTable(const std::vector<ListedMap>& maps);

} // namespace weft::detail
