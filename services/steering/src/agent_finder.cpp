#include "neighbor_grid.hpp"

#include <weft/steering/agent_finder.hpp>

#include <algorithm>

namespace weft {

struct AgentFinder::State {
    /// Calls `visit(id, squared distance)` for each agent within a distance.
    template <class Visit>
    void forEachNear(Vec3 point, float distance, const Visit& visit) const {
        if (ids.empty() || !(distance >= 0)) {
            return;
        }
        std::uint32_t cell = 0;
        detail::kernelsFor(Simd::Scalar, dimensions).cells(lattice, {&point.x, &point.y, &point.z}, 0, 1, &cell);
        std::array<std::size_t, 3> first{};
        std::array<std::size_t, 3> end{};
        std::array<std::size_t, 3> size{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            size.at(axis) = static_cast<std::size_t>(lattice.size.at(axis));
            const std::size_t own = cell % size.at(axis);
            const double cells = std::min(distance, 4 * kMaxMagnitude) * 1.00001 * lattice.cellsPerUnit.at(axis);
            const std::size_t reach = static_cast<std::size_t>(std::min(cells, 0x1p30)) + 1;
            first.at(axis) = own - std::min(own, reach);
            end.at(axis) = std::min(own + reach + 1, size.at(axis));
            cell /= static_cast<std::uint32_t>(size.at(axis));
        }
        const detail::SortedAgents sorted = grid.sorted();
        for (std::size_t layer = first[2]; layer < end[2]; ++layer) {
            for (std::size_t row = first[1]; row < end[1]; ++row) {
                const std::uint32_t* starts = sorted.starts + (layer * size[1] + row) * size[0];
                for (std::size_t index = starts[first[0]]; index < starts[end[0]]; ++index) {
                    const Vec3 offset = point - Vec3(sorted.position[0][index], sorted.position[1][index],
                                                     dimensions == 3 ? sorted.position[2][index] : point.z);
                    if (const float square = glm::dot(offset, offset); square <= distance * distance) {
                        visit(ids[index], square);
                    }
                }
            }
        }
    }

    int dimensions = 2;
    /// About how far apart the agents would be if they were spread evenly.
    float spacing = 1;
    detail::Lattice lattice;
    detail::NeighborGrid grid;
    std::vector<AgentId> ids;
};

AgentFinder::AgentFinder() : state_(std::make_unique<State>()) {}

AgentFinder::~AgentFinder() = default;

void AgentFinder::update(const Agents& agents, const Compute& compute) {
    State& state = *state_;
    const AgentBounds bounds = boundsOf(agents, compute.simd);
    const Vec3 size = bounds.max - bounds.min;
    const double across = exact::pow(static_cast<double>(agents.size() + 1), 1.0 / agents.dimensions());
    state.dimensions = agents.dimensions();
    state.spacing = std::max(std::max({size.x, size.y, size.z}) / static_cast<float>(across), 1e-3F);
    state.lattice = detail::latticeFor(bounds, agents.size(), 2 * state.spacing, state.dimensions);
    state.grid.build(agents, state.lattice, state.dimensions, {}, compute);
    state.ids.resize(agents.size());
    detail::gather(agents.ids().data(), state.grid.order().data(), agents.size(), state.ids.data());
}

std::vector<AgentId> AgentFinder::within(Vec3 point, float distance) const {
    std::vector<AgentId> found;
    state_->forEachNear(point, distance, [&found](AgentId id, float /*square*/) { found.push_back(id); });
    std::ranges::sort(found);
    return found;
}

std::optional<AgentId> AgentFinder::nearest(Vec3 point, float distance, const Filter& counts) const {
    std::optional<std::pair<float, AgentId>> best;
    float reach = state_->spacing / 2;
    do {
        reach = std::min(distance, 4 * reach);
        state_->forEachNear(point, reach, [&](AgentId id, float square) {
            if ((!best || std::pair(square, id) < *best) && (!counts || counts(id))) {
                best = {square, id};
            }
        });
    } while (!best && reach < distance);
    return best ? std::optional(best->second) : std::nullopt;
}

} // namespace weft
