// Moves each Mover along its front, and turns each Chaser toward its target. Direction and speed are independent:
// turning changes only `Rotation`, and a `Speed` of 0 loses no direction. Running into things is collision's job.
#pragma once

#include <weft/world/world.hpp>

namespace weft {

/// The turn, the short way round, that takes `share` of the angle from `facing` to `wanted`. It is counter-clockwise
/// for a direction exactly behind, and 0 if either vector is null.
[[nodiscard]] Angle turnToward(Vec2 facing, Vec2 wanted, float share = 1);

/// The game's motion. In the Move phase all chasers turn, and then all movers move.
class Motion final : public Service {
public:
    static constexpr std::string_view kName = "Motion";

    Motion(Context& context, World& world);

    /// The unit vector that a Mover faces, in the world.
    [[nodiscard]] Vec2 facing(Entity mover) const;
    /// Turns a Mover for one step toward a point of the world. `rate` counts as a Chaser's `TurnRate` does.
    void turnToward(Entity mover, Vec2 point, float rate = 1);

private:
    void update();

    Context& context_;
    World& world_;
    Property<Vec3> rotation_;
    Property<Vec2> front_;
    Query<Entity, float> chasers_;
    Query<Vec3, float, Vec3> movers_;
};

/// The entry of the built-in plugin.
void registerMotion(Registry& registry);

} // namespace weft
