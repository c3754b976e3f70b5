#include <weft/standard/headless_game.hpp>

#include <gtest/gtest.h>

TEST(Jack, WalksWhileTheKeyIsHeld) {
    weft::HeadlessGame game(".");
    const float start = game.get<weft::Vec3>("Jack", "Position").y;
    game.press("KEY_UP");
    game.step(30);
    EXPECT_NEAR(game.get<weft::Vec3>("Jack", "Position").y - start, 120, 0.01);
}
