#include <weft/platform/process.hpp>

#include <gtest/gtest.h>

namespace weft::platform {
namespace {

TEST(Programs, GiveBothStreamsWholeAndTakeTheirArgumentsAsTheyAre) {
    const ProgramResult result =
        runProgram({"sh", "-c", R"(head -c 200000 /dev/zero >&2; printf %s "$0"; cat)", "it's $HOME; *"});
    EXPECT_TRUE(result.hasSucceeded);
    EXPECT_EQ(result.out, "it's $HOME; *");
    EXPECT_EQ(result.err, std::string(200000, '\0'));
}

TEST(Programs, FailByStatusBySignalOrByBeingAbsent) {
    for (const char* line : {"exit 3", "kill -9 $$"}) {
        const ProgramResult result = runProgram({"sh", "-c", line});
        EXPECT_FALSE(result.hasSucceeded) << line;
        EXPECT_FALSE(result.error) << line;
    }
    EXPECT_EQ(runProgram({"/no/such/program"}).error, std::errc::no_such_file_or_directory);
}

} // namespace
} // namespace weft::platform
