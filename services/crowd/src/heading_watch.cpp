#include "heading_watch.hpp"

#include <weft/core/value_range.hpp>

namespace weft::detail {

void turnAgent(AgentState& state, Vec3 heading, int dimensions) {
    heading.z = dimensions == 3 ? heading.z : 0;
    // One that is out of range is kept as it is, for the check that reports it.
    state.heading = isInRange(heading) ? unitOr(heading, state.heading) : heading;
    state.velocity = isInRange(heading) ? state.heading * glm::length(state.velocity) : state.velocity;
}

void HeadingWatch::start(const Agents& agents) {
    isWatching_ = true;
    headings_.resize(agents.size());
    const VectorSpan<const float> headings = agents.headings();
    for (std::size_t index = 0; index < headings_.size(); ++index) {
        headings_[index] = headings[index];
    }
}

void HeadingWatch::note(const Agents& agents, std::size_t index) {
    if (isWatching_) {
        headings_.resize(agents.size());
        headings_[index] = agents.headings()[index];
    }
}

void HeadingWatch::follow(Agents& agents, std::size_t index) {
    if (isWatching_ && agents.headings()[index] != headings_[index]) {
        AgentState state = agents.get(index);
        turnAgent(state, std::exchange(state.heading, headings_[index]), agents.dimensions());
        agents.editVelocities().set(index, state.velocity);
        agents.editHeadings().set(index, headings_[index] = state.heading);
    }
}

void HeadingWatch::followAll(Agents& agents) {
    const VectorSpan<const float> headings = agents.headings();
    for (std::size_t index = 0; isWatching_ && index < headings_.size(); ++index) {
        if (headings[index] != headings_[index]) {
            follow(agents, index);
        }
    }
}

} // namespace weft::detail
