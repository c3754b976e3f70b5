#pragma once

#include <weft/steering/agents.hpp>

namespace weft::detail {

/// Turns an agent's velocity to a heading, and keeps its speed. A heading with no length in `dimensions` turns nothing.
void turnAgent(AgentState& state, Vec3 heading, int dimensions);

/// Finds the headings that were written through a span, by a copy of them as the group last left them. It serves where
/// the call that gave the span cannot tell: when the span is kept, or velocities are written too.
class HeadingWatch {
public:
    /// Copies every heading. Until `stop`, the other functions do their work.
    void start(const Agents& agents);
    void stop() { isWatching_ = false; }
    [[nodiscard]] bool isWatching() const { return isWatching_; }

    /// Copies one that the group itself has changed or added.
    void note(const Agents& agents, std::size_t index);
    /// If an agent's heading was written, turns its velocity to that.
    void follow(Agents& agents, std::size_t index);
    /// The same for every agent.
    void followAll(Agents& agents);

private:
    std::vector<Vec3> headings_;
    bool isWatching_ = false;
};

} // namespace weft::detail
