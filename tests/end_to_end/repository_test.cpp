#include <weft/core/files.hpp>
#include <weft/testing/weft_command.hpp>

#include <gtest/gtest.h>

namespace weft::testing {

TEST(Repository, EveryGameInItPassesAStrictCheckAndHasNoUnusedAsset) {
    std::vector<std::string> games{WEFT_SOURCE_FOLDER};
    for (const std::string& sample : listFolder(WEFT_SOURCE_FOLDER "/samples")) {
        if (isFile(WEFT_SOURCE_FOLDER "/samples/" + sample + "/Config.ini")) {
            games.push_back(WEFT_SOURCE_FOLDER "/samples/" + sample);
        }
    }
    for (const std::string& folder : games) {
        const Outcome outcome = runWeft(folder, {"check", "--strict", "--unused"});
        EXPECT_EQ(outcome.status, 0) << folder;
        EXPECT_EQ(outcome.out + outcome.err, "") << folder;
    }
}

} // namespace weft::testing
