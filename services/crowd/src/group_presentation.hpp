#pragma once

#include "agent_column.hpp"
#include "group_info.hpp"

namespace weft::detail {

class CrowdGroup;

/// Presentation: how a group is drawn. No step reads any of it.
class GroupPresentation {
public:
    explicit GroupPresentation(const GroupInfo& info) : info_(info) {}

    /// A colour for each agent, once code has asked for them. The group's store keeps them in the agents' order.
    [[nodiscard]] std::optional<AgentColumn>& tints() { return tints_; }
    /// Has the modules' `preDraw` called before the next frame.
    void requestPreDraw() { isPreDrawDue_ = true; }
    /// Says whether the agents with no entity move in this step, and so are drawn in between steps.
    void setMoving(bool isMoving) { isMoving_ = isMoving; }
    /// Reports a faulty `Image` or `Clip`, with or without a window, and starts a new clip at the group's step `steps`.
    void checkPicture(std::uint64_t steps);
    /// Draws the group's agents that have no entity, and its debug lines.
    void paint(CrowdGroup& group, Canvas& canvas);

private:
    void paintAgents(const CrowdGroup& group, Canvas& canvas, const Pen& groupPen);

    const GroupInfo& info_;
    std::optional<AgentColumn> tints_;
    bool isPreDrawDue_ = true;
    bool isMoving_ = false;
    /// The `Image` and the `Clip` that were last checked, and the group's step at which that clip began.
    std::string image_;
    std::string clip_;
    std::uint64_t clipStart_ = 0;
};

} // namespace weft::detail
