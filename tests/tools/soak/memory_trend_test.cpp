#include "memory_trend.hpp"

#include <gmock/gmock.h>

#include <functional>

namespace weft::detail {
namespace {

constexpr std::uint64_t kMegabyte = 1U << 20U;

std::optional<std::string> growthOf(std::uint64_t samples, const std::function<std::uint64_t(std::uint64_t)>& heapAt) {
    MemoryTrend trend;
    for (std::uint64_t sample = 0; sample < samples; ++sample) {
        trend.add({heapAt(sample), 0});
    }
    return trend.growth(kMegabyte / 4);
}

TEST(MemoryTrends, TwoBytesAStepShowInAMillionStepsUnderSwingsOfAHundredMegabytes) {
    const auto heapAt = [](std::uint64_t sample) {
        return sample % 101 * kMegabyte + 2 * sample * MemoryTrend::kStepsPerSample;
    };
    EXPECT_THAT(growthOf(1'000'000 / MemoryTrend::kStepsPerSample, heapAt),
                ::testing::Optional(::testing::HasSubstr("which is about 2 bytes a step")));
}

TEST(MemoryTrends, AQuarterIsAQuarterAtAnyLength) {
    for (const std::uint64_t samples : {64U, 127U, 128U, 129U, 257U, 1000U, 40'000U}) {
        const auto staircase = [samples](std::uint64_t stairs) {
            // Each stair comes a little before its quarter.
            return [=](std::uint64_t sample) {
                return std::min(stairs, (4 * sample + samples / 4) / samples) * kMegabyte;
            };
        };
        EXPECT_THAT(growthOf(samples, staircase(3)),
                    ::testing::Optional(::testing::HasSubstr("0.0, 1.0, 2.0 and 3.0 MB")))
            << samples;
        EXPECT_EQ(growthOf(samples, staircase(2)), std::nullopt) << samples;
    }
}

TEST(MemoryTrends, PeaksThatRiseAreNoGrowthWhileMemoryComesBack) {
    EXPECT_EQ(growthOf(10'000, [](std::uint64_t sample) { return sample % 500 * sample * 100; }), std::nullopt);
}

} // namespace
} // namespace weft::detail
