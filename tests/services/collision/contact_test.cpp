#include "collision_fixture.hpp"

#include <cmath>

namespace weft::testing {

using Contacts = CollisionTest;

TEST_F(Contacts, BeginOnceAndEndOnceWithNormalDepthAndATrace) {
    const Entity zed = body("Zed", {0, 0}, {4, 4});
    const Entity amy = body("Amy", {3, 0}, {4, 0}, {{"Shape", "Circle"}});
    std::vector<Vec2> normals;
    const Subscription onTouch = collision().onTouch(amy, [&](const Touch& touch) {
        EXPECT_EQ(std::pair(touch.a.entity, touch.b.entity), std::pair(amy, zed));
        normals.push_back(touch.normal);
    });
    EXPECT_THAT(next(), ElementsAre("+Zed/Amy"));
    EXPECT_EQ(last.normal, Vec2(1, 0));
    EXPECT_EQ(last.depth, 1);
    EXPECT_THAT(normals, ElementsAre(Vec2(-1, 0)));
    EXPECT_EQ(trace, R"({"step":0,"type":"contact","phase":"begin","a":"Amy","b":"Zed","point":[2.0,0.0]})"
                     "\n");
    EXPECT_THAT(move(amy, {0.5, 0}), IsEmpty());
    EXPECT_TRUE(collision().areTouching(amy, zed));
    EXPECT_EQ(collision().contactsOf(amy).at(0).depth, 0.5);
    EXPECT_THAT(move(amy, {1, 0}), ElementsAre("-Zed/Amy"));
    EXPECT_FALSE(collision().areTouching(amy, zed));
}

TEST_F(Contacts, EndsComeFirstAndThenBeginsByAge) {
    const Entity gone = body("Gone", {50, 0}, {1, 1});
    body("A", {0, 0}, {2, 2});
    body("B", {10.5, 0}, {2, 2});
    world().destroy(gone);
    step();
    body("C", {9.4, 0}, {0.1, 2});
    const Entity runner = body("R", {0, 0}, {2, 2});
    EXPECT_THAT(next(), ElementsAre("+A/R"));
    EXPECT_THAT(move(runner, {10, 0}), ElementsAre("-A/R", "+B/R", "+C/R"));
}

TEST_F(Contacts, EndWithTheirNamesWhenOneOrBothAreDestroyed) {
    const Entity a = body("A", {0, 0}, {2, 2});
    const Entity b = body("B", {0, 0}, {2, 2});
    const Entity c = body("C", {0, 0}, {2, 2});
    EXPECT_THAT(next(), ElementsAre("+A/B", "+A/C", "+B/C"));
    world().destroy(b);
    EXPECT_THAT(next(), ElementsAre("-A/B", "-B/C"));
    world().destroy(c);
    world().destroy(a);
    EXPECT_THAT(next(), ElementsAre("-A/C"));
}

TEST_F(Contacts, NeedEachSideToAcceptTheOthersGroup) {
    body("Hero", {0, 0}, {2, 2}, {{"Group", "hero"}});
    body("Foe", {0, 0}, {2, 2}, {{"Group", "foe"}, {"CollidesWith", "Hero, shot"}});
    const Entity shot = body("Shot", {0, 0}, {2, 2}, {{"Group", "shot"}, {"CollidesWith", "foe"}});
    body("Plain", {0, 0}, {2, 2});
    EXPECT_THAT(next(), ElementsAre("+Hero/Foe", "+Hero/Plain", "+Foe/Shot"));
    world().set(shot, "CollidesWith", "hero");
    EXPECT_THAT(next(), ElementsAre("-Foe/Shot", "+Hero/Shot"));
}

TEST_F(Contacts, OfEachEntityAreTheSameHoweverManyAsk) {
    std::vector<Entity> row;
    row.reserve(100);
    for (int place = 0; place < 100; ++place) {
        row.push_back(body("Link", Vec2(place, 0), {1.5F, 1}));
    }
    const auto expectAChain = [&](std::size_t first, std::size_t last) {
        for (std::size_t place = 0; place < row.size(); ++place) {
            std::vector<Entity> neighbors;
            if (place > first && place <= last) {
                neighbors.push_back(row[place - 1]);
            }
            if (place >= first && place < last) {
                neighbors.push_back(row[place + 1]);
            }
            std::vector<Entity> found;
            for (const Contact& contact : collision().contactsOf(row[place])) {
                EXPECT_EQ(contact.a.entity, row[place]);
                found.push_back(contact.b.entity);
            }
            EXPECT_EQ(found, neighbors) << place;
        }
    };
    step();
    expectAChain(0, 99);
    move(row.back(), {0, 5});
    expectAChain(0, 98);
    // After Collide, so that only its going ends the contact.
    host->context().addSystem(Phase::React, [&] {
        expectAChain(0, 98);
        world().destroy(row.front());
    });
    step();
    expectAChain(1, 98);
}

TEST_F(Contacts, ABoxTurnsScalesAndIsOffsetWithItsEntity) {
    const Entity arm = body("Arm", {0, 0}, {4, 1}, {{"ColliderOffset", Vec2(2, 0)}, {"Scale", 2}});
    body("Bell", {0, 7.5}, {1, 1});
    EXPECT_THAT(next(), IsEmpty());
    world().set(arm, "Rotation", Vec3(0, 0, 90));
    EXPECT_THAT(next(), ElementsAre("+Arm/Bell"));
}

TEST_F(Contacts, ASpriteGivesItsBoxOrItsPixelsToEveryOtherShape) {
    const Entity ring = body("Ring", {0, 0}, {0, 0}, {{"Origin", Vec2(0, 0)}, {"Shape", "pixels"}});
    const Entity guest = body("Guest", {2, 2}, {0, 0}, {{"Scale", 0.4}});
    for (const char* shape : {"box", "circle", "pixels"}) {
        world().set(guest, "Shape", shape);
        EXPECT_THAT(next(), IsEmpty()) << shape;
        EXPECT_THAT(move(guest, {0.7, 0}), ElementsAre("+Ring/Guest")) << shape;
        EXPECT_GE(last.point.x, 3);
        EXPECT_THAT(move(guest, {-0.7, 0}), ElementsAre("-Ring/Guest")) << shape;
    }
    world().set(ring, "Shape", "box");
    EXPECT_THAT(next(), ElementsAre("+Ring/Guest"));
}

TEST_F(Contacts, PixelsFollowTheFrameAndTheFlips) {
    const Entity half =
        body("Half", {0, 0}, {0, 0}, {{"Image", "urn:sprite-sheet:ring"}, {"Clip", "swap"}, {"Shape", "pixels"}});
    body("Probe", {0.5, 0}, {0.5, 0.5});
    EXPECT_THAT(next(), IsEmpty());
    EXPECT_THAT(next(), ElementsAre("+Half/Probe"));
    world().set(half, "Clip", "");
    world().set(half, "FlipX", true);
    EXPECT_THAT(next(), ElementsAre("-Half/Probe"));
}

TEST_F(Contacts, PixelsTouchExactlyWhereTheScreenShowsBoth) {
    const Entity red = body("Red", {0, 0}, {0, 0},
                            {{"Shape", "pixels"}, {"Scale", 20}, {"Tint", Color{1, 0, 0}}, {"Filter", "nearest"}});
    const Entity dot =
        body("Dot", {0, 0}, {0, 0}, {{"Shape", "pixels"}, {"Image", ""}, {"Tint", Color{0, 1, 0}}, {"Blend", "add"}});
    Random random(1, "screen");
    for (int round = 0; round < 12; ++round) {
        world().set(red, "Rotation", Vec3(0, 0, random.between(0, 360)));
        const Vec2 pixel = glm::round(Vec2{random.between(-45, 45), random.between(-45, 45)});
        world().set(dot, "Position", pixel + 0.5F);
        step();
        const Texel seen =
            service<Graphics>().screenshot().at(640 + static_cast<int>(pixel.x), 359 - static_cast<int>(pixel.y));
        ASSERT_EQ(seen.g, 255);
        ASSERT_EQ(collision().areTouching(red, dot), seen.r == 255) << round;
    }
}

TEST_F(Contacts, AFastBodyMeetsWhatItPassesNearestFirstButNotInATeleport) {
    body("Far", {80, 0}, {0.01, 10});
    body("Ring", {50, 0}, {0, 0}, {{"Shape", "pixels"}});
    body("Near", {20, 0}, {0.01, 10});
    body("Aside", {30, 2}, {1, 1});
    const Entity bullet = body("Bullet", {0, 0}, {1, 0}, {{"Shape", "circle"}, {"IsFast", true}});
    const Entity slow = body("Slow", {0, -4}, {1, 1});
    step();
    EXPECT_THAT(move(slow, {100, 0}), IsEmpty());
    EXPECT_THAT(move(bullet, {100, 0}), ElementsAre("+Near/Bullet", "+Ring/Bullet", "+Far/Bullet"));
    EXPECT_NEAR(last.point.x, 80, 0.01);
    EXPECT_NEAR(last.fraction, 0.795, 0.001);
    EXPECT_EQ(next().size(), 3);
    world().teleport(bullet, Vec3(0));
    EXPECT_THAT(next(), IsEmpty());
}

TEST_F(Contacts, ABulletIsSweptFromWhereItSpawnedAndAgainstWhatCrossesItsPath) {
    const Entity runner = body("Runner", {50, -20}, {2, 2});
    step();
    Entity bullet;
    host->context().addSystem(Phase::Think, [&] { bullet = body("Bullet", {0, 0}, {1, 1}, {{"IsFast", true}}); });
    host->context().addSystem(Phase::Move, [&] { world().set(bullet, "Position", Vec2(100, 0)); });
    EXPECT_THAT(move(runner, {0, 40}), ElementsAre("+Runner/Bullet"));
}

TEST_F(Contacts, AStaticPolygonHasOneContactThatEndsWhenItGoes) {
    Registration cup =
        collision().addStatic(std::vector<Vec2>{{0, 0}, {9, 0}, {9, 9}, {6, 9}, {6, 3}, {3, 3}, {3, 9}, {0, 9}},
                              {.name = "Cup", .isSolid = false});
    const Entity ball = body("Ball", {4.5, 6}, {2, 2});
    EXPECT_THAT(next(), IsEmpty());
    world().set(ball, "Scale", 5);
    EXPECT_THAT(next(), ElementsAre("+Ball/Cup"));
    cup.reset();
    EXPECT_THAT(next(), ElementsAre("-Ball/Cup"));
}

TEST_F(Contacts, AFaultyColliderIsReportedAndMeetsNothing) {
    body("Wall", {0, 0}, {9, 9});
    world().spawn("Collider");
    world().property<Vec3>("Position").set(body("Lost", {0, 0}, {1, 1}), {NAN, 0, 0});
    world().property<std::string>("Shape").set(body("Odd", {50, 0}, {1, 1}), "cirlce");
    EXPECT_THAT(next(), IsEmpty());
    EXPECT_THAT(faults(), HasSubstr("has no size; set ColliderSize"));
    EXPECT_THAT(faults(), HasSubstr("Lost is not a finite number"));
    EXPECT_THAT(faults(), HasSubstr("did you mean circle?"));
}

} // namespace weft::testing
