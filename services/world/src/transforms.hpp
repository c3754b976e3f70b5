#pragma once

#include "entity_store.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {

/// State: what an entity's place has beside its properties, with the keys to those.
class Transforms {
public:
    explicit Transforms(EntityStore& store)
        : position_(store.column("Position", ValueType::Point3)),
          rotation_(store.column("Rotation", ValueType::Point3)), scale_(store.column("Scale", ValueType::Float32)),
          parent_(store.column("Parent", ValueType::EntityRef)) {}

    [[nodiscard]] Entity parentOf(Entity entity) const { return parent_.getOr(entity, {}); }
    [[nodiscard]] Angle localAngle(Entity entity) const { return Angle::degrees(rotation_.getOr(entity, Vec3(0)).z); }
    /// In its parent's space.
    [[nodiscard]] Placement localPlacement(Entity entity) const {
        return {position_.getOr(entity, Vec3(0)), localAngle(entity), scale_.getOr(entity, 1)};
    }
    [[nodiscard]] PrecisePositions precisePositions() { return {position_, positionRemainders_}; }
    /// How often anything in the entity's slot has been teleported.
    [[nodiscard]] std::uint32_t teleportsOf(Entity entity) const {
        return entity.index < teleports_.size() ? teleports_[entity.index] : 0;
    }

    /// Clears the remainders in a new entity's slot.
    void reset(Entity entity) {
        positionRemainders_.resize(std::max<std::size_t>(positionRemainders_.size(), entity.index + 1));
        turnRemainders_.resize(positionRemainders_.size());
        positionRemainders_[entity.index] = Vec3(0);
        turnRemainders_[entity.index] = 0;
    }
    void countTeleport(Entity entity) {
        teleports_.resize(std::max<std::size_t>(teleports_.size(), entity.index + 1));
        ++teleports_[entity.index];
    }
    void turnBy(Entity entity, Angle angle) {
        float& degrees = rotation_.edit(entity).z;
        float& remainder = turnRemainders_[entity.index];
        const Angle turned = Angle::degrees(withRemainder(degrees, remainder)) + angle;
        splitRemainder(turned.wrapped().inDegrees(), degrees, remainder);
    }
    /// Gives an entity a parent, and its place in that parent's space. Its `Scale` keeps its sign.
    void attach(Entity entity, Entity parent, const Placement& local) {
        parent_.set(entity, parent);
        precisePositions().set(entity, local.position);
        rotation_.edit(entity).z = static_cast<float>(local.rotation.wrapped().inDegrees());
        float& scale = scale_.edit(entity);
        scale = std::copysign(local.scale, scale);
    }
    void hash(StateVisitor& visitor) const {
        visitor.block<std::uint32_t>("teleports", teleports_);
        visitor.block<Vec3>("positionRemainders", positionRemainders_);
        visitor.block<float>("turnRemainders", turnRemainders_);
    }

private:
    Property<Vec3> position_;
    Property<Vec3> rotation_;
    Property<float> scale_;
    Property<Entity> parent_;
    /// By slot; those past its end have had none.
    std::vector<std::uint32_t> teleports_;
    /// By slot, what rounding has dropped from `Position` and from the z of `Rotation`.
    std::vector<Vec3> positionRemainders_;
    std::vector<float> turnRemainders_;
};

} // namespace weft::detail
