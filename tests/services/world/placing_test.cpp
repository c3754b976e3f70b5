#include "world_fixture.hpp"

namespace weft::testing {

struct Placing : WorldTest {
    World& world = start();
};

TEST_F(Placing, SmallMovesAndTurnsAddUpFarFromZero) {
    const Entity hero = world.spawn("Hero", {{"Position", Vec3(2e4, -5e6, 9e8)}, {"Rotation", Vec3(0, 0, 179)}});
    for (int count = 0; count < 100'000; ++count) {
        world.moveBy(hero, {1e-4, 1e-3, -0.064});
        world.turnBy(hero, Angle::degrees(1e-6));
    }
    EXPECT_EQ(world.placement(hero).position, Vec3(20010, -4999900, 899993600));
    EXPECT_NEAR(world.angleOf(hero).inDegrees(), 179.1, 1e-4);
    world.turnBy(hero, Angle::degrees(36001));
    EXPECT_NEAR(world.angleOf(hero).inDegrees(), -179.9, 1e-4);
}

TEST_F(Placing, WhatRoundingDroppedIsStateAndDoesNotOutliveItsPlace) {
    const Entity hero = world.spawn("Hero", {{"Position", Vec3(1e8, 0, 0)}});
    const std::uint64_t hash = host->stateHash();
    world.moveBy(hero, {3, 0, 0});
    EXPECT_EQ(world.placement(hero).position.x, 1e8F);
    EXPECT_EQ(world.precisePositions().get(hero).x, 100'000'003);
    EXPECT_NE(host->stateHash(), hash);
    world.set(hero, "Position", Vec3(5, 0, 0));
    EXPECT_EQ(world.precisePositions().get(hero).x, 5);
    world.teleport(hero, {1e8, 0, 0});
    EXPECT_EQ(world.precisePositions().get(hero).x, 1e8);
    world.moveBy(hero, {3, 0, 0});
    world.destroy(hero);
    step();
    const Entity heir = world.spawn("Hero", {{"Position", Vec3(1e8, 0, 0)}});
    ASSERT_EQ(heir.index, hero.index);
    EXPECT_EQ(world.precisePositions().get(heir).x, 1e8);
}

TEST_F(Placing, AMoveOrATurnOutOfRangeIsRefused) {
    const Entity hero = world.spawn("Hero");
    EXPECT_THAT(errorOf([&] { world.moveBy(hero, {2e9, 0, 0}); }), HasSubstr("at most 1e9 from 0"));
    EXPECT_THAT(errorOf([&] { world.turnBy(hero, Angle::degrees(std::nan(""))); }), HasSubstr("cannot turn"));
    EXPECT_EQ(world.placement(hero).position, Vec3(0));
    EXPECT_EQ(world.angleOf(hero), Angle());
}

TEST_F(Placing, ANewParentOfAnyScaleKeepsThePlaceTheLookAndTheAngle) {
    for (const float own : {3.F, -3.F}) {
        const Entity hero =
            world.spawn("Hero", {{"Position", Vec3(7, 1, 0)}, {"Rotation", Vec3(0, 0, 20)}, {"Scale", own}});
        const Vec3 corner = world.placement(hero).apply(Vec3(1, 2, 0));
        for (const float scale : {-2.F, -0.5F, 4.F, -1.F}) {
            world.setParent(hero, world.spawn("Placeable", {{"Position", Vec3(scale, 5, 0)},
                                                            {"Rotation", Vec3(0, 0, 10 * scale)},
                                                            {"Scale", scale}}));
            EXPECT_LT(glm::distance(world.placement(hero).apply(Vec3(1, 2, 0)), corner), 1e-4) << scale;
            EXPECT_NEAR(world.angleOf(hero).wrapped().inDegrees(), 20, 1e-4) << scale;
        }
        world.setParent(hero, {});
        EXPECT_EQ(world.placement(hero).scale, own);
        EXPECT_NEAR(world.placement(hero).rotation.inDegrees(), 20, 1e-4);
    }
}

} // namespace weft::testing
