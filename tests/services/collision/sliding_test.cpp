#include "collision_fixture.hpp"

namespace weft::testing {

using Sliding = CollisionTest;

TEST_F(Sliding, AWallStopsTheMoveIntoItAndKeepsTheMoveAlongIt) {
    const Entity wall = solid({10, 0}, {0.01, 100});
    const Entity hero = body("Hero", {0, 0}, {2, 2});
    step();
    EXPECT_THAT(move(hero, {1000, 10}), ElementsAre("+Wall/Hero"));
    expectAt(hero, {8.995, 10});
    EXPECT_EQ(last.normal, Vec2(-1, 0));
    EXPECT_THAT(move(hero, {1, 1}), IsEmpty());
    EXPECT_THAT(next(), IsEmpty());
    EXPECT_THAT(move(hero, {-1, 0}), ElementsAre("-Wall/Hero"));
    EXPECT_EQ(positionOf(wall), Vec2(10, 0));
}

TEST_F(Sliding, NoShapeCatchesOnSeamsAtAnyScaleOrDistance) {
    Random random(1, "seams");
    for (const auto& [tile, far] : {std::pair(0.01F, 0.F), {1.F, 0.F}, {32.F, 0.F}, {16.F, 20000.F}}) {
        for (const char* shape : {"box", "circle"}) {
            world().switchTo(WorldBlock());
            const Vec2 origin(far, -far);
            for (int index = -1; index < 40; ++index) {
                solid(origin + Vec2(index, -1) * tile, Vec2(tile));
            }
            const Entity hero = body("Hero", origin, Vec2(tile), {{"Shape", shape}});
            step();
            for (int count = 0; count < 80; ++count) {
                const Vec2 before = positionOf(hero);
                const Vec2 wish =
                    Vec2{count % 4 == 0 ? 0.25F : random.between(0, 0.5), count % 5 == 0 ? 0 : -random.between(0, 2)} *
                    tile;
                move(hero, wish);
                SCOPED_TRACE(std::string(shape) + " on tiles of " + std::to_string(tile) + ", step " +
                             std::to_string(count));
                expectAt(hero, {before.x + wish.x, origin.y}, tile / 100);
                ASSERT_FALSE(HasFailure());
            }
        }
    }
}

TEST_F(Sliding, ASlopeTurnsTheMoveAndACornerEndsIt) {
    const Registration ground =
        collision().addStatic(std::vector<Vec2>{{-20, 20}, {0, 0}, {20, 20}, {20, -5}, {-20, -5}});
    const Entity ball = body("Ball", {-10, 11.41421F}, {2, 2}, {{"Shape", "circle"}});
    step();
    move(ball, {0, -4});
    expectAt(ball, {-8, 9.41421F});
    for (int count = 0; count < 3; ++count) {
        move(ball, {0, -100});
        expectAt(ball, {0, 1.41421F});
    }
}

TEST_F(Sliding, NothingEscapesARoom) {
    for (const Vec2 side : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
        solid(side * 10.F, glm::abs(perpendicular(side)) * 20.F + 0.02F);
    }
    world().set(solid({3, 3}, {9, 1}), "Rotation", Vec3(0, 0, 30));
    const Entity hero = body("Hero", {-5, -5}, {2, 1});
    step();
    Random random(2, "room");
    for (int count = 0; count < 1500; ++count) {
        world().property<Vec3>("Rotation").edit(hero).z += random.between(-20, 20);
        const float reach = count % 3 == 0 ? 200 : 2;
        move(hero, {random.between(-reach, reach), random.between(-reach, reach)});
        ASSERT_TRUE((Box{Vec2(-9.6F), Vec2(9.6F)}).contains(positionOf(hero))) << count;
    }
}

TEST_F(Sliding, NoShapeIsDrivenThroughTheTipOfAWedge) {
    Random random(3, "wedges");
    for (int round = 0; round < 60; ++round) {
        const float width = random.between(3, 60);
        const Registration wedge = collision().addStatic(
            std::vector<Vec2>{{-width, 20}, {0, 0}, {width, 20}, {width, 19.99F}, {0, -0.01F}, {-width, 19.99F}});
        const Entity hero = body("Hero", {0, 18}, {2, 2}, {{"Shape", round % 2 == 0 ? "box" : "circle"}});
        step();
        for (int count = 0; count < 8; ++count) {
            move(hero, {count < 4 ? 0 : random.between(-0.5, 0.5), -random.between(0, 100)});
            ASSERT_GT(positionOf(hero).y, 0.99) << round;
        }
        world().destroy(hero);
    }
}

TEST_F(Sliding, AMovingSolidCarriesWhatRunsIntoItAtAnySpeed) {
    for (const float speed : {0.5F, 7.F, 400.F}) {
        world().switchTo(WorldBlock());
        const Entity hero = body("Hero", {0, 0}, {10, 10});
        const Entity lift = solid({0, -6}, {100, 2});
        step();
        for (int count = 1; count <= 5; ++count) {
            world().set(lift, "Position", Vec2(0, speed * static_cast<float>(count) - 6));
            move(hero, {1, -2});
        }
        expectAt(hero, {5, 5 * speed});
        EXPECT_TRUE(collision().areTouching(hero, lift));
    }
}

TEST_F(Sliding, NothingIsPressedThroughAFloor) {
    solid({0, -10}, {500, 10});
    const Entity press = solid({0, 30}, {50, 10});
    const Entity hero = body("Hero", {0, 0}, {10, 10});
    step();
    for (int count = 0; count < 80; ++count) {
        world().property<Vec3>("Position").edit(press).y -= 1;
        world().set(press, "CollidesWith", "hero");
        world().set(hero, "Group", "hero");
        move(hero, {0, -1});
        ASSERT_GT(positionOf(hero).y, -0.05) << count;
    }
}

TEST_F(Sliding, AFastBodyMeetsWhatLiesOnItsBentPath) {
    solid({0, -56}, {1000, 10});
    body("OnPath", {40, -40}, {4, 4});
    body("OnChord", {100, -25}, {4, 4});
    body("OnFloor", {150, -50}, {4, 1});
    const Entity bullet = body("Bullet", {0, 0}, {2, 2}, {{"IsFast", true}});
    step();
    EXPECT_THAT(move(bullet, {200, -200}), ElementsAre("+OnPath/Bullet", "+Wall/Bullet", "+OnFloor/Bullet"));
}

TEST_F(Sliding, AFloorHoldsASmallBodyFarFromTheOrigin) {
    solid({1e6, -3}, {10, 1});
    const Entity hero = body("Hero", {1e6, 0}, {1, 1});
    step();
    for (int count = 0; count < 40; ++count) {
        move(hero, {0, -0.17F});
    }
    expectAt(hero, {1e6, -2}, 0.1F);
}

TEST_F(Sliding, TwoSolidsThatMeetHeadOnDoNotPass) {
    const Entity a = solid({-5, 0}, {2, 2});
    const Entity b = solid({5, 0}, {2, 2});
    step();
    world().set(a, "Position", Vec2(20, 0));
    move(b, {-25, 0});
    EXPECT_NEAR(positionOf(b).x - positionOf(a).x, 2, 0.01);
}

TEST_F(Sliding, GroupsTeleportsAndOwnChildrenAreNotStopped) {
    world().set(solid({5, 0}, {1, 10}), "CollidesWith", "hero");
    const Entity ghost = body("Ghost", {0, 3}, {1, 1});
    const Entity hero = body("Hero", {0, 0}, {1, 1}, {{"Group", "hero"}});
    world().set(solid({1, 0}, {1, 1}), "Parent", hero);
    step();
    move(ghost, {10, 0});
    expectAt(ghost, {10, 3});
    move(hero, {2, 0});
    expectAt(hero, {2, 0});
    world().teleport(hero, {10, 0, 0});
    step();
    expectAt(hero, {10, 0});
}

TEST_F(Sliding, ASlowBodyFarOutGoesTheRightWayAlongASlope) {
    for (const char* shape : {"box", "circle"}) {
        world().switchTo(WorldBlock());
        const Vec2 far(3e5F, -3e5F);
        const Registration slope =
            collision().addStatic(std::vector{far + Vec2(-200, 100), far + Vec2(200, -100), far + Vec2(-200, -100)});
        const Entity hero = body("Hero", far + Vec2(0, 40), {32, 32}, {{"Shape", shape}});
        step();
        move(hero, {0, -30});
        const Vec2 start = positionOf(hero);
        for (int count = 0; count < 2000; ++count) {
            world().moveBy(hero, {0, -0.01, 0});
            step();
        }
        // Of 20 units straight down, a slope that falls 1 in 2 leaves 8 across and 4 down.
        expectAt(hero, start + Vec2(8, -4), 0.15F);
    }
}

TEST_F(Sliding, AChildOfAParentOfNegativeScaleIsStoppedInTheWorld) {
    solid({10, 0}, {2, 100});
    const Entity parent = world().spawn("Placeable", {{"Scale", -2}});
    const Entity hero = body("Hero", {0, 0}, {1, 1}, {{"Parent", parent}, {"ColliderOffset", Vec2(-1, 0)}});
    step();
    move(hero, {-50, 1});
    expectAt(hero, {6, -2});
    EXPECT_EQ(collision().contactsOf(hero).at(0).normal, Vec2(1, 0));
}

TEST_F(Sliding, NoSolidThatMovesOrSpinsPressesABodyOutOfARoom) {
    for (const Vec2 side : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
        solid(side * 50.F, glm::abs(perpendicular(side)) * 100.F + 0.1F);
    }
    std::vector<Entity> all;
    for (int index = 0; index < 9; ++index) {
        const std::vector<NamedValue> values{{"Shape", index % 2 == 0 ? "circle" : "box"}, {"IsSolid", index < 6}};
        if (index < 3) {
            // Only its parent moves it, so the room does not stop it.
            all.push_back(world().spawn("Placeable"));
            world().set(body("Press", {0, 0}, {index == 0 ? 32 : 60, 8}, values), "Parent", all.back());
        } else {
            all.push_back(body("Body", {12 * index - 72, 40}, {8, 5}, values));
        }
    }
    step();
    Random random(4, "presses");
    std::vector<Vec3> ways(all.size());
    for (int count = 0; count < 2500; ++count) {
        for (std::size_t index = 0; index < all.size(); ++index) {
            Vec3& way = ways[index];
            way = count % 30 == 0 ? Vec3{random.between(-3, 3), random.between(-3, 3), random.between(-6, 6)} : way;
            const bool isPress = index < 3;
            world().moveBy(all[index],
                           Vec3(Vec2(way) * 2.F - (isPress ? positionOf(all[index]) / 10.F : Vec2(0, 2)), 0));
            world().turnBy(all[index], Angle::degrees(index % 2 == 1 ? way.z : 0));
        }
        step();
        for (const Entity each : std::span(all).subspan(3)) {
            ASSERT_TRUE((Box{Vec2(-47.6F), Vec2(47.6F)}).contains(positionOf(each))) << count;
        }
    }
}

TEST_F(Sliding, APushOutOfALargeSolidStopsAtAFarWall) {
    solid({0, 0}, {100, 400});
    solid({45, 0}, {1, 400});
    const Entity hero = body("Hero", {10, 0}, {2, 2});
    step();
    move(hero, {0, 0.1F});
    EXPECT_LT(positionOf(hero).x, 43.6);
}

} // namespace weft::testing
