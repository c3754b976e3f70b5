// Crowds through the `weft` program: its options, HelloWorld's critters, and the two crowd samples.
#include <weft/testing/weft_command.hpp>

#include <gtest/gtest.h>

#include <complex>

namespace weft::testing {
namespace {

constexpr const char* kHelloDemo = WEFT_SOURCE_FOLDER "/samples/hello_world/demo.input";
constexpr const char* kFollowTargetGame = WEFT_SOURCE_FOLDER "/samples/follow_target";

Outcome runCrowd(const std::string& game, std::vector<std::string> options) {
    const TemporaryFolder folder;
    options.insert(options.begin(), {"-C", WEFT_SOURCE_FOLDER + game, "run", "--headless"});
    return runWeft(folder.path(), options);
}

std::complex<double> planarOf(const Json& vector) {
    return {vector.at(0).get<double>(), vector.at(1).get<double>()};
}

TEST(Critters, TrailJackInsideTheFenceAndKeepOffHimAndEachOther) {
    for (const char* steps : {"120", "250", "400", "900"}) {
        const Outcome outcome = runCrowd("", {"--input", kHelloDemo, "--steps", steps, "--state", "-"});
        ASSERT_EQ(outcome.err, "");
        const Json state = Json::parse(outcome.out);
        const auto jack = planarOf(propertiesIn(state, "Jack").at("Position"));
        std::vector<std::complex<double>> critters;
        for (int number = 1; number <= 12; ++number) {
            const auto place = planarOf(propertiesIn(state, "Critter" + std::to_string(number)).at("Position"));
            EXPECT_TRUE(std::abs(place.real()) < 680 && std::abs(place.imag()) < 390);
            EXPECT_GT(std::abs(place - jack), 45) << steps;
            EXPECT_LT(std::abs(place - jack), steps == std::string("900") ? 200 : 500) << steps;
            for (const auto other : critters) {
                EXPECT_GE(std::abs(place - other), 32) << steps;
            }
            critters.push_back(place);
        }
    }
}

TEST(FollowTarget, LoadsFromThePluginPathAndHeadsEachAgentForItsTarget) {
    const TemporaryFolder folder;
    Command command = weftCommand(folder.path(), {"-C", kFollowTargetGame, "run", "--headless", "--steps", "3",
                                                  "--state", "-", "--set", "Game.Plugins="});
    EXPECT_NE(run(command).err.find("Gathering.steering:3: error: no plugin registers the crowd module FollowTarget"),
              std::string::npos);
    command.environment.emplace_back("WEFT_PLUGINS_PATH=" WEFT_BINARY_FOLDER "/plugins");
    const Outcome outcome = run(command);
    ASSERT_EQ(outcome.err, "");
    const Json group = Json::parse(outcome.out).at("groups").at(0);
    EXPECT_EQ(group.at("count"), 6000);
    EXPECT_EQ(group.at("positions").size(), 1000U);
    for (std::size_t id = 0; id < 8; ++id) {
        const auto way = (id == 7 ? std::complex(520.0, 250.0) : 0.0) - planarOf(group.at("positions").at(id));
        EXPECT_LT(std::abs(planarOf(group.at("headings").at(id)) - way / std::abs(way)), 1e-5) << id;
    }
}

TEST(Swarm, ShowsEverySceneTheSameOnAnyThreadsAndInstructionSet) {
    const TemporaryFolder folder;
    std::string script;
    for (int scene = 1; scene <= 21; ++scene) {
        script += std::to_string(2 * scene) + " down KEY_RIGHT\n" + std::to_string(2 * scene + 1) + " up KEY_RIGHT\n";
    }
    folder.write("tour.input", script);
    const auto stateWith = [&](const char* simd, const char* threads) {
        const Outcome outcome = runCrowd("/samples/swarm", {"--input", folder.path("tour.input"), "--steps", "42",
                                                            "--state", "-", "--simd", simd, "--threads", threads});
        EXPECT_EQ(outcome.err, "");
        return Json::parse(outcome.out);
    };
    const Json state = stateWith("auto", "2");
    EXPECT_EQ(state.at("groups").at(0).at("count"), 50'000);
    EXPECT_EQ(propertiesIn(state, "Swarm").at("Steering"), "urn:steering:AvoidAgents");
    EXPECT_EQ(stateWith("scalar", "1").at("hash"), state.at("hash"));
}

TEST(CrowdOptions, TrajectoriesHoldEachAgentAtTheStartAndEveryNthStep) {
    const Outcome outcome = runCrowd("", {"--steps", "25", "--trajectories", "-", "--every", "10"});
    const auto rows = split(outcome.out, "\n");
    ASSERT_EQ(rows.size(), 1U + 3 * 12);
    EXPECT_EQ(rows[1], "0,Critters,0,-560,-250,0,0,0,0");
    EXPECT_TRUE(rows.back().starts_with("20,Critters,11,"));
}

TEST(CrowdOptions, WrongOnesAreWrongUsage) {
    EXPECT_EQ(runCrowd("", {"--steps", "1", "--simd", "mmx"}).status, 2);
    EXPECT_EQ(runCrowd("", {"--steps", "1", "--every", "2"}).status, 2);
    EXPECT_EQ(runCrowd("", {"--steps", "1", "--trajectories", "-", "--every", "0"}).status, 2);
}

TEST(CrowdCheck, FindsUnknownModulesAndFaultyGroups) {
    const TemporaryFolder folder;
    folder.write("a.steering", "<Steering>\n<Module Type='Lost'/></Steering>");
    folder.write("a.xblock", "<game><entitySet><entity modelName='AgentGroup' name='A'>\n"
                             "<property name='RadiusRange' value='3, 1'/></entity><entity modelName='Agent' name='B'>\n"
                             "<property name='Mass' value='0'/></entity></entitySet></game>");
    const Outcome outcome = runWeft(folder.path(), {"check"});
    EXPECT_EQ(outcome.status, 1);
    for (const char* fault : {"a.steering:2: error: no plugin registers the crowd module Lost",
                              "a.xblock:2: error: RadiusRange must be", "a.xblock:3: error: an agent's Mass must be"}) {
        EXPECT_NE(outcome.err.find(fault), std::string::npos) << outcome.err;
    }
}

TEST(CrowdCheck, HoldsNamesAgainstTheWorldsEntities) {
    const TemporaryFolder folder;
    folder.write("a.steering",
                 "<Steering><Desire Type='PointSeek'><Point Entity='Jack'/><Point Entity='SpawnedByCode'/>\n"
                 "<Point Entity='Jakc'/></Desire>\n<Desire Type='NeighborCohesion' Group='Jack'/></Steering>");
    folder.write("a.xblock",
                 "<game><entitySet><entity modelName='Placeable' name='Jack'/><entity modelName='Agent' name='B'>\n"
                 "<property name='AgentGroup' value='Jack'/></entity><entity modelName='AgentGroup' name='Far'>\n"
                 "<property name='Position' value='3e9, 0, 0'/></entity></entitySet></game>");
    const Outcome outcome = runWeft(folder.path(), {"check"});
    for (const char* fault :
         {"a.steering:2: warning: no entity is named Jakc; did you mean Jack?",
          "a.steering:3: error: Jack is no AgentGroup", "a.xblock:2: error: Jack is no AgentGroup",
          "a.xblock:3: error: Position must be three numbers, x, y, z, not \"3e9, 0, 0\"; each can"}) {
        EXPECT_NE(outcome.err.find(fault), std::string::npos) << outcome.err;
    }
    EXPECT_EQ(outcome.err.find("a.steering:1:"), std::string::npos) << outcome.err;
}

} // namespace
} // namespace weft::testing
