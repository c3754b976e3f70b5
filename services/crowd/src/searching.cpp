// A group's searches, and the parallel loop in which they must give the same answers on any number of threads.
#include "group_state.hpp"

namespace weft {
namespace {

/// The index of the agents' places; null while those may change between two searches. Any thread may ask.
const AgentFinder* finderOf(detail::GroupState& group) {
    if (group.crowd.loopDepth == 0 && (group.lending.arePositionsOpen || !group.lending.positionLoan.expired())) {
        return nullptr;
    }
    if (group.isFinderStale) {
        const std::scoped_lock lock(group.finderMutex);
        if (group.isFinderStale) {
            group.finder.update(group.isFrozen ? *group.frozen : group.agents, group.crowd.compute);
            group.isFinderStale = false;
        }
    }
    return &group.finder;
}

/// Calls `visit(id, squared distance)` for each agent within a distance, as an AgentFinder measures it.
template <class Visit>
void scanAgents(const Agents& agents, Vec3 point, float distance, const Visit& visit) {
    const VectorSpan<const float> positions = agents.positions();
    const bool isFlat = agents.dimensions() == 2;
    for (std::size_t index = 0; index < agents.size() && distance >= 0; ++index) {
        const Vec3 offset = point - Vec3(positions.x[index], positions.y[index], isFlat ? point.z : positions.z[index]);
        if (const float square = glm::dot(offset, offset); square <= distance * distance) [[unlikely]] {
            visit(agents.ids()[index], square);
        }
    }
}

/// Keeps the positions for the searches of a loop that may write them. Most loops make none, so the index waits.
void freeze(detail::GroupState& group) {
    if (!group.frozen || group.frozen->revision() != group.agents.revision() ||
        group.frozen->dimensions() != group.agents.dimensions()) {
        group.frozen = group.agents;
    } else {
        const VectorSpan<const float> from = group.agents.positions();
        const VectorSpan<float> to = group.frozen->editPositions();
        std::ranges::copy(from.x, to.x.begin());
        std::ranges::copy(from.y, to.y.begin());
        std::ranges::copy(from.z, to.z.begin());
    }
    group.isFrozen = true;
    group.isFinderStale = true;
}

/// Lasts as long as a parallel loop over a group.
class LoopScope {
public:
    explicit LoopScope(detail::GroupState& group) : group_(group), isOutermost_(group.crowd.loopDepth == 0) {
        if (isOutermost_) {
            group.modules.placeOverrides(group.agents);
            if (group.lending.hasPositions) {
                freeze(group);
            }
        }
        ++group.crowd.loopDepth;
    }
    LoopScope(const LoopScope&) = delete;
    LoopScope& operator=(const LoopScope&) = delete;
    ~LoopScope() {
        --group_.crowd.loopDepth;
        if (!isOutermost_) {
            return;
        }
        group_.isFrozen = false;
        for (const auto& each : group_.crowd.groups) {
            if (each->lending.hasPositions) {
                each->isFinderStale = true;
            }
        }
    }

private:
    detail::GroupState& group_;
    bool isOutermost_;
};

} // namespace

std::vector<AgentId> AgentGroup::within(Vec3 point, float distance) {
    std::vector<AgentId> found;
    if (const AgentFinder* finder = finderOf(state())) {
        found = finder->within(point, distance);
    } else {
        scanAgents(state().agents, point, distance, [&found](AgentId id, float /*square*/) { found.push_back(id); });
        std::ranges::sort(found);
    }
    std::erase_if(found, [this](AgentId id) { return !contains(id); });
    return found;
}

std::optional<AgentId> AgentGroup::nearest(Vec3 point, float distance) {
    if (const AgentFinder* finder = finderOf(state())) {
        return finder->nearest(point, distance, [this](AgentId id) { return contains(id); });
    }
    std::optional<std::pair<float, AgentId>> best;
    scanAgents(state().agents, point, distance, [&](AgentId id, float square) {
        if ((!best || std::pair(square, id) < *best) && contains(id)) {
            best = {square, id};
        }
    });
    return best ? std::optional(best->second) : std::nullopt;
}

void AgentGroup::runRanges(const std::function<void(std::size_t, std::size_t)>& body) const {
    constexpr std::size_t kGrain = 2048;
    const LoopScope scope(state());
    state().crowd.compute.workers.forEachRange(state().agents.size(), kGrain, body);
}

} // namespace weft
