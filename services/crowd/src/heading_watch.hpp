#pragma once

#include <weft/steering/agents.hpp>
#include <weft/steering/compute.hpp>

namespace weft::detail {

/// Turns an agent's velocity to a heading, and keeps its speed. A heading with no length in `dimensions` turns nothing.
void turnAgent(AgentState& state, Vec3 heading, int dimensions);

/// State: finds the headings that were written through a span, which code may keep for any number of steps, and turns
/// their agents. It compares each heading with a baseline: the agent's own velocity where that is known to point the
/// same way, which takes no memory and no work until the comparison, and otherwise a copy.
class HeadingWatch {
public:
    /// Each of these chooses the baseline, and takes the headings as they are now to be unwritten.
    void compareWithVelocities() { baseline_ = Baseline::Velocities; }
    void compareWithCopy(const Agents& agents);
    void stop() { baseline_ = Baseline::None; }
    [[nodiscard]] bool usesVelocities() const { return baseline_ == Baseline::Velocities; }
    [[nodiscard]] bool usesCopy() const { return baseline_ == Baseline::Copy; }

    /// Takes one heading, which the group itself has set or added, to be unwritten.
    void accept(const Agents& agents, std::size_t index);
    /// If an agent's heading was written, turns its velocity to that.
    void applyWrite(Agents& agents, std::size_t index);
    /// The same for every agent.
    void applyWrites(Agents& agents, const Compute& compute);

private:
    enum class Baseline { None, Velocities, Copy };

    [[nodiscard]] VectorSpan<float> copy() { return {copy_[0], copy_[1], copy_[2]}; }

    Baseline baseline_ = Baseline::None;
    std::array<std::vector<float>, 3> copy_;
};

} // namespace weft::detail
