// Keeps a group's agents out of solids. It comes after the desires and every module, so that nothing can undo it.
#include "group_state.hpp"

namespace weft::detail {

Walker GroupState::walker() const {
    float radius = agents.size() > 0 ? 0 : std::max(settings.radius, settings.radiusRange.y);
    for (const float each : agents.radii()) {
        radius = std::max(radius, each);
    }
    // The top of the range, so that agents who come and go do not each ask for another grid.
    return {std::max(radius, settings.radiusRange.y), crowd.keys.bodyGroup.get(entity),
            crowd.keys.collidesWith.get(entity)};
}

void GroupState::forEachSolidNear(const Box& area, const std::function<void(Entity, const Shape&)>& visit) const {
    crowd.collision.forEachSolidNear(area, {0, crowd.keys.bodyGroup.get(entity), crowd.keys.collidesWith.get(entity)},
                                     visit);
}

void GroupState::noteStarts() {
    const auto navigates = [](const Desire& desire) {
        return desire.type == DesireType::Navigate && desire.weight > 0;
    };
    starts_.clear();
    if (crowd.keys.keepsOutOfSolids.get(entity) ||
        std::ranges::any_of(desires->steerer().steering().desires, navigates)) {
        starts_.resize(agents.size());
        for (std::size_t index = 0; index < agents.size(); ++index) {
            starts_[index] = agents.precisePosition(index);
        }
    }
}

void GroupState::keepOutOfSolids() {
    if (starts_.empty()) {
        return;
    }
    const Terrain terrain = crowd.collision.terrainFor(
        {0, crowd.keys.bodyGroup.get(entity), crowd.keys.collidesWith.get(entity)}, TerrainUse::Moving);
    const VectorSpan<float> positions = agents.editPositions();
    const VectorSpan<float> remainders = agents.editRemainders();
    const VectorSpan<float> velocities = agents.editVelocities();
    const std::span<const float> radii = agents.radii();
    crowd.compute.workers.forEachRange(starts_.size(), 1024, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const PreciseSlideResult slid =
                terrain.slidePrecisely(starts_[index], agents.precisePosition(index), radii[index],
                                       {velocities.x[index], velocities.y[index]});
            splitRemainder(slid.position.x, positions.x[index], remainders.x[index]);
            splitRemainder(slid.position.y, positions.y[index], remainders.y[index]);
            velocities.set(index, {slid.velocity, velocities.z[index]});
        }
    });
    isFinderStale = true;
}

} // namespace weft::detail
