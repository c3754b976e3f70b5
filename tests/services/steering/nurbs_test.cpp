#include "rig.hpp"

namespace weft::testing {
namespace {

constexpr double kPi = std::numbers::pi;

TEST(Nurbs, ACircleIsExact) {
    const Nurbs circle = Nurbs::curve(circleOf(10));
    EXPECT_NEAR(circle.measure(), 20 * kPi, 1e-4);
    EXPECT_TRUE(isNear(circle.at(0.25), {0, 10, 0}));
    EXPECT_EQ(circle.knotPoints().size(), 4U);
    for (std::size_t index = 0; index < 50; ++index) {
        const Vec2 way = directionOf(Angle::degrees(7.2 * (static_cast<double>(index) + 0.5)));
        EXPECT_TRUE(isNear(circle.spread(index, 50), Vec3(way * 10.F, 0)));
        EXPECT_TRUE(
            isNear(circle.closest(Vec3(way * (index % 2 == 0 ? 3.F : 40.F), 5), 1e-6F), Vec3(way * 10.F, 0), 0.01F));
    }
}

TEST(Nurbs, ACylinderAndASphereHaveTheirAreasAndClosestPoints) {
    const Nurbs cylinder = revolved({1, {{5, 0, 0}, {5, 20, 0}}, {}, {1, 1}});
    const Nurbs sphere = sphereOf(10);
    EXPECT_NEAR(cylinder.measure(), 200 * kPi, 0.1);
    EXPECT_NEAR(sphere.measure(), 400 * kPi, 0.3);
    Random random(1, "points");
    for (int count = 0; count < 2000; ++count) {
        const Vec3 point =
            anyPoint(random, count % 2 == 0 ? 12 : 80, 3) * (count % 5 == 0 ? Vec3(0.02F, 0.02F, 1) : Vec3(1));
        const Vec3 onCylinder(glm::normalize(Vec2(point)) * 5.F, std::clamp(point.z, 0.F, 20.F));
        ASSERT_NEAR(glm::distance(cylinder.closest(point, 1e-3F), point), glm::distance(onCylinder, point), 1e-3);
        ASSERT_NEAR(glm::distance(sphere.closest(point, 1e-3F), point), std::abs(glm::length(point) - 10), 1e-3);
    }
}

// By Archimedes, slices of a sphere that are equally thick have equal areas.
TEST(Nurbs, SpreadsPointsOverASphereByArea) {
    const Nurbs sphere = sphereOf(10);
    std::map<std::pair<int, bool>, int> counts;
    for (std::size_t index = 0; index < 4000; ++index) {
        const Vec3 point = sphere.spread(index, 4000);
        ASSERT_NEAR(glm::length(point), 10, 1e-4);
        ++counts[{static_cast<int>((point.z + 10) / 2.00001F), point.x > 0}];
    }
    EXPECT_EQ(counts.size(), 20U);
    for (const auto& [slice, count] : counts) {
        EXPECT_NEAR(count, 200, 6);
    }
}

TEST(Nurbs, NoSampleOfATangledShapeIsCloserThanItsClosestPoint) {
    Random random(2, "shapes");
    for (int round = 0; round < 12; ++round) {
        std::vector<Vec3> points(25);
        std::ranges::generate(points, [&] { return anyPoint(random, 50, 3); });
        const bool isSurface = round % 2 == 0;
        const Nurbs shape = isSurface ? Nurbs::surface({3, 2, 5, points}) : Nurbs::curve({1 + round % 7, points});
        std::vector<Vec3> samples;
        for (int u = 0; u <= (isSurface ? 50 : 2500); ++u) {
            for (int v = 0; v <= (isSurface ? 50 : 0); ++v) {
                samples.push_back(shape.at(u / (isSurface ? 50.0 : 2500.0), v / 50.0));
            }
        }
        Nurbs::Spot spot;
        for (int query = 0; query < 30; ++query) {
            const Vec3 point = anyPoint(random, 60, 3);
            const Vec3 best = std::ranges::min(samples, {}, [&](Vec3 sample) { return glm::distance(sample, point); });
            ASSERT_LE(glm::distance(shape.closest(point, 0.01F), point), glm::distance(best, point) + 0.01F) << round;
            ASSERT_LE(glm::distance(shape.closest(point, 0.01F, spot), point), glm::distance(best, point) + 0.01F)
                << round;
        }
    }
}

TEST(Nurbs, ASearchThatGoesOnFromTheLastFollowsAPointOverThePolesOfASphere) {
    const Nurbs sphere = sphereOf(10);
    Nurbs::Spot spot;
    for (int step = 0; step < 2000; ++step) {
        const double turn = step * std::numbers::pi / 100;
        const int lap = step / 200;
        const Vec3 way(std::sin(turn) * std::cos(lap), std::sin(turn) * std::sin(lap), std::cos(turn));
        const Vec3 point = way * (lap % 2 == 0 ? 13.F : 7.F);
        ASSERT_NEAR(glm::distance(sphere.closest(point, 0.01F, spot), point), 3, 0.0101) << step;
        Nurbs::Spot copy = spot;
        const Vec3 near = sphere.closest(point + Vec3(0.5F), 0.01F, copy, 4);
        ASSERT_NEAR(glm::length(near), 10, 1e-4);
        ASSERT_LE(glm::distance(near, point + Vec3(0.5F)), 4);
    }
}

// At a knot, a uniform cubic B-spline is (a + 4b + c) / 6 of the three points around it.
TEST(Nurbs, TakesKnotsThatAreNotClamped) {
    const std::vector<Vec3> points{{0, 0, 0}, {6, 0, 0}, {6, 6, 0}, {0, 6, 12}};
    for (const auto& knots : {std::vector<double>{0, 1, 2, 3, 4, 5, 6, 7}, std::vector<double>{1, 2, 3, 4, 5, 6}}) {
        EXPECT_TRUE(isNear(Nurbs::curve({3, points, knots}).at(0), {5, 1, 0}));
        EXPECT_TRUE(isNear(Nurbs::curve({3, points, knots}).at(1), {5, 5, 2}));
    }
}

TEST(Nurbs, AShapeWithNoExtentIsAPoint) {
    const Nurbs dot = Nurbs::surface({1, 1, 2, std::vector(4, Vec3(1, 2, 3))});
    EXPECT_TRUE(isNear(dot.closest(Vec3(9), 0), {1, 2, 3}));
    EXPECT_TRUE(isNear(dot.spread(2, 5), {1, 2, 3}));
}

} // namespace
} // namespace weft::testing
