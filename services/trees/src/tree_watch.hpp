#pragma once

#include "tree_program.hpp"

#include <weft/trees/tree_view.hpp>

namespace weft::detail {

/// Notes what each node gives for one instance. It puts itself between the nodes only during that instance's tick, so
/// the others keep their speed, and it keeps its notes outside the instance, so the state is the same.
class TreeWatch {
public:
    /// Ticks an instance as `TreeProgram::tick` does.
    void tick(TreeProgram& program, std::uint32_t instance, Entity entity);
    /// Drops the notes, before another instance or program is watched.
    void forget() { notes_.clear(); }
    /// An instance's tree. `hasNotes` says whether it is the one that is watched.
    [[nodiscard]] TreeView view(const TreeCursor& cursor, bool hasNotes) const;

private:
    struct Note {
        NodeView::Status status = NodeView::Status::Idle;
        std::uint64_t tick = 0;
        /// Orders the notes; 0 is none.
        std::uint64_t serial = 0;
    };

    static NodeResult runWatched(const LiveNode& node, TreeCursor& cursor);
    [[nodiscard]] static Note noteOfJumps(const NodePlan& node, const std::vector<Note>& notes);

    /// Both are by the nodes' places in the plan.
    std::vector<Note> notes_;
    std::vector<std::pair<LiveNode::Run, std::array<const LiveNode*, 2>>> replaced_;
    std::uint64_t serial_ = 0;
};

} // namespace weft::detail
