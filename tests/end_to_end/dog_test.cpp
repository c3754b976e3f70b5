// The Dog sample, played headless. What is expected comes from its tree and its world.
#include <weft/testing/weft_command.hpp>

#include <gmock/gmock.h>

namespace weft::testing {
namespace {

const std::string kDog = WEFT_SOURCE_FOLDER "/samples/dog";

/// What a run printed: any trace, and then its state.
std::vector<Json> playDog(int steps, const std::vector<std::string>& options) {
    const TemporaryFolder folder;
    std::vector<std::string> arguments{"-C",      kDog, "run", "--headless", "--steps", std::to_string(steps),
                                       "--state", "-"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    const Outcome outcome = runWeft(folder.path(), arguments);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    return jsonLines(outcome.out);
}

/// The captioned nodes that started to run, from a step on.
std::vector<std::string> doingsOf(const std::vector<Json>& records, int from = 0) {
    std::vector<std::string> doings;
    for (const Json& record : records) {
        if (record.value("status", "") == "running" && record.at("step") >= from &&
            record.value("name", "").starts_with("is ")) {
            doings.push_back(record.at("name"));
        }
    }
    return doings;
}

} // namespace

TEST(DogSample, PassesTheStrictCheck) {
    const TemporaryFolder folder;
    const Outcome outcome = runWeft(folder.path(), {"-C", kDog, "check", "--strict"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST(DogSample, BringsAThrownBallBackToItsOwner) {
    const std::vector<Json> records = playDog(240, {"--input", kDog + "/demo.input", "--trace", "-"});
    EXPECT_THAT(doingsOf(records, 61), ::testing::ElementsAre("is ready for this!", "is after the ball",
                                                              "is bringing it back", "is hoping for another throw"));
    const Json ball = propertiesIn(records.back(), "Ball");
    EXPECT_EQ(ball.at("IsVisible"), true);
    // He stops 70 from the owner, at (0, -255), and drops it 66 in front of him.
    EXPECT_LT(std::hypot(ball.at("Position")[0].get<double>(), ball.at("Position")[1].get<double>() + 255), 70);
}

TEST(DogSample, RecoversWhenTheBallIsTakenAway) {
    EXPECT_THAT(doingsOf(playDog(490, {"--input", kDog + "/demo.input", "--trace", "-"}), 301),
                ::testing::ElementsAre("is ready for this!", "is after the ball", "is wondering where it went",
                                       "is wandering"));
}

TEST(DogSample, LeftAloneWandersSitsSniffsAndSleeps) {
    EXPECT_THAT(
        doingsOf(playDog(9000, {"--trace", "-"})),
        ::testing::IsSupersetOf({"is wandering", "is sitting nicely", "is sniffing something", "is fast asleep"}));
}

TEST(DogSample, HasOneHashWithAndWithoutATrace) {
    const std::string input = kDog + "/demo.input";
    EXPECT_EQ(playDog(600, {"--input", input}).back().at("hash"),
              playDog(600, {"--input", input, "--trace", "-"}).back().at("hash"));
}

} // namespace weft::testing
