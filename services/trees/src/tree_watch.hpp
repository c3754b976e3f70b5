#pragma once

#include "tree_program.hpp"

#include <weft/trees/tree_view.hpp>

namespace weft::detail {

/// Records each node's result for one instance. It wraps the nodes' `run` functions only during that instance's tick,
/// so the others keep their speed, and it keeps its records outside the instance, so the state is the same.
class TreeWatch {
public:
    /// Ticks an instance as `TreeProgram::tick` does.
    void tick(TreeProgram& program, std::uint32_t instance, Entity entity);
    /// Drops the records, before another instance or program is watched.
    void clear() { records_.clear(); }
    /// An instance's tree. `isWatched` says whether it is the one that is watched.
    [[nodiscard]] TreeView view(const TreeCursor& cursor, bool isWatched) const;

private:
    struct TickRecord {
        NodeView::Status status = NodeView::Status::Idle;
        std::uint64_t tick = 0;
        /// Orders the records; 0 for a node that has not been ticked.
        std::uint64_t serial = 0;
    };

    static NodeResult runWatched(const LiveNode& node, TreeCursor& cursor);
    [[nodiscard]] static TickRecord recordOfJumps(const NodePlan& node, const std::vector<TickRecord>& records);

    /// By each node's index in the plan: its last result, and the `run` and `chained` that were replaced.
    std::vector<TickRecord> records_;
    std::vector<std::pair<LiveNode::Run, std::array<const LiveNode*, 2>>> replaced_;
    std::uint64_t serial_ = 0;
};

} // namespace weft::detail
