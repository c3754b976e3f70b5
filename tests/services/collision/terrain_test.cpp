#include "collision_fixture.hpp"

#include <weft/core/random.hpp>
#include <weft/testing/errors.hpp>

namespace weft::testing {
namespace {

Terrain solidsOf(const std::vector<Shape>& shapes) {
    std::vector<TerrainPiece> pieces(shapes.size());
    std::ranges::transform(shapes, pieces.begin(), [](const Shape& shape) { return TerrainPiece{shape}; });
    return {std::make_shared<TerrainLayer>(pieces)};
}

Vec2 drawPoint(Random& random, float reach) {
    const float x = random.between(-reach, reach);
    return {x, random.between(-reach, reach)};
}

std::vector<Shape> drawSolids(Random& random, Vec2 middle) {
    std::vector<Shape> shapes;
    for (int count = 0; count < 30; ++count) {
        const Vec2 place = middle + drawPoint(random, 50);
        const Vec2 size = drawPoint(random, 40) * Vec2(1, count % 2 == 0 ? 0.2F : 0.003F);
        const Affine map = Affine::of({Vec3(place, 0), Angle::degrees(random.unit() * 360)});
        shapes.push_back(count % 5 == 0 ? Shape::circle(place, 3) : Shape::box(Box::around({}, size), map));
    }
    return shapes;
}

TEST(Terrain, FindsEachPieceNearABoxOnce) {
    Random random(1, "index");
    const Terrain terrain = solidsOf(drawSolids(random, {}));
    for (int count = 0; count < 300; ++count) {
        const Vec2 center = drawPoint(random, 90);
        const Box area = Box::around(center, drawPoint(random, count % 2 == 0 ? 5 : 200));
        std::vector<const TerrainPiece*> found;
        std::vector<const TerrainPiece*> expected;
        terrain.forEachNear(area, [&found](const TerrainPiece& piece) { found.push_back(&piece); });
        for (const TerrainPiece& piece : terrain.statics->pieces()) {
            if (piece.shape.bounds().intersects(area)) {
                expected.push_back(&piece);
            }
        }
        std::ranges::sort(found);
        ASSERT_EQ(found, expected);
    }
}

TEST(Terrain, NoSlideEntersOrCrossesASolid) {
    int stopped = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random(seed, "slides");
        const Vec2 middle(seed % 4 == 0 ? 20'000 : 0);
        const std::vector<Shape> shapes = drawSolids(random, middle);
        const Terrain terrain = solidsOf(shapes);
        const float radius = random.between(0.2F, 4);
        Vec2 at = middle;
        while (!terrain.isFree(at, radius)) {
            at = middle + drawPoint(random, 50);
        }
        Vec2 toward = middle;
        for (int step = 0; step < 300; ++step) {
            toward = step % 20 == 0 ? middle + drawPoint(random, 50) : toward;
            const Vec2 wish = at + limited(toward - at, step % 7 == 0 ? 300.F : 2.F);
            const Vec2 next = terrain.slide(at, wish, radius).position;
            // Measured from the start, where floats are fine enough. A tight fit may graze.
            const Shape capsule{{Vec2(0), next - at}, next == at ? 1U : 2U, radius * 0.998F - middle.x * 1e-6F};
            for (const Shape& shape : shapes) {
                ASSERT_FALSE(overlap(capsule, shape.moved(-at))) << seed << ' ' << step;
            }
            stopped += next != wish ? 1 : 0;
            at = next;
        }
    }
    EXPECT_GT(stopped, 3000);
}

TEST(Terrain, ASlideDoesNotCatchOnTheSeamsBetweenTiles) {
    std::vector<Shape> tiles(40);
    std::ranges::generate(tiles, [x = 0.F]() mutable { return Shape::box(Box::around({x += 8, -4}, {8, 8})); });
    const Terrain terrain = solidsOf(tiles);
    SlideResult slid{{10, 4.5F}};
    for (int step = 1; step <= 100; ++step) {
        slid = terrain.slide(slid.position, slid.position + Vec2(2.5F, -1), 4, {150, -60});
        ASSERT_NEAR(glm::distance(slid.position, {10 + 2.5F * static_cast<float>(step), 4}), 0, 0.01);
        ASSERT_EQ(slid.velocity, Vec2(150, 0));
    }
}

TEST(Terrain, ABodyPassesAGapOfItsOwnWidthButNoNarrowerOne) {
    for (const float half : {8.F, 7.9F}) {
        const Terrain terrain = solidsOf({Shape::box({{0, half}, {30, 50}}), Shape::box({{0, -50}, {30, -half}})});
        Vec2 at(-20, 3);
        for (int step = 0; step < 60; ++step) {
            at = terrain.slide(at, at + Vec2(2, 0), 8).position;
        }
        EXPECT_TRUE(half == 8 ? at.x > 40 : at.x < 0) << at.x;
    }
}

TEST(Terrain, AWalkerRestsInACornerOfAnyAngleHoweverGentlyItPresses) {
    Random random(4, "corners");
    for (int round = 0; round < 200; ++round) {
        const Angle half = Angle::degrees(random.between(10, 87));
        const Placement corner{Vec3(drawPoint(random, 500), 0), Angle::degrees(random.between(0, 360))};
        std::vector<Shape> walls;
        for (const float side : {-1.F, 1.F}) {
            const Affine wall = Affine::of({corner.position, corner.rotation + half * side});
            walls.push_back(Shape::box({{-20, std::min(0.F, 9 * side)}, {200, std::max(0.F, 9 * side)}}, wall));
        }
        const Terrain terrain = solidsOf(walls);
        const Angle aside = (Angle::degrees(90) - half) * random.between(-0.7F, 0.7F);
        const Vec2 push = -directionOf(corner.rotation + aside) * (round % 2 == 0 ? 0.5F : 0.0005F);
        const Vec2 nook = corner.apply(Vec3(4 / exact::sin(half), 0, 0));
        PreciseSlideResult slid{nook + directionOf(corner.rotation) * 0.05F};
        for (int step = 0; step < 600; ++step) {
            const PreciseVec2 before = slid.position;
            const Vec2 velocity = slid.velocity + push;
            slid = terrain.slidePrecisely(before, before + PreciseVec2(velocity), 4, velocity);
            ASSERT_TRUE(step < 500 || glm::distance(slid.position, before) < 1e-6) << round << ' ' << step;
        }
        EXPECT_LT(glm::length(slid.velocity), 1e-6) << round;
        EXPECT_LT(glm::distance(Vec2(slid.position), nook), 0.06) << round;
    }
}

using TerrainTest = CollisionTest;

TEST_F(TerrainTest, ALayerIsSharedUntilItsPiecesChange) {
    const Registration wall = collision().addStatic(std::array{Shape::circle({50, 0}, 5)});
    const Entity door = body("Door", {0, 0}, {2, 2}, {{"IsSolid", true}});
    const Entity ghost = body("Ghost", {9, 9}, {2, 2});
    step();
    const Terrain first = collision().terrainFor({}, TerrainUse::Paths);
    move(ghost, {1, 1});
    EXPECT_TRUE(collision().terrainFor({}, TerrainUse::Paths) == first);
    move(door, {3, 0});
    const Terrain second = collision().terrainFor({}, TerrainUse::Paths);
    EXPECT_EQ(second.statics, first.statics);
    EXPECT_TRUE(first.isFree({3, 0}, 1) && !second.isFree({3, 0}, 1));
}

TEST_F(TerrainTest, RefusesCostsAndShapesThatAreOutOfRange) {
    const std::array disc{Shape::circle({0, 0}, 5)};
    EXPECT_THAT(errorOf([&] { static_cast<void>(collision().addGround(disc, {.cost = 0})); }),
                HasSubstr("must be from 0.1 to 1000, not 0"));
    EXPECT_THAT(errorOf([&] { static_cast<void>(collision().addStatic(std::array{Shape{.count = 9}})); }),
                HasSubstr("1 to 8 finite corners"));
    EXPECT_THAT(errorOf([&] { static_cast<void>(collision().addPathBounds({})); }), HasSubstr("above 0"));
    world().property<float>("PathCost").set(body("Bog", {0, 0}, {2, 2}), -2);
    step();
    EXPECT_TRUE(collision().terrainFor({}, TerrainUse::Paths).entities->pieces().empty());
    EXPECT_THAT(faults(), HasSubstr("PathCost must be from 0.1 to 1000, or 0, not \"-2\""));
}

} // namespace
} // namespace weft::testing
