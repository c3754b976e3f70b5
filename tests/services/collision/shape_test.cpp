#include <weft/collision/shape.hpp>
#include <weft/core/random.hpp>
#include <weft/testing/errors.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace weft::testing {
namespace {

Shape randomShape(Random& random) {
    const Placement place{{random.between(-4, 4), random.between(-4, 4), 0},
                          Angle::degrees(random.below(2) == 0 ? 0 : random.between(0, 360))};
    const Vec2 size{random.between(0.2F, 5), random.between(0.2F, 5)};
    return random.below(2) == 0 ? Shape::circle(place.position, size.x / 2)
                                : Shape::box(Box::around(Vec2(0), size), Affine::of(place));
}

/// The least overlap of two shapes' shadows, over many directions. For convex shapes that is the depth, or minus the
/// gap.
float depthByShadows(const Shape& a, const Shape& b) {
    const auto reach = [](const Shape& shape, Vec2 way) {
        float most = -INFINITY;
        for (const Vec2 corner : shape.corners()) {
            most = std::max(most, glm::dot(corner, way) + shape.radius);
        }
        return most;
    };
    float least = INFINITY;
    for (int step = 0; step < 1440; ++step) {
        const Vec2 way = directionOf(Angle::degrees(step / 4.0));
        least = std::min(least, reach(a, way) + reach(b, -way));
    }
    return least;
}

} // namespace

TEST(Shapes, BoxesAndCirclesGiveNormalDepthAndPoint) {
    const Shape box = Shape::box({{0, 0}, {4, 4}});
    const Overlap boxes = overlap(box, box.moved({3, 0.5})).value();
    EXPECT_EQ(boxes.normal, Vec2(1, 0));
    EXPECT_EQ(boxes.depth, 1);
    EXPECT_EQ(touchingPoint(box, box.moved({3, 0.5})), Vec2(3.5, 2.25));
    const Overlap circles = overlap(Shape::circle({0, 0}, 3), Shape::circle({3, 4}, 4)).value();
    EXPECT_EQ(circles.normal, Vec2(0.6, 0.8));
    EXPECT_EQ(circles.depth, 2);
    const Overlap corner = overlap(box, Shape::circle({7, 8}, 6)).value();
    EXPECT_EQ(corner.normal, Vec2(0.6, 0.8));
    EXPECT_EQ(corner.depth, 1);
    EXPECT_FALSE(overlap(box, Shape::circle({7, 8}, 4.9F)));
    EXPECT_FALSE(overlap(box, box.moved({4, 0})));
    EXPECT_EQ(glm::length(overlap(Shape::circle({1, 1}, 1), Shape::circle({1, 1}, 2)).value().normal), 1);
}

TEST(Shapes, OverlapsAgreeWithShadowsAndTheirNormalsPartTheShapes) {
    Random random(1, "overlaps");
    for (int round = 0; round < 400; ++round) {
        const Shape a = randomShape(random);
        const Shape b = randomShape(random);
        const Overlap found = overlap(a, b, 100).value();
        ASSERT_NEAR(found.depth, depthByShadows(a, b), 0.02) << round;
        ASSERT_NEAR(overlap(a, b.moved(found.normal * found.depth), 100).value().depth, 0, 1e-4) << round;
        ASSERT_EQ(overlap(a, b).has_value(), found.depth > 0);
        const Shape point = Shape::circle(touchingPoint(a, b), 0);
        ASSERT_TRUE(found.depth <= 0 || (overlap(point, a, 1e-4F) && overlap(point, b, 1e-4F))) << round;
    }
}

TEST(Shapes, SweepsAgreeWithSmallSteps) {
    Random random(2, "sweeps");
    int hits = 0;
    for (int round = 0; round < 400; ++round) {
        const Shape a = randomShape(random).moved({-9, 0});
        const Shape b = randomShape(random);
        const Vec2 move{random.between(0, 20), random.between(-5, 5)};
        const float depth = round % 2 == 0 ? 0 : 0.05F;
        int first = 0;
        while (first <= 1000 && !overlap(a.moved(move * (static_cast<float>(first) / 1000)), b, -depth)) {
            ++first;
        }
        const std::optional<Impact> impact = sweep(a, move, b, depth);
        ASSERT_EQ(impact.has_value(), first > 0 && first <= 1000) << round;
        if (impact) {
            ++hits;
            ASSERT_NEAR(impact->fraction * 1000, first - 0.5, 0.6) << round;
            ASSERT_GT(glm::dot(impact->normal, overlap(a.moved(move * impact->fraction), b, 1).value().normal), 0.99)
                << round;
        }
    }
    EXPECT_GT(hits, 50);
}

TEST(Shapes, ThePiecesOfAnyStarCoverItExactly) {
    Random random(3, "stars");
    for (int round = 0; round < 100; ++round) {
        std::vector<Vec2> corners;
        const int count = 3 + round % 30;
        corners.reserve(static_cast<std::size_t>(count));
        for (int index = 0; index < count; ++index) {
            corners.push_back(directionOf(Angle::degrees((round % 2 == 0 ? 360.0 : -360.0) * index / count)) *
                              (round % 3 == 0 ? 5 : random.between(1, 5)));
        }
        const std::vector<Shape> pieces = Shape::polygon(corners);
        for (int probe = 0; probe < 50; ++probe) {
            const Vec2 point{random.between(-5, 5), random.between(-5, 5)};
            int crossings = 0;
            for (std::size_t index = 0; index < corners.size(); ++index) {
                const Vec2 a = corners[index];
                const Vec2 b = corners[(index + 1) % corners.size()];
                crossings +=
                    (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
                        ? 1
                        : 0;
            }
            ASSERT_EQ(std::ranges::count_if(
                          pieces,
                          [point](const Shape& piece) { return overlap(piece, Shape::circle(point, 0)).has_value(); }),
                      crossings % 2)
                << round;
        }
    }
}

TEST(Shapes, APolygonThatCrossesItselfOrHasNoAreaIsRefused) {
    for (const std::vector<Vec2>& corners : std::vector<std::vector<Vec2>>{{{0, 0}, {4, 4}, {4, 0}, {0, 1}},
                                                                           {{0, 0}, {1, 1}, {2, 2}},
                                                                           {{0, 0}, {1, 1}},
                                                                           {{0, 0}, {1, 0}, {NAN, 1}}}) {
        EXPECT_NE(errorOf([&] { static_cast<void>(Shape::polygon(corners)); }), "");
    }
}

} // namespace weft::testing
