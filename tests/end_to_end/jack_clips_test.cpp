// HelloWorld's demo walks Jack from step 20 to 80, picks a crate up at 90, walks on at 130 and drops it at 330.
#include <weft/testing/weft_command.hpp>

#include <gtest/gtest.h>

namespace weft::testing {
namespace {

Json jacksClipAfter(int steps) {
    const TemporaryFolder folder;
    const std::string game = WEFT_SOURCE_FOLDER;
    const Outcome outcome =
        runWeft(folder.path(), {"-C", game, "run", "--headless", "--input", game + "/samples/hello_world/demo.input",
                                "--steps", std::to_string(steps), "--state", "-"});
    EXPECT_EQ(outcome.err, "");
    return propertiesIn(Json::parse(outcome.out), "Jack").at("Clip");
}

TEST(JacksClip, FollowsWhetherHeWalksAndWhetherHeHasACrate) {
    EXPECT_EQ(jacksClipAfter(10), "idle");
    EXPECT_EQ(jacksClipAfter(50), "walk");
    EXPECT_EQ(jacksClipAfter(120), "hold");
    EXPECT_EQ(jacksClipAfter(200), "carry");
    EXPECT_EQ(jacksClipAfter(340), "idle");
}

} // namespace
} // namespace weft::testing
