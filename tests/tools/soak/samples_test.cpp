// A short soak of each sample, with far more switches and rewrites a step than a long one has.
#include <weft/testing/weft_command.hpp>

#include <gtest/gtest.h>

namespace weft::testing {

class SoakedSample : public ::testing::TestWithParam<std::string> {};

TEST_P(SoakedSample, PassesWithNoWarningAndReplays) {
    const std::string folder = WEFT_SOURCE_FOLDER "/samples/" + GetParam();
    const TemporaryFolder temporary;
    const std::string file = temporary.path("soak.weftrec");
    const Outcome soak = runWeft(folder, {"run", "--soak", "--steps", "400", "--record", file, "--set",
                                          "Soak.SwitchEvery=100", "--set", "Soak.RewriteEvery=30"});
    ASSERT_EQ(soak.status, 0) << soak.err;
    EXPECT_EQ(soak.err, "");
    const Outcome replay = runWeft(folder, {"replay", file, "--threads", "1"});
    EXPECT_EQ(replay.out + replay.err, "400 steps match\n");
}

INSTANTIATE_TEST_SUITE_P(Samples, SoakedSample, ::testing::Values(WEFT_BUILT_SAMPLES),
                         [](const auto& sample) { return sample.param; });

} // namespace weft::testing
