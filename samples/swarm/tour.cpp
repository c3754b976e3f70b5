#include "tour.hpp"

namespace swarm {
namespace {

constexpr float kOrbitDegreesPerSecond = 14;
constexpr float kTiltDegreesPerSecond = 60;
constexpr float kFirstTilt = 34;

} // namespace

Tour::Tour(weft::Context& context, weft::World& world, weft::Crowd& crowd, weft::Input& input)
    : context_(context), world_(world), crowd_(crowd), input_(input), random_(context.random("Tour")) {
    context.addSystem(weft::Phase::Think, [this] { update(); });
    if (const weft::Entity swarm = world.find("Swarm"); swarm && context.isReloading()) {
        const std::vector<weft::Entity> all = scenes();
        const auto steeringOf = [&world](weft::Entity entity) { return world.get(entity, "Steering"); };
        stop_ = static_cast<std::size_t>(std::ranges::find(all, steeringOf(swarm), steeringOf) - all.begin());
        stop_ = stop_ < all.size() ? stop_ : 0;
    }
}

void Tour::update() {
    const std::vector<weft::Entity> all = scenes();
    const weft::Entity swarm = world_.find("Swarm");
    if (all.empty() || !swarm) {
        return;
    }
    const bool goesOn = input_.justPressed("SWARM_NEXT");
    const bool goesBack = input_.justPressed("SWARM_BACK");
    stop_ = (stop_ + (goesOn ? 1 : 0) + (goesBack ? all.size() - 1 : 0)) % all.size();
    if (goesOn || goesBack || context_.step() == 0) {
        show(all[stop_], swarm);
    } else if (input_.justPressed("SWARM_SCATTER")) {
        scatter(swarm);
    }
    if (input_.justPressed("SWARM_DEBUG")) {
        world_.set(swarm, "ShowsDebug", !std::get<bool>(world_.get(swarm, "ShowsDebug")));
    }
    const float seconds = context_.stepSeconds();
    if (crowd_.group(swarm).agents().dimensions() == 3 && !goesOn && !goesBack) {
        const float tilt =
            (input_.pressed("SWARM_TILT_UP") ? 1.F : 0.F) - (input_.pressed("SWARM_TILT_DOWN") ? 1.F : 0.F);
        world_.property<weft::Vec2>("ViewAngles").edit(swarm) +=
            weft::Vec2(kOrbitDegreesPerSecond, kTiltDegreesPerSecond * tilt) * seconds;
    }
    if (const weft::Entity lure = world_.find("Lure")) {
        const auto turn = weft::Angle::degrees(static_cast<double>(context_.step()) * seconds * 16);
        world_.set(lure, "Position", weft::Vec3(330 * weft::exact::sin(turn), 110 * weft::exact::sin(turn * 2), 0));
    }
}

void Tour::show(weft::Entity scene, weft::Entity swarm) {
    const bool isInSpace = std::get<bool>(world_.get(scene, "IsInSpace"));
    world_.set(swarm, "Steering", world_.get(scene, "Steering"));
    world_.set(swarm, "Dimensions", isInSpace ? 3U : 2U);
    world_.set(swarm, "ViewAngles", weft::Vec2(0, isInSpace ? kFirstTilt : 0));
    for (const weft::Entity rock : world_.members("Rocks")) {
        world_.set(rock, "IsSolid", world_.get(scene, "HasRocks"));
    }
    scatter(swarm);
}

void Tour::scatter(weft::Entity swarm) {
    weft::AgentGroup& group = crowd_.group(swarm);
    const weft::Vec3 half = std::get<weft::Vec3>(world_.get(swarm, "Area")) / 2.F;
    const bool isInSpace = std::get<std::uint32_t>(world_.get(swarm, "Dimensions")) == 3;
    const auto positions = group.editPositions();
    const auto velocities = group.editVelocities();
    for (std::size_t index = 0; index < group.agents().size(); ++index) {
        weft::Vec3 place(0);
        for (int axis = 0; axis < (isInSpace ? 3 : 2); ++axis) {
            place[axis] = random_.between(-half[axis], half[axis]);
        }
        const weft::Vec2 way = weft::directionOf(weft::Angle::degrees(random_.between(0, 360)));
        positions.set(index, place);
        velocities.set(index, weft::Vec3(way * 40.F, 0));
    }
}

} // namespace swarm
