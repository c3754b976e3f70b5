// A thinker's tree as tools show it. It is all plain data, so it outlives the tree and its plugins.
#pragma once

#include <weft/core/diagnostics.hpp>
#include <weft/core/value.hpp>

namespace weft {

/// One node, with every SubTree expanded.
struct NodeView {
    /// What its last tick gave. Idle is no tick since the watch began, and Halted is a run that was interrupted.
    enum class Status : std::uint8_t { Success, Failure, Running, Skipped, Halted, Idle };

    std::string type;
    /// Its `name`, if it has one.
    std::string label;
    /// How many nodes lie above it; 0 for the root.
    std::size_t depth = 0;
    Status status = Status::Idle;
    /// How many ticks of the tree ago it gave that status; 0 is the last.
    std::uint64_t age = 0;
    Location where;
};

/// One entity's tree at one moment.
struct TreeView {
    /// The tree's ID.
    std::string name;
    /// The nodes, in the order of the file.
    std::vector<NodeView> nodes;
    /// The blackboards' entries, and the values of those that are set.
    std::vector<std::pair<std::string, std::optional<Value>>> entries;
};

} // namespace weft
