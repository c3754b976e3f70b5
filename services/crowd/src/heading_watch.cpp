#include "heading_watch.hpp"

#include <weft/core/value_range.hpp>
#include <weft/steering/kinematics.hpp>

#include <cstring>
#include <utility>

namespace weft::detail {

void turnAgent(AgentState& state, Vec3 heading, int dimensions) {
    heading.z = dimensions == 3 ? heading.z : 0;
    // A heading that is out of range is kept as it is, for the check that reports it.
    state.heading = isInRange(heading) ? unitOr(heading, state.heading) : heading;
    state.velocity = isInRange(heading) ? state.heading * glm::length(state.velocity) : state.velocity;
}

void HeadingWatch::compareWithCopy(const Agents& agents) {
    baseline_ = Baseline::Copy;
    const auto [x, y, z] = agents.headings();
    copy_[0].assign(x.begin(), x.end());
    copy_[1].assign(y.begin(), y.end());
    copy_[2].assign(z.begin(), z.end());
}

void HeadingWatch::accept(const Agents& agents, std::size_t index) {
    if (usesCopy()) {
        for (std::vector<float>& axis : copy_) {
            axis.resize(agents.size());
        }
        copy().set(index, agents.headings()[index]);
    }
}

void HeadingWatch::applyWrite(Agents& agents, std::size_t index) {
    if (usesCopy() ? agents.headings()[index] == copy()[index] : !usesVelocities() || isAligned(agents, index)) {
        return;
    }
    AgentState state = agents.get(index);
    const Vec3 before = usesCopy() ? copy()[index] : unitOr(state.velocity, Vec3(0, 1, 0));
    turnAgent(state, std::exchange(state.heading, before), agents.dimensions());
    agents.editVelocities().set(index, state.velocity);
    agents.editHeadings().set(index, state.heading);
    accept(agents, index);
}

void HeadingWatch::applyWrites(Agents& agents, const Compute& compute) {
    const auto isSame = [](std::span<const float> a, std::span<const float> b) {
        return a.empty() || std::memcmp(a.data(), b.data(), a.size_bytes()) == 0;
    };
    const auto [x, y, z] = agents.headings();
    if (usesCopy() ? isSame(x, copy_[0]) && isSame(y, copy_[1]) && isSame(z, copy_[2])
                   : !usesVelocities() || areAligned(agents, compute)) {
        return;
    }
    for (std::size_t index = 0; index < agents.size(); ++index) {
        applyWrite(agents, index);
    }
}

} // namespace weft::detail
