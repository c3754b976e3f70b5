#include <weft/core/math.hpp>

#include <gtest/gtest.h>

namespace weft {
namespace {

TEST(Math, AnglesTurnCounterClockwiseWithYUp) {
    EXPECT_EQ(directionOf(Angle::degrees(90)), Vec2(0, 1));
    EXPECT_EQ(rotated({2, 1}, Angle::degrees(90)), Vec2(-1, 2));
    EXPECT_EQ(angleOf({0, -3}), Angle::degrees(-90));
}

TEST(Math, VectorsAreNormalisedAndLimited) {
    EXPECT_EQ(unitOr(Vec2(0, -4), Vec2(1, 0)), Vec2(0, -1));
    EXPECT_EQ(unitOr(Vec2(0), Vec2(1, 0)), Vec2(1, 0));
    EXPECT_EQ(limited(Vec2(6, 8), 5), Vec2(3, 4));
    EXPECT_EQ(limited(Vec2(6, 8), 20), Vec2(6, 8));
}

TEST(Placement, ScalesThenTurnsThenMovesAndToLocalUndoesIt) {
    const Placement parent{{10, 20, 1}, Angle::degrees(90), 2};
    EXPECT_EQ(parent.apply(Vec3(1, 0, 1)), Vec3(10, 22, 3));
    EXPECT_EQ(parent.toLocal({10, 22, 3}), Vec3(1, 0, 1));
    const Placement child = parent.apply(Placement{{1, 0, 0}, Angle::degrees(90), 3});
    EXPECT_EQ(child.apply(Vec3(1, 0, 0)), Vec3(4, 22, 1));
    EXPECT_EQ((Placement{.scale = 0}.toLocal({1, 2, 3})), Vec3(0));
}

} // namespace
} // namespace weft
