#include "kernels.hpp"

#include <atomic>

namespace weft {

using detail::kStreamingGrain;

bool advanceAgents(Agents& agents, float seconds, AgentLead lead, const Compute& compute, float creepSpeed) {
    const detail::Kernels& kernels = detail::kernelsFor(compute.simd, agents.dimensions());
    const bool hadRemainders = agents.hasRemainders();
    const detail::Advance advance{seconds, lead, creepSpeed, detail::axesOf(agents.editRemainders()), hadRemainders};
    std::atomic<bool> isSound = true;
    std::atomic<bool> hasRemainders = false;
    detail::forEachBlock(compute.workers, agents.size(), kStreamingGrain, [&](std::size_t begin, std::size_t end) {
        const detail::Advanced found = kernels.advance(agents, begin, end, advance);
        if (!found.isSound) {
            isSound = false;
        }
        if (found.hasRemainders) {
            hasRemainders = true;
        }
    });
    if (!hasRemainders) {
        agents.noteNoRemainders();
    }
    return isSound;
}

void headToward(Agents& agents, Vec3 point, const Compute& compute) {
    const detail::Kernels& kernels = detail::kernelsFor(compute.simd, agents.dimensions());
    point = glm::clamp(point, -kMaxMagnitude, kMaxMagnitude);
    detail::forEachBlock(compute.workers, agents.size(), kStreamingGrain,
                         [&](std::size_t begin, std::size_t end) { kernels.headToward(agents, begin, end, point); });
}

AgentBounds boundsOf(const Agents& agents, Simd simd) {
    const detail::Kernels& kernels = detail::kernelsFor(simd, agents.dimensions());
    const detail::Axes<const float> positions = detail::axesOf(agents.positions());
    AgentBounds bounds;
    for (int axis = 0; axis < agents.dimensions() && agents.size() > 0; ++axis) {
        kernels.bounds(positions.at(static_cast<std::size_t>(axis)), agents.size(), bounds.min[axis], bounds.max[axis]);
    }
    return bounds;
}

} // namespace weft
