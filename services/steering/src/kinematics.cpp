#include "kernels.hpp"

#include <atomic>

namespace weft {

using detail::kStreamingGrain;

bool advanceAgents(Agents& agents, float seconds, AgentLead lead, const Compute& compute, float creepSpeed) {
    const detail::Kernels& kernels = detail::kernelsFor(compute.simd, agents.dimensions());
    const bool hadRemainders = agents.hasRemainders();
    const detail::AdvanceParams advance{seconds, lead, creepSpeed, detail::axesOf(agents.editRemainders()),
                                        hadRemainders};
    std::atomic<bool> isValid = true;
    std::atomic<bool> hasRemainders = false;
    detail::forEachBlock(compute.workers, agents.size(), kStreamingGrain, [&](std::size_t begin, std::size_t end) {
        const detail::AdvanceResult found = kernels.advance(agents, begin, end, advance);
        if (!found.isValid) {
            isValid = false;
        }
        if (found.hasRemainders) {
            hasRemainders = true;
        }
    });
    if (!hasRemainders) {
        agents.noteNoRemainders();
    }
    return isValid;
}

void headToward(Agents& agents, Vec3 point, const Compute& compute) {
    const detail::Kernels& kernels = detail::kernelsFor(compute.simd, agents.dimensions());
    point = glm::clamp(point, -kMaxMagnitude, kMaxMagnitude);
    detail::forEachBlock(compute.workers, agents.size(), kStreamingGrain,
                         [&](std::size_t begin, std::size_t end) { kernels.headToward(agents, begin, end, point); });
}

bool detail::isAligned(const Agents& agents, std::size_t index) {
    return kernelsFor(Simd::Scalar, agents.dimensions()).areAligned(agents, index, index + 1);
}

bool detail::areAligned(const Agents& agents, const Compute& compute) {
    const Kernels& kernels = kernelsFor(compute.simd, agents.dimensions());
    return allBlocks(compute.workers, agents.size(),
                     [&](std::size_t begin, std::size_t end) { return kernels.areAligned(agents, begin, end); });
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
