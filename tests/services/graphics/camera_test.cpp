#include "graphics_fixture.hpp"

#include <cmath>

namespace weft::testing {

struct CameraTest : GraphicsTest {
    [[nodiscard]] Vec3 positionOf(Entity entity) const { return service<World>().placement(entity).position; }
};

TEST_F(CameraTest, TheNewestCameraMovesTurnsAndZoomsTheWorldButNotTheHud) {
    World& world = start();
    sprite({{"Position", Vec2(100, 0)}});
    sprite({{"Anchor", "top-left"}});
    world.spawn("Camera");
    const Entity camera =
        world.spawn("Camera", {{"Position", Vec2(100, 0)}, {"Width", 4}, {"Zoom", 2}, {"Rotation", Vec3(0, 0, 90)}});
    step();
    EXPECT_THAT(view(), ElementsAre("wbrr", "bbrr", "wwgg", "wwgg"));
    EXPECT_EQ(service<Cameras>().toWorld({4, 2}), Vec2(100, 1));
    EXPECT_EQ(service<Cameras>().toView({100, 1}), Vec2(4, 2));
    world.destroy(camera);
    step();
    EXPECT_EQ(service<Graphics>().toWorld({4, 2}), Vec2(2, 0));
}

TEST_F(CameraTest, AnEntityIsTestedAndClampedAgainstTheZone) {
    World& world = start({"Game.ViewSize=200, 100"});
    world.spawn("Camera", {{"Width", 20}, {"Zone", 0.8}});
    auto& cameras = service<Cameras>();
    const Entity hero = sprite({{"Position", Vec2(7.5, 3.5)}});
    EXPECT_EQ(cameras.zoneStatus(hero), 6);
    EXPECT_EQ(cameras.zoneStatus(hero, 1), 16);
    EXPECT_EQ(cameras.zoneStatus(hero, 0.2F), 0);
    EXPECT_EQ(cameras.zoneStatus(sprite({{"Size", Vec2(1, 9)}})), 12);
    EXPECT_TRUE(cameras.clampToZone(hero));
    EXPECT_LT(glm::distance(positionOf(hero), Vec3(7, 3, 0)), 1e-3);
    EXPECT_EQ(cameras.zoneStatus(hero), 16);
    EXPECT_FALSE(cameras.clampToZone(hero));
}

TEST_F(CameraTest, WhatWasClampedIsInsideWhateverTheRounding) {
    World& world = start({"Game.ViewSize=1280, 720"});
    const Entity camera = world.spawn("Camera", {{"Width", 97.3}, {"Zone", 0.8}});
    Random random(3, "clamps");
    for (int count = 0; count < 200; ++count) {
        world.set(camera, "Position", Vec2{random.between(-900, 900), random.between(-900, 900)});
        const Entity hero = sprite({{"Position", Vec2{random.between(-900, 900), random.between(-900, 900)}}});
        service<Cameras>().clampToZone(hero);
        ASSERT_EQ(service<Cameras>().zoneStatus(hero), 16);
    }
}

TEST_F(CameraTest, FollowingKeepsTheTargetInTheZoneAndCanLag) {
    World& world = start({"Game.ViewSize=100, 100", "Game.StepRate=30"});
    const Entity target = world.spawn("Placeable", {{"Position", Vec2(100, 10)}});
    const Entity locked = world.spawn("Camera", {{"Follow", target}});
    const Entity loose = world.spawn("Camera", {{"Follow", target}, {"Zone", 0.5}});
    const Entity lazy = world.spawn("Camera", {{"Follow", target}, {"FollowRate", 0.1}});
    step(5);
    EXPECT_EQ(positionOf(locked), Vec3(100, 10, 0));
    EXPECT_EQ(positionOf(loose), Vec3(75, 0, 0));
    EXPECT_NEAR(positionOf(lazy).x, 100 * (1 - std::pow(0.9, 10)), 1e-2);
}

TEST_F(CameraTest, ALazyCameraCatchesUpFarOutWhateverItsParentsScale) {
    World& world = start();
    const Entity target = world.spawn("Placeable", {{"Position", Vec2(300'040, 0)}});
    for (const float scale : {1.F, -1.F}) {
        const Entity camera = world.spawn("Camera", {{"Position", Vec2(3e5F * scale, 0)},
                                                     {"Parent", world.spawn("Placeable", {{"Scale", scale}})},
                                                     {"Follow", target},
                                                     {"FollowRate", 0.005}});
        step(600);
        EXPECT_NEAR(positionOf(camera).x, 300'040 - 40 * std::pow(0.995, 600), 0.04);
        step(1400);
        EXPECT_EQ(positionOf(camera), positionOf(target));
    }
}

TEST_F(CameraTest, AFlipOfTheScaleIsNotDrawnShrinking) {
    World& world = start({}, false);
    const Entity hero = sprite({{"Scale", 2}});
    host->context().addSystem(Phase::Think, [&] { world.set(hero, "Scale", -2); });
    step();
    static_cast<void>(service<Graphics>().draw(0.5F));
    EXPECT_EQ(service<Graphics>().drawnPlacement(hero).scale, -2);
}

} // namespace weft::testing
