#include "yard.hpp"

#include <weft/testing/weft_command.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

TEST(ProfileCommand, WritesASliceForEachStepAndServiceAndLeavesTheRunAsItIs) {
    const TemporaryFolder folder;
    writeYard(folder);
    std::vector<std::string> arguments{"run", "--headless", "--steps", "5", "--state", "-"};
    const Outcome plain = runWeft(folder.path(), arguments);
    arguments.insert(arguments.end(), {"--profile", "profile.json"});
    const Outcome profiled = runWeft(folder.path(), arguments);
    ASSERT_EQ(profiled.status, 0) << profiled.err;
    EXPECT_EQ(profiled.out, plain.out);

    const Json profile = Json::parse(folder.read("profile.json"));
    std::map<std::string, int> slices;
    for (const Json& event : profile.at("traceEvents")) {
        ++slices[event.value("cat", "") + ' ' + event.at("name").get<std::string>()];
    }
    for (const char* slice : {"Step Step", "Think Thinkers", "Move Crowd", "Collide Collision", "React Bus"}) {
        EXPECT_EQ(slices[slice], 5) << slice;
    }
}

} // namespace weft::testing
