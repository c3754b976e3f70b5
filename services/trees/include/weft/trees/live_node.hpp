// How a compiled tree lies in memory. Games use NodeTick, which reads these in line.
#pragma once

#include <weft/core/diagnostics.hpp>
#include <weft/core/random.hpp>
#include <weft/trees/port.hpp>

#include <array>
#include <span>

namespace weft {

/// What a tick gives. Skipped comes from RunOnce; only a node above one may pass it on.
enum class NodeStatus : std::uint8_t { Success, Failure, Running, Skipped };

namespace detail {

class Column;
class TreeProgram;
struct NodePlan;

/// What one port of one node is connected to.
struct PortBinding {
    enum class Source : std::uint8_t { None, Literal, EntityName, Entry, Property };
    static constexpr std::uint32_t kNone = ~std::uint32_t{0};

    std::uint64_t key = 0;
    Source source = Source::None;
    /// Byte offsets in an instance: of an entry that has exactly the port's type, and of its is-set flag.
    std::uint32_t valueOffset = kNone;
    std::uint32_t isSetOffset = 0;
    Value literal;
    /// The index of the blackboard entry or, for a property, of the entry that holds its owner.
    std::uint32_t entry = kNone;
    /// The name of the entity or, for a property, of its owner; empty for the thinker itself.
    std::string entity;
    std::string property;
    /// Whether a name that matched no entity has been checked for a typo. It only limits warnings, and is no state.
    mutable bool wasNameChecked = false;
    /// The column of `property` that has the port's type.
    const Column* column = nullptr;
    const Port* port = nullptr;
    Location where;
};

/// The start of each instance's bytes.
struct InstanceHeader {
    Random random;
    std::uint64_t ticks = 0;
};

/// The instance that is being ticked.
struct TreeCursor {
    std::byte* bytes = nullptr;
    TreeProgram* program = nullptr;
    Entity entity;
    std::uint32_t instance = 0;
    bool isHalting = false;

    template <class T>
    [[nodiscard]] T& at(std::uint32_t offset) const {
        return *reinterpret_cast<T*>(bytes + offset);
    }
};

struct LiveNode;

/// The last node that a call ticked, and its status.
struct NodeResult {
    const LiveNode* node = nullptr;
    NodeStatus status = NodeStatus::Failure;
};

/// One node of a tree, which all instances share.
struct LiveNode {
    using Run = NodeResult (*)(const LiveNode&, TreeCursor&);

    Run run = nullptr;
    /// The nodes of `next` to which `run` jumps by a tail call; null where it returns to `runFlow`.
    std::array<const LiveNode*, 2> chained{};
    /// Inside plain sequences and fallbacks: the node that follows a success and a failure or, where that is null,
    /// the status with which they end.
    std::array<const LiveNode*, 2> next{};
    std::array<NodeStatus, 2> ending{};
    bool canSkip = false;
    std::uint32_t isRunningOffset = 0;
    std::uint32_t stateOffset = 0;
    std::uint32_t stateSize = 0;
    /// The object of the node's type.
    void* object = nullptr;
    std::span<const PortBinding> bindings;
    std::vector<const LiveNode*> children;
    /// For the outermost of a group of nodes that were compiled to jumps, the first node to run.
    const LiveNode* first = nullptr;
    const NodePlan* plan = nullptr;
};

/// Halts a node's running children and resets its state, once it has finished.
void finishNode(const LiveNode& node, TreeCursor& cursor);
/// In a catch block: fails the node if a port had no value, and otherwise throws again with the node's location.
NodeStatus recoverNode(const LiveNode& node, TreeCursor& cursor);

} // namespace detail
} // namespace weft
