// Each sample has a recording of its demo in tests/golden. `./dev golden` renews them.
#include <weft/steering/compute.hpp>
#include <weft/testing/weft_command.hpp>

#include <gtest/gtest.h>

namespace weft::testing {

class Golden : public ::testing::TestWithParam<std::string> {};

TEST_P(Golden, ReplaysOnAnyThreadCountAndSimdTarget) {
    const std::string& sample = GetParam();
    // A sample with no Config.ini of its own finds the repository's.
    const std::string folder = WEFT_SOURCE_FOLDER "/samples/" + sample;
    const std::string file = WEFT_SOURCE_FOLDER "/tests/golden/" + sample + ".weftrec";
    std::vector<std::pair<std::string, std::string>> choices{{"auto", "1"}};
    for (const std::string& name : simdNames()) {
        if (const std::vector<Simd> supported = supportedSimd();
            name != "auto" && std::ranges::find(supported, simdNamed(name)) != supported.end()) {
            choices.emplace_back(name, "0");
        }
    }
    for (const auto& [simd, threads] : choices) {
        const Outcome outcome = runWeft(folder, {"replay", file, "--simd", simd, "--threads", threads});
        ASSERT_EQ(outcome.status, 0) << "with --simd " << simd << " --threads " << threads << ":\n"
                                     << outcome.err << "If the run was meant to change, renew it with ./dev golden";
        EXPECT_EQ(outcome.out + outcome.err, "600 steps match\n") << "A new release renews it with ./dev golden";
    }
}

INSTANTIATE_TEST_SUITE_P(Samples, Golden, ::testing::Values(WEFT_BUILT_SAMPLES),
                         [](const auto& sample) { return sample.param; });

} // namespace weft::testing
