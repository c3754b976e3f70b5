#pragma once

#include <weft/core/precise.hpp>
#include <weft/world/property.hpp>

namespace weft {

/// The key to each entity's `Position` together with the remainder that rounding it to floats has dropped. Code that
/// moves entities step by step uses it, so that they cover the right distance however slow they are, and however far
/// from the origin. Get it from `World::precisePositions`; it lasts as long as the world.
class PrecisePositions {
public:
    /// Only the world makes these. `remainders` has an element for each entity slot.
    PrecisePositions(Property<Vec3> rounded, std::vector<Vec3>& remainders)
        : rounded_(rounded), remainders_(&remainders) {}

    /// The entity's position, in its parent's space. Throws if it has none.
    [[nodiscard]] PreciseVec3 get(Entity entity) const {
        const Vec3& rounded = rounded_.get(entity);
        const Vec3& remainder = (*remainders_)[entity.index];
        return {withRemainder(rounded.x, remainder.x), withRemainder(rounded.y, remainder.y),
                withRemainder(rounded.z, remainder.z)};
    }
    /// Changes the entity's position. Like any write through a key, this is not checked against the limit of
    /// coordinates.
    void set(Entity entity, PreciseVec3 position) const {
        Vec3& rounded = rounded_.edit(entity);
        Vec3& remainder = (*remainders_)[entity.index];
        splitRemainder(position.x, rounded.x, remainder.x);
        splitRemainder(position.y, rounded.y, remainder.y);
        splitRemainder(position.z, rounded.z, remainder.z);
    }
    /// Adds to the entity's position.
    [[gnu::flatten]] void add(Entity entity, PreciseVec3 offset) const { set(entity, get(entity) + offset); }

private:
    Property<Vec3> rounded_;
    std::vector<Vec3>* remainders_;
};

} // namespace weft
