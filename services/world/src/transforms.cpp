#include "transforms.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {

void Transforms::reset(Entity entity) {
    positionRemainders_.resize(std::max<std::size_t>(positionRemainders_.size(), entity.index + 1));
    turnRemainders_.resize(positionRemainders_.size());
    positionRemainders_[entity.index] = Vec3(0);
    turnRemainders_[entity.index] = 0;
}

void Transforms::countTeleport(Entity entity) {
    teleports_.resize(std::max<std::size_t>(teleports_.size(), entity.index + 1));
    ++teleports_[entity.index];
}

void Transforms::turnBy(Entity entity, Angle angle) {
    float& degrees = rotation_.edit(entity).z;
    float& remainder = turnRemainders_[entity.index];
    const Angle turned = Angle::degrees(withRemainder(degrees, remainder)) + angle;
    splitRemainder(turned.wrapped().inDegrees(), degrees, remainder);
}

void Transforms::attach(Entity entity, Entity parent, const Placement& local) {
    parent_.set(entity, parent);
    precisePositions().set(entity, local.position);
    rotation_.edit(entity).z = static_cast<float>(local.rotation.wrapped().inDegrees());
    float& scale = scale_.edit(entity);
    scale = std::copysign(local.scale, scale);
}

void Transforms::hash(StateVisitor& visitor) const {
    visitor.block<std::uint32_t>("teleports", teleports_);
    visitor.block<Vec3>("positionRemainders", positionRemainders_);
    visitor.block<float>("turnRemainders", turnRemainders_);
}

} // namespace weft::detail
