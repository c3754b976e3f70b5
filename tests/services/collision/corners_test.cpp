#include "collision_fixture.hpp"

namespace weft::testing {

struct Corners : CollisionTest {
    /// The normals of a body's contacts, from left to right.
    [[nodiscard]] std::vector<Vec2> normalsOf(Entity entity) const {
        std::vector<Vec2> normals;
        std::ranges::transform(collision().contactsOf(entity), std::back_inserter(normals), &Contact::normal);
        std::ranges::sort(normals, {}, [](Vec2 normal) { return std::pair(normal.x, normal.y); });
        return normals;
    }
    [[nodiscard]] bool presses(Entity entity, Vec2 normal) const {
        return std::ranges::any_of(normalsOf(entity), [normal](Vec2 each) { return glm::dot(each, normal) > 0.9999F; });
    }
    /// Two walls that meet at a corner, and open along its x axis: as entities, as two statics, or as one.
    [[nodiscard]] std::vector<Registration> build(const Placement& corner, Angle half, int kind) const {
        std::vector<Shape> walls;
        std::vector<Registration> statics;
        for (const float side : {-1.F, 1.F}) {
            const Placement wall{corner.position, corner.rotation + half * side};
            const Box box = Box::around({170, 5 * side}, {400, 10});
            walls.push_back(Shape::box(box, Affine::of(wall)));
            if (kind == 0) {
                body("Wall", wall.position, box.size(),
                     {{"IsSolid", true},
                      {"ColliderOffset", box.center()},
                      {"Rotation", Vec3(0, 0, wall.rotation.inDegrees())}});
            } else if (kind == 1) {
                statics.push_back(collision().addStatic(std::span(&walls.back(), 1)));
            }
        }
        if (kind == 2) {
            statics.push_back(collision().addStatic(walls));
        }
        return statics;
    }
};

TEST_F(Corners, AnyBodyRestsInOneOfAnyAngleWithAContactForEachWall) {
    Random random(1, "corners");
    for (int round = 0; round < 600; ++round) {
        const Angle half = Angle::degrees(random.between(5, 88));
        const Placement corner{{random.between(-2000, 2000), random.between(-2000, 2000), 0},
                               Angle::degrees(random.between(0, 360))};
        const std::vector<Registration> walls = build(corner, half, round % 3);
        const Entity hero =
            body("Hero", corner.apply(Vec3(12 / exact::sin(half), 0, 0)), {16, random.between(4, 16)},
                 {{"Shape", round % 2 == 0 ? "box" : "circle"}, {"Rotation", Vec3(0, 0, random.between(0, 90))}});
        // Any push between the walls' normals leads into the corner.
        const Angle spread = Angle::degrees(90) - half;
        const Vec2 way = -directionOf(corner.rotation + spread * random.between(-0.8F, 0.8F));
        step();
        for (int count = 0; count < 20; ++count) {
            move(hero, way * 60.F);
        }
        const Vec2 rest = positionOf(hero);
        for (const float stride : {60.F, 5.F, 5.F, 0.5F, 0.5F, 0.F, 300.F}) {
            ASSERT_THAT(move(hero, way * stride), IsEmpty()) << round << ' ' << stride;
            // Along walls that are all but in line, a rounding error across them is a long way.
            ASSERT_LE(glm::distance(positionOf(hero), rest), half.inDegrees() < 80 ? 0 : 0.03)
                << round << ' ' << stride;
        }
        ASSERT_EQ(normalsOf(hero).size(), 2) << round;
        ASSERT_TRUE(presses(hero, -directionOf(corner.rotation + spread))) << round;
        ASSERT_TRUE(presses(hero, -directionOf(corner.rotation - spread))) << round;
        if (round % 2 == 1) {
            ASSERT_LT(glm::distance(rest, Vec2(corner.apply(Vec3(8 / exact::sin(half), 0, 0)))), 0.05) << round;
        }
        world().switchTo(WorldBlock());
        std::ranges::for_each(world().entities(), [this](Entity entity) { world().destroy(entity); });
        step();
    }
}

TEST_F(Corners, ABallRestsBetweenTwoPosts) {
    for (const float x : {-12.F, 12.F}) {
        world().set(solid({x, 0}, {20, 20}), "Shape", "circle");
    }
    const Entity ball = body("Ball", {2, 30}, {10, 10}, {{"Shape", "circle"}});
    step();
    for (int count = 0; count < 30; ++count) {
        move(ball, {0.2F, -3});
    }
    const Vec2 rest = positionOf(ball);
    expectAt(ball, {0, 9});
    EXPECT_THAT(move(ball, {0.2F, -3}), IsEmpty());
    EXPECT_EQ(positionOf(ball), rest);
    EXPECT_EQ(normalsOf(ball).size(), 2);
}

TEST_F(Corners, AGentlePushDoesNotMakeABodyTremble) {
    solid({0, -5}, {100, 10});
    const Entity hero = body("Hero", {0, 8}, {16, 16});
    step();
    for (int count = 0; count < 50; ++count) {
        move(hero, {0, -0.003F});
        ASSERT_EQ(positionOf(hero), Vec2(0, 8));
    }
    EXPECT_THAT(normalsOf(hero), ElementsAre(Vec2(0, -1)));
}

TEST_F(Corners, EachSurfaceOfAStaticBeginsAndEndsByItself) {
    const Registration room = collision().addStatic(
        std::vector<Vec2>{{0, 0}, {50, 0}, {50, -9}, {-9, -9}, {-9, 50}, {0, 50}}, {.name = "Room"});
    const Entity hero = body("Hero", {20, 5}, {4, 4});
    step();
    EXPECT_THAT(move(hero, {-1, -9}), ElementsAre("+Hero/Room"));
    EXPECT_EQ(last.normal, Vec2(0, -1));
    EXPECT_THAT(move(hero, {-30, 0}), ElementsAre("+Hero/Room"));
    EXPECT_EQ(last.normal, Vec2(-1, 0));
    EXPECT_THAT(next(), IsEmpty());
    EXPECT_THAT(normalsOf(hero), ElementsAre(Vec2(-1, 0), Vec2(0, -1)));
    EXPECT_THAT(move(hero, {0, 3}), ElementsAre("-Hero/Room"));
    EXPECT_EQ(last.normal, Vec2(0, -1));
    EXPECT_THAT(move(hero, {5, -9}), ElementsAre("-Hero/Room", "+Hero/Room"));
    EXPECT_THAT(normalsOf(hero), ElementsAre(Vec2(0, -1)));
}

TEST_F(Corners, TheSeamsOfAStaticAreNoSurfaces) {
    Random random(2, "seams");
    for (const char* shape : {"box", "circle"}) {
        for (const double degrees : {0., 25.}) {
            const Placement floor{{300, 700, 0}, Angle::degrees(degrees)};
            std::vector<Shape> tiles;
            for (int index = -2; index < 40; ++index) {
                tiles.push_back(Shape::box(Box::around({8 * index, -4}, {8, 8}), Affine::of(floor)));
            }
            const Registration ground = collision().addStatic(tiles);
            const Entity hero =
                body("Hero", floor.apply(Vec3(0, 5, 0)), {8, 8}, {{"Shape", shape}, {"Rotation", Vec3(0, 0, degrees)}});
            next();
            ASSERT_EQ(move(hero, rotated({0, -3}, floor.rotation)).size(), 1);
            for (int count = 0; count < 600; ++count) {
                const Vec2 wish(random.between(0, 0.8F), count % 3 == 0 ? 0 : -random.between(0, 2));
                ASSERT_THAT(move(hero, rotated(wish, floor.rotation)), IsEmpty()) << shape << degrees << ' ' << count;
            }
            world().destroy(hero);
        }
    }
}

TEST_F(Corners, EveryBeginHasOneEndInARoughCave) {
    Random random(3, "cave");
    std::vector<Shape> rocks;
    for (int count = 0; count < 60; ++count) {
        const Vec3 place(directionOf(Angle::degrees(6 * count)) * random.between(40, 50), 0);
        rocks.push_back(Shape::box(Box::around({}, {20, 20}), Affine::of({place, Angle::degrees(random.unit() * 90)})));
    }
    Registration cave = collision().addStatic(rocks);
    const Entity hero = body("Hero", {0, 0}, {6, 6});
    std::ptrdiff_t open = 0;
    std::ptrdiff_t most = 0;
    const Subscription listening =
        collision().onTouch(hero, [&open](const Touch& touch) { open += touch.phase == ContactPhase::Begin ? 1 : -1; });
    Vec2 way(0);
    for (int count = 0; count < 3000; ++count) {
        way = count % 25 == 0 ? directionOf(Angle::degrees(random.unit() * 360)) * random.between(0, 20) : way;
        world().set(hero, "Shape", count < 1500 ? "box" : "circle");
        move(hero, way);
        ASSERT_EQ(open, std::ssize(normalsOf(hero))) << count;
        for (const Shape& rock : rocks) {
            ASSERT_FALSE(overlap(Shape::circle(positionOf(hero), 2.98F), rock)) << count;
        }
        most = std::max(most, open);
    }
    cave.reset();
    step();
    EXPECT_EQ(open, 0);
    EXPECT_GE(most, 2);
}

} // namespace weft::testing
