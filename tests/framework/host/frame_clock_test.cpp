#include <weft/core/random.hpp>
#include <weft/host/frame_clock.hpp>

#include <gtest/gtest.h>

#include <cmath>

namespace weft {
namespace {

using detail::FrameClock;

TEST(FrameClock, CarriesWhatIsLeftOfAStepToTheNextFrame) {
    FrameClock clock(64);
    EXPECT_EQ(clock.advance(0.75 / 64), 0);
    EXPECT_EQ(clock.fraction(), 0.75F);
    EXPECT_EQ(clock.advance(2.5 / 64), 3);
    EXPECT_EQ(clock.fraction(), 0.25F);
}

TEST(FrameClock, UnevenFramesLoseNoTime) {
    FrameClock clock(60);
    Random random(1, "frames");
    double seconds = 0;
    int steps = 0;
    for (int frame = 0; frame < 10000; ++frame) {
        const double length = random.unit() * 0.05;
        seconds += length;
        steps += clock.advance(length);
    }
    EXPECT_NEAR(steps + static_cast<double>(clock.fraction()), seconds * 60, 1e-6);
}

TEST(FrameClock, DropsTheTimeOfAStallButAlwaysAllowsOneStep) {
    FrameClock clock(60);
    EXPECT_EQ(clock.advance(30), 6);
    EXPECT_EQ(clock.advance(0), 0);
    EXPECT_EQ(FrameClock(1).advance(30), 1);
}

TEST(FrameClock, TheFractionStaysBelowOneWhateverTheTime) {
    FrameClock clock(1);
    EXPECT_EQ(clock.advance(-5), 0);
    EXPECT_EQ(clock.advance(std::nan("")), 0);
    EXPECT_EQ(clock.fraction(), 0);
    EXPECT_EQ(clock.advance(1 - 1e-12), 0);
    EXPECT_LT(clock.fraction(), 1);
}

} // namespace
} // namespace weft
