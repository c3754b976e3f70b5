#include <weft/core/easing.hpp>
#include <weft/core/value_range.hpp>
#include <weft/motion/motion.hpp>
#include <weft/world/model_library.hpp>

#include <fmt/core.h>
#include <kMotionModels.inc>

namespace weft {

Angle turnToward(Vec2 facing, Vec2 wanted, float share) {
    // In doubles, where products of floats are exact, so that dead ahead and exactly behind have no rounding to a side.
    const double across = double{facing.x} * wanted.y - double{facing.y} * wanted.x;
    const double along = double{facing.x} * wanted.x + double{facing.y} * wanted.y;
    return exact::atan2(across, along) * share;
}

Motion::Motion(Context& context, World& world)
    : context_(context), world_(world), rotation_(world.property<Vec3>("Rotation")),
      front_(world.property<Vec2>("Front")),
      chasers_(world.query(world.property<Entity>("Target"), world.property<float>("TurnRate"))
                   .where(world.ofModel("Chaser"))),
      movers_(
          world
              .query(world.property<Vec3>("Position"), world.property<float>("Speed"), world.property<Vec3>("Velocity"))
              .where(world.ofModel("Mover"))) {
    context.addSystem(Phase::Move, [this] { update(); });
}

Vec2 Motion::facing(Entity mover) const {
    return rotated(unitOr(front_.get(mover), Vec2(0)), world_.angleOf(mover));
}

void Motion::turnToward(Entity mover, Vec2 point, float rate) {
    const Vec2 wanted = point - Vec2(world_.placement(mover).position);
    const Angle turn = weft::turnToward(facing(mover), wanted, shareOfStep(rate, context_.stepSeconds()));
    if (std::isfinite(turn.inDegrees()) && turn != Angle()) {
        float& degrees = rotation_.edit(mover).z;
        degrees = static_cast<float>((Angle::degrees(degrees) + turn).wrapped().inDegrees());
    }
}

void Motion::update() {
    const bool isPaused = context_.isPaused();
    const float seconds = context_.stepSeconds();
    chasers_.each([&](Entity chaser, Entity target, float rate) {
        if (world_.isAlive(target) && world_.isRunning(chaser)) {
            turnToward(chaser, Vec2(world_.placement(target).position), rate);
        }
    });
    const PrecisePositions positions = world_.precisePositions();
    movers_.each([&](Entity mover, const Vec3& position, float speed, Vec3 velocity) {
        if (isPaused && !world_.isRunning(mover)) {
            return;
        }
        if (speed != 0) {
            velocity +=
                Vec3(rotated(unitOr(front_.get(mover), Vec2(0)), Angle::degrees(rotation_.get(mover).z)) * speed, 0);
        }
        if (velocity == Vec3(0)) {
            return;
        }
        if (const Vec3 stride = velocity * seconds; isInRange(position + stride)) [[likely]] {
            positions.add(mover, stride);
        } else {
            context_.diagnostics().warning(world_.origin(mover, speed != 0 ? "Speed" : "Velocity"),
                                           fmt::format("{} is held, since it would be more than {:g} from the origin",
                                                       world_.nameOf(mover), kMaxCoordinate));
        }
    });
}

void registerMotion(Registry& registry) {
    addModels(registry, kMotionModels);
    registry.addService<Motion, World>();
}

} // namespace weft
