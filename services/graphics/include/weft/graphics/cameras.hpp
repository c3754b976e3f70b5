// What the view shows. Cameras are entities, and their following is part of the simulation.
#pragma once

#include <weft/graphics/sprites.hpp>

namespace weft {

/// The game's cameras. The newest entity of the model Camera is the one in use.
class Cameras final : public Service {
public:
    static constexpr std::string_view kName = "Cameras";

    Cameras(Context& context, World& world, Sprites& sprites);

    /// `[Game] ViewSize`.
    [[nodiscard]] Vec2 viewSize() const { return viewSize_; }
    /// The camera in use, or null: the view is then centred on the world's origin, at one unit to a view unit.
    [[nodiscard]] Entity current() const;
    /// The view as a placement in the world: its centre, its rotation, and the world's units in one view unit.
    [[nodiscard]] Placement view() const;
    /// The map from view units, counted from the lower left corner, to the world, for a view at this placement.
    [[nodiscard]] Affine viewToWorld(const Placement& view) const;
    /// The world's point under a point of the view, such as the pointer.
    [[nodiscard]] Vec2 toWorld(Vec2 viewPoint) const { return viewToWorld(view()).apply(viewPoint); }
    /// The view's point for a point of the world.
    [[nodiscard]] Vec2 toView(Vec2 worldPoint) const { return viewToWorld(view()).unapply(worldPoint); }

    /// The middle `fraction` of the view, in view units: 0.8 leaves a tenth at each side. The default is `Zone`.
    [[nodiscard]] Box zone(std::optional<float> fraction = std::nullopt) const;
    /// Which edges of the zone an entity's sprite, or else its position, crosses, as BoxStatus bits.
    [[nodiscard]] unsigned zoneStatus(Entity entity, std::optional<float> fraction = std::nullopt) const;
    /// Moves an entity into the zone by the shortest way, and says whether it had to.
    bool clampToZone(Entity entity, std::optional<float> fraction = std::nullopt);

private:
    [[nodiscard]] Placement viewOf(Entity camera) const;
    [[nodiscard]] Box boundsInView(Entity entity) const;
    void shift(Entity entity, Vec2 offset);
    void follow(Entity camera);

    Context& context_;
    World& world_;
    Sprites& sprites_;
    Vec2 viewSize_;
    Query<> cameras_ = world_.query().where(world_.ofModel("Camera"));
    Property<float> width_ = world_.property<float>("Width");
    Property<float> zoom_ = world_.property<float>("Zoom");
    Property<float> zone_ = world_.property<float>("Zone");
    Property<Entity> follow_ = world_.property<Entity>("Follow");
    Property<float> followRate_ = world_.property<float>("FollowRate");
};

} // namespace weft
