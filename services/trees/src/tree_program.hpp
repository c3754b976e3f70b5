#pragma once

#include "tree_plan.hpp"

#include <weft/world/world.hpp>

namespace weft::detail {

class TreeWatch;

/// Gives the one object of a node type.
using NodeObjects = std::function<void*(const TreeNodeType&)>;

/// Runs the jumps that start at `top`.
[[gnu::always_inline]] inline NodeResult runFlow(const LiveNode& top, TreeCursor& cursor) {
    // Children lie before their parents, so the distance back to the running one is never 0.
    auto& resume = cursor.at<std::uint16_t>(top.stateOffset);
    for (const LiveNode* node = resume == 0 ? top.first : &top - resume;;) {
        const auto [last, status] = node->run(*node, cursor);
        const bool isRunning = status == NodeStatus::Running;
        node = isRunning ? nullptr : last->next[static_cast<std::size_t>(status)];
        if (node == nullptr) {
            resume = isRunning ? static_cast<std::uint16_t>(&top - last) : 0;
            cursor.at<bool>(top.isRunningOffset) = isRunning;
            return {&top, isRunning ? status : last->ending[static_cast<std::size_t>(status)]};
        }
    }
}

/// A compiled tree and all its instances, which lie side by side in one array.
///
/// Sequences, fallbacks and the decorators that only map a status decide nothing but which node comes next. They are
/// compiled to jumps between the nodes below them, so a tick resumes straight at the node that was running. A traced
/// run needs their statuses and ticks them as ordinary nodes. What they remember lies outside the hashed bytes, so
/// the two ways give the same hash.
class TreeProgram {
public:
    /// Where an entry lies: among an instance's bytes or, if it is text or has no type, among its boxes.
    struct EntryLayout {
        std::uint32_t isSetOffset = 0;
        std::uint32_t at = 0;
        bool isBoxed = false;
    };

    TreeProgram(TreePlan plan, World& gameWorld, const NodeObjects& objects);
    TreeProgram(const TreeProgram&) = delete;
    TreeProgram& operator=(const TreeProgram&) = delete;
    ~TreeProgram() = default;

    /// Adds an instance, and gives its number. Not during a tick.
    [[nodiscard]] std::uint32_t add(Random random);
    /// Halts an instance, and frees its number.
    void remove(std::uint32_t instance, Entity entity);
    [[nodiscard]] TreeCursor cursorAt(std::uint32_t instance, Entity entity) {
        return {memory_.data() + instance * stride_, this, entity, instance};
    }
    void tick(std::uint32_t instance, Entity entity) {
        TreeCursor cursor = cursorAt(instance, entity);
        // Where the root is compiled to jumps, its `run` is `runFlow`; calling that directly saves an indirect call.
        root_->first != nullptr ? runFlow(*root_, cursor) : root_->run(*root_, cursor);
        ++cursor.at<InstanceHeader>(0).ticks;
    }

    /// Halts all that runs at or below a node, children before their parents.
    void halt(const LiveNode& top, TreeCursor& cursor);
    /// Gives a node its initial state, unless its type has `kRemembers`.
    void reset(const LiveNode& node, const TreeCursor& cursor) const;
    /// Writes a trace record if this is not the status that was last written for the node.
    void trace(const LiveNode& node, const TreeCursor& cursor, std::uint8_t status) const;

    [[nodiscard]] std::optional<Value> entry(std::uint32_t index, const TreeCursor& cursor) const;
    /// The value must have the entry's type, if that has one.
    void setEntry(std::uint32_t index, const TreeCursor& cursor, const Value& value);
    [[nodiscard]] const TreePlan& plan() const { return plan_; }
    /// The nodes that run, in the order of the file.
    [[nodiscard]] std::vector<const NodePlan*> runningNodes(const TreeCursor& cursor) const;
    /// Shows an instance to a visitor that takes blocks.
    void hash(const TreeCursor& cursor, StateVisitor& visitor) const;

    World& world;
    const double stepRate;
    /// Whether changes of status are written. It can be turned off, but not on.
    bool isTraced;

private:
    friend class TreeWatch;

    [[nodiscard]] std::uint32_t reserve(std::size_t size, std::size_t alignment);
    void layOutNode(LiveNode& node, std::size_t stateSize);
    void layOutEntries();
    void connect(PortBinding& binding);
    [[nodiscard]] const LiveNode* linkFlow(std::uint32_t index, const LiveNode& after, const std::vector<bool>& isFlow);
    void layOutFlow(const std::vector<bool>& isFlow);

    TreePlan plan_;
    std::vector<LiveNode> nodes_;
    const LiveNode* root_ = nullptr;
    std::vector<EntryLayout> entries_;
    std::vector<std::byte> initialBytes_;
    std::vector<Value> initialBoxes_;
    std::size_t hashedSize_ = 0;
    std::size_t stride_ = 0;
    /// The offset in an instance of a byte for each node, which holds its last traced status.
    std::uint32_t tracedOffset_ = 0;

    // State, from here to `free_`; all above is compiled from the plan. Of each `stride_` bytes of `memory_` the first
    // `hashedSize_` are hashed. The rest hold where jumps resume, and the last traced statuses.
    std::vector<std::byte> memory_;
    std::vector<Value> boxes_;
    std::vector<std::uint32_t> free_;
    /// The recorder during the tick of a watched instance, and otherwise null.
    TreeWatch* watch_ = nullptr;
};

/// What is thrown through a node when one of its ports has no value that fits.
class PortFault final : public Error {
public:
    PortFault(Severity level, const Location& where, const std::string& message)
        : Error(where, message), severity(level) {}

    Severity severity;
};

} // namespace weft::detail
