#include <weft/graphics/frame.hpp>

#include <gtest/gtest.h>

namespace weft::testing {

TEST(Boxes, TheStatusHasABitForEachEdgeThatIsCrossed) {
    const Box zone{{0, 0}, {10, 10}};
    EXPECT_EQ(zone.statusOf({{-1, 4}, {1, 6}}), 1);
    EXPECT_EQ(zone.statusOf({{9, 4}, {11, 6}}), 2);
    EXPECT_EQ(zone.statusOf({{4, 9}, {6, 11}}), 4);
    EXPECT_EQ(zone.statusOf({{4, -1}, {6, 1}}), 8);
    EXPECT_EQ(zone.statusOf({{9, 9}, {11, 11}}), 6);
    EXPECT_EQ(zone.statusOf({{4, -1}, {6, 11}}), 12);
    EXPECT_EQ(zone.statusOf({{-1, -1}, {11, 11}}), 15);
    EXPECT_EQ(zone.statusOf({{4, 4}, {6, 6}}), 16);
    EXPECT_EQ(zone.statusOf(zone), 16);
    EXPECT_EQ(zone.statusOf({{11, 9}, {12, 11}}), 0);
}

TEST(Boxes, ContainIntersectAndHoldEachOther) {
    const Box box{{0, 0}, {10, 10}};
    EXPECT_TRUE(box.contains(Vec2(10, 0)));
    EXPECT_FALSE(box.contains(Vec2(10.5, 0)));
    EXPECT_FALSE(box.contains(Box{{5, 5}, {11, 6}}));
    EXPECT_EQ(box.intersection({{5, -5}, {20, 6}}), (Box{{5, 0}, {10, 6}}));
    EXPECT_EQ(box.shiftToHold({{9, -3}, {12, 1}}), Vec2(-2, 3));
    EXPECT_EQ(box.shiftToHold({{1, 1}, {21, 2}}), Vec2(-6, 0));
}

TEST(Texels, CentresOfTwoSpritesMatchTheWorkedExample) {
    const Frame frameA{nullptr, {6, 5}};
    const Frame frameB{nullptr, {3, 4}};
    const auto a = PlacedFrame::of(frameA, {.size = {60, 50}, .origin = {0, 0}}, {{5, 5, 0}});
    const auto b = PlacedFrame::of(frameB, {.size = {30, 40}, .origin = {0, 0}}, {{45, -15, 0}});
    EXPECT_EQ(a.centerOf(5, 1), Vec2(60, 20));
    EXPECT_EQ(glm::floor(b.toTexel({60, 20})), Vec2(1, 3));
    EXPECT_EQ(a.centerOf(0, 2), Vec2(10, 30));
    EXPECT_EQ(b.centerOf(2, 0), Vec2(70, -10));
}

TEST(Texels, CornersOfCentredSpritesMatchTheWorkedExample) {
    const Frame small{nullptr, {10, 20}};
    const Frame large{nullptr, {20, 30}};
    EXPECT_EQ(PlacedFrame::of(small, {.size = {20, 40}}, {{15, 20, 0}}).toWorld({7, 9}), Vec2(19, 18));
    EXPECT_EQ(PlacedFrame::of(large, {.size = {40, 60}}, {{10, 10, 0}}).toTexel({19, 18}), Vec2(14.5, 19));
}

TEST(Texels, FlipsTurnsAndScalesAreAboutTheOrigin) {
    const Frame frame{nullptr, {4, 2}};
    const auto placed =
        PlacedFrame::of(frame, {.origin = {0.25, 0}, .flipX = true}, {{10, 0, 0}, Angle::degrees(90), 2});
    EXPECT_EQ(placed.toWorld({1, 0}), Vec2(10, 0));
    EXPECT_EQ(placed.toWorld({4, 2}), Vec2(6, -6));
    EXPECT_EQ(placed.bounds(), (Box{{6, -6}, {10, 2}}));
    EXPECT_EQ(placed.texelsToWorld.inverse().apply(Vec2(6, -6)), Vec2(4, 2));
    EXPECT_EQ(PlacedFrame::of(frame, {.size = {0, 6}}, {}).bounds().size(), Vec2(12, 6));
}

} // namespace weft::testing
