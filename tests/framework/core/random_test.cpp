#include <weft/core/random.hpp>

#include <gtest/gtest.h>

#include <cmath>

namespace weft {
namespace {

constexpr int kDraws = 40000;

TEST(Random, GivesThePublishedSequenceOfSplitMix64) {
    Random random(1234567);
    for (const std::uint64_t expected : {6457827717110365317U, 3203168211198807973U, 9817491932198370423U}) {
        EXPECT_EQ(random.bits(), expected);
    }
}

TEST(Random, AStreamDependsOnSeedAndOwnerAndResumesFromItsState) {
    EXPECT_EQ(Random(1, "a").bits(), Random(1, "a").bits());
    EXPECT_NE(Random(1, "a").bits(), Random(2, "a").bits());
    EXPECT_NE(Random(1, "a").bits(), Random(1, "b").bits());
    Random first(1, "a");
    first.normal(0, 1);
    Random resumed(first.state());
    EXPECT_EQ(resumed.bits(), first.bits());
}

TEST(Random, BelowIsFairWhereAPlainRemainderWouldNotBe) {
    // A plain remainder would put half of the draws in the first third.
    const std::uint64_t third = std::uint64_t{1} << 62U;
    Random random(1, "fair");
    double low = 0;
    for (int draw = 0; draw < kDraws; ++draw) {
        low += random.below(3 * third) < third ? 1 : 0;
    }
    EXPECT_NEAR(low / kDraws, 1.0 / 3, 0.01);
    EXPECT_EQ(random.below(0), 0U);
    EXPECT_EQ(random.below(1), 0U);
}

TEST(Random, BetweenCoversItsRangeEvenly) {
    Random random(1, "even");
    double sum = 0;
    for (int draw = 0; draw < kDraws; ++draw) {
        const float value = random.between(-1, 3);
        ASSERT_TRUE(value >= -1 && value <= 3);
        sum += value;
    }
    EXPECT_NEAR(sum / kDraws, 1, 0.03);
}

TEST(Random, NormalDrawsFollowTheNormalDistribution) {
    for (const double bound : {-2.0, -1.0, 0.0, 0.5, 1.5}) {
        Random random(1, "normal");
        double below = 0;
        for (int draw = 0; draw < kDraws; ++draw) {
            below += random.normal(10, 2) < 10 + 2 * bound ? 1 : 0;
        }
        EXPECT_NEAR(below / kDraws, std::erfc(-bound / std::sqrt(2)) / 2, 0.01) << bound;
    }
}

} // namespace
} // namespace weft
