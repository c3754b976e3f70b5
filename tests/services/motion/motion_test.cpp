#include <weft/motion/motion.hpp>
#include <weft/testing/test_game.hpp>

#include <gtest/gtest.h>

#include <cmath>

namespace weft::testing {

struct Moving : ::testing::Test, TestGame {
    Moving() : TestGame({registerMotion}) {}

    [[nodiscard]] Vec3 positionOf(Entity entity) const { return service<World>().placement(entity).position; }
    [[nodiscard]] double degreesOf(Entity entity) const {
        return service<World>().placement(entity).rotation.inDegrees();
    }
    /// A chaser at the origin that faces up, and its target.
    [[nodiscard]] Entity chase(Vec2 target, std::vector<NamedValue> values = {}) const {
        values.push_back({"Target", service<World>().spawn("Placeable", {{"Position", target}})});
        return service<World>().spawn("Chaser", values);
    }
};

TEST_F(Moving, AMoverGoesAlongItsTurnedFrontAndAddsItsVelocity) {
    World& world = start({"Game.StepRate=4"});
    const Entity up = world.spawn("Mover", {{"Speed", 6}});
    const Entity turned = world.spawn(
        "Mover", {{"Speed", 6}, {"Front", Vec2(50, 0)}, {"Rotation", Vec3(0, 0, 180)}, {"Velocity", Vec3(0, 1, 2)}});
    const Entity faceless = world.spawn("Mover", {{"Speed", 6}});
    world.property<Vec2>("Front").set(faceless, Vec2(0));
    step(4);
    EXPECT_EQ(positionOf(up), Vec3(0, 6, 0));
    EXPECT_EQ(positionOf(turned), Vec3(-6, 1, 2));
    EXPECT_EQ(positionOf(faceless), Vec3(0));
}

TEST_F(Moving, APauseHoldsAllButThoseThatRunWhilePaused) {
    World& world = start({"Game.StepRate=1"});
    const Entity held = chase({5, 0}, {{"Speed", 1}});
    const Entity free = world.spawn("Mover", {{"Speed", 1}, {"RunsWhilePaused", true}});
    host->context().setPaused(true);
    step();
    EXPECT_EQ(positionOf(held), Vec3(0));
    EXPECT_EQ(degreesOf(held), 0);
    EXPECT_EQ(positionOf(free), Vec3(0, 1, 0));
}

TEST_F(Moving, AChaserLocksOnByDefaultEvenAtRest) {
    start();
    const Entity chaser = chase({10, 0});
    step();
    EXPECT_NEAR(degreesOf(chaser), -90, 1e-4);
    EXPECT_EQ(positionOf(chaser), Vec3(0));
}

TEST_F(Moving, TurningCoversTheSameShareOfASecondAtAnyStepRate) {
    for (const int rate : {10, 30, 60, 240}) {
        host.reset();
        start({"Game.StepRate=" + std::to_string(rate)});
        const Entity chaser = chase({-10, 0}, {{"TurnRate", 0.02}});
        step(rate);
        EXPECT_NEAR(degreesOf(chaser), 90 * (1 - std::pow(0.98, 60)), 1e-2) << rate;
    }
}

TEST_F(Moving, TurningTakesTheShortWayAcrossTheBack) {
    start();
    const Entity chaser =
        chase(rotated({0, 10}, Angle::degrees(-170)), {{"Rotation", Vec3(0, 0, 170)}, {"TurnRate", 0.25}});
    step();
    EXPECT_NEAR(degreesOf(chaser), 175, 1e-3);
}

TEST_F(Moving, ATargetOnTheSpotAheadBehindOrGoneIsNoTrouble) {
    World& world = start();
    const Entity onSpot = chase({0, 0}, {{"Rotation", Vec3(0, 0, 30)}});
    const Entity ahead = chase({0, 10});
    const Entity behind = chase({0, -10}, {{"TurnRate", 0.5}});
    const Entity widowed = chase({10, 0}, {{"Speed", 60}});
    world.destroy(std::get<Entity>(world.get(widowed, "Target")));
    step();
    EXPECT_EQ(degreesOf(onSpot), 30);
    EXPECT_EQ(degreesOf(ahead), 0);
    EXPECT_NEAR(degreesOf(behind), 90, 1e-3);
    EXPECT_NEAR(positionOf(widowed).y, 1, 1e-6);
}

TEST_F(Moving, AFastChaserThatTurnsSlowlyOrbits) {
    start();
    const Entity chaser = chase({100, 0}, {{"Speed", 300}, {"TurnRate", 0.02}});
    step(3000);
    // On a circle the target is a quarter turn away, so each step of 5 units turns by 2% of that.
    const double radius = 5 / (0.02 * std::acos(0.0));
    for (int count = 0; count < 100; ++count) {
        step(5);
        ASSERT_NEAR(glm::distance(positionOf(chaser), Vec3(100, 0, 0)), radius, radius * 0.05);
    }
}

TEST_F(Moving, AMoverIsHeldWithAWarningAtTheEndOfTheCoordinates) {
    World& world = start({"Game.StepRate=1"});
    const Entity fast = world.spawn("Mover", {{"Velocity", Vec3(4e8, 0, 0)}}, {.name = "Comet"});
    const Entity absurd = world.spawn("Mover", {{"Speed", 3e38F}});
    step(2);
    EXPECT_EQ(faults().find("Comet"), std::string::npos);
    step(5);
    EXPECT_EQ(positionOf(fast), Vec3(8e8, 0, 0));
    EXPECT_EQ(positionOf(absurd), Vec3(0));
    EXPECT_NE(faults().find("warning: Comet is held, since it would be more than 1e+09"), std::string::npos)
        << faults();
}

TEST_F(Moving, AChildChasesInTheWorldsTerms) {
    World& world = start();
    const Entity turret = chase({10, 0}, {{"Parent", world.spawn("Placeable", {{"Rotation", Vec3(0, 0, 45)}})}});
    step();
    EXPECT_NEAR(service<Motion>().facing(turret).x, 1, 1e-6);
}

TEST_F(Moving, AMoverCoversItsDistanceHoweverSlowAndFarOut) {
    World& world = start();
    for (const float far : {0.F, 2e4F, -3e5F, 5.4e6F, 9e8F}) {
        for (const float speed : {0.05F, 1.4F, 300.F}) {
            const Entity mover =
                world.spawn("Mover", {{"Position", Vec3(far)}, {"Speed", speed}, {"Velocity", Vec3(-speed, 0, speed)}});
            step(1200);
            const double distance = 20.0 * speed;
            const PreciseVec3 expected = PreciseVec3(far) + PreciseVec3(-distance, distance, distance);
            const double slack = 1e-6 * distance + 1e-11 * std::abs(far);
            EXPECT_LT(glm::distance(world.precisePositions().get(mover), expected), slack) << far << ' ' << speed;
            EXPECT_NEAR(positionOf(mover).y, expected.y, slack + 6e-8 * std::abs(expected.y)) << far << ' ' << speed;
            world.destroy(mover);
        }
    }
    EXPECT_EQ(faults().find("warning"), std::string::npos);
}

TEST_F(Moving, AChaserNearsItsTargetWhateverTheSignsOfTheScales) {
    World& world = start();
    for (const int signs : {0, 1, 2, 3, 4, 5, 6, 7}) {
        const auto scaleOf = [signs](int bit) { return NamedValue{"Scale", (signs & bit) != 0 ? -1.F : 1.F}; };
        const Entity root = world.spawn("Placeable", {scaleOf(1), {"Rotation", Vec3(0, 0, 30)}});
        const Entity parent = world.spawn("Placeable", {scaleOf(2), {"Parent", root}});
        const Entity chaser = chase({500, 0}, {scaleOf(4), {"Parent", parent}, {"Speed", 60}});
        step(60);
        EXPECT_LT(glm::distance(positionOf(chaser), Vec3(60, 0, 0)), 1e-3) << signs;
        EXPECT_NEAR(service<Motion>().facing(chaser).x, 1, 1e-6) << signs;
    }
}

} // namespace weft::testing
