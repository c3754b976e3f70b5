// Takes the agents through all their desires, one tile at a time.
#include "steerer_state.hpp"

#include <algorithm>

namespace weft {

using detail::ActiveDesire;
using detail::ConstraintPass;
using detail::Law;
using detail::Tile;

void Steerer::State::load(const Agents& agents, Tile& tile, std::uint32_t* ranks) const {
    const auto fetch = [&](const auto* from, auto* to) {
        if (tile.order != nullptr) {
            detail::gather(from, tile.order, tile.count, to);
        } else {
            std::copy_n(from + tile.first, tile.count, to);
        }
    };
    const detail::SortedAgents sorted = own.grid.sorted();
    const auto positions = tile.order != nullptr ? sorted.position : detail::axesOf(agents.positions());
    const auto velocities = tile.order != nullptr ? sorted.velocity : detail::axesOf(agents.velocities());
    for (std::size_t axis = 0; axis < static_cast<std::size_t>(dimensions); ++axis) {
        std::copy_n(positions.at(axis) + tile.first, tile.count, tile.position.at(axis).data());
        std::copy_n(velocities.at(axis) + tile.first, tile.count, tile.velocity.at(axis).data());
        if (needsHeadings) {
            fetch(detail::axesOf(agents.headings()).at(axis), tile.heading.at(axis).data());
        }
    }
    if (!sharedMaxSpeed) {
        fetch(agents.maxSpeeds().data(), tile.maxSpeed.data());
    }
    if (needsMasses && !sharedMass) {
        tile.inverseMass.fill(1);
        fetch(agents.masses().data(), tile.inverseMass.data());
        for (float& mass : tile.inverseMass) {
            mass = 1 / mass;
        }
    }
    if (needsRadii) {
        fetch(agents.radii().data(), tile.radius.data());
    }
    if (needsRanks) {
        fetch(agents.ranks().data(), ranks);
    }
}

void Steerer::State::addForces(const detail::Kernels& kernels, Tile& tile, const std::uint32_t* ranks) {
    const ActiveDesire* swept = nullptr;
    for (ActiveDesire& each : active) {
        if (!each.lacksGroup() && (tile.order != nullptr || !each.traits->seesAgents())) {
            if (each.traits->inputs != detail::Inputs::None) {
                each.targets.fill(tile, ranks, dimensions);
            } else if (each.traits->isFlocking() && swept != each.sweeper) {
                swept = each.sweeper;
                kernels.sumNeighbors(swept->sweep, tile);
            } else if (each.params.law == Law::AvoidAgents) {
                swept = nullptr;
                kernels.predictAgentCollisions(each.sweep, each.params, tile);
            } else if (each.params.law == Law::AvoidSolids) {
                swept = nullptr;
                kernels.predictSolidCollisions(obstacles, each.params, tile);
            }
            kernels.addDesire(each.params, tile);
        }
        const int priority = each.desire->priority;
        const bool isLast = &each == &active.back();
        if (isLast || (&each + 1)->desire->priority != priority) {
            kernels.applyForceBudget(each.params, tile, priority == active.front().desire->priority, isLast);
        }
    }
}

void Steerer::State::applyConstraints(const detail::Kernels& kernels, Tile& tile) const {
    for (const ConstraintPass pass : {ConstraintPass::Slide, ConstraintPass::Project, ConstraintPass::Shorten}) {
        for (const Law law : {Law::AvoidAgents, Law::AvoidSolids, Law::Contain}) {
            for (const ActiveDesire& each : active) {
                if (each.params.law != law || !each.isConstraint() || each.lacksGroup()) {
                    continue;
                }
                if (law == Law::AvoidAgents) {
                    detail::Sweep near = each.sweep;
                    near.range = each.contactRange;
                    kernels.constrainByAgents(near, seconds, pass, tile);
                } else if (law == Law::AvoidSolids) {
                    kernels.constrainBySolids(obstacles, seconds, pass, tile);
                } else if (law == Law::Contain && pass == ConstraintPass::Project) {
                    kernels.constrainByWalls(each.params, tile);
                }
            }
        }
    }
}

void Steerer::State::store(Agents& agents, const Tile& tile) const {
    const detail::Axes<float> velocities = detail::axesOf(agents.editVelocities());
    for (std::size_t axis = 0; axis < static_cast<std::size_t>(dimensions); ++axis) {
        const float* from = tile.velocity.at(axis).data();
        float* to = velocities.at(axis);
        if (const std::uint32_t* order = tile.order) {
#pragma GCC unroll 8
            for (std::size_t index = 0; index < tile.count; ++index) {
                to[order[index]] = from[index];
            }
        } else {
            std::copy_n(from, tile.count, to + tile.first);
        }
    }
}

void Steerer::State::steerAll(Agents& agents, std::optional<std::span<const std::uint32_t>> order,
                              const Compute& compute) {
    const detail::Kernels& kernels = detail::kernelsFor(compute.simd, dimensions);
    const std::size_t count = order ? order->size() : agents.size();
    detail::forEachBlock(compute.workers, count, 4 * Tile::kSize, [&](std::size_t begin, std::size_t end) {
        Tile tile{};
        tile.ids = agents.ids().data();
        tile.maxSpeed.fill(sharedMaxSpeed.value_or(0));
        tile.inverseMass.fill(1 / sharedMass.value_or(1));
        std::array<std::uint32_t, Tile::kSize> ranks{};
        for (tile.first = begin; tile.first < end; tile.first += Tile::kSize) {
            tile.count = std::min(Tile::kSize, end - tile.first);
            tile.order = order ? order->data() + tile.first : nullptr;
            load(agents, tile, ranks.data());
            addForces(kernels, tile, ranks.data());
            applyConstraints(kernels, tile);
            store(agents, tile);
        }
    });
}

} // namespace weft
