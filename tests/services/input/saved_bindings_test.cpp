#include "running_input.hpp"

#include <gmock/gmock.h>

namespace weft::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class PlayersBindings : public ::testing::Test {
protected:
    PlayersBindings() { folder.write("Keys.actionmap", mapText(event("TAKE", on("KEY_N")))); }

    TemporaryFolder folder;
    const std::vector<std::string> settings{"Input.Maps=urn:Keys"};
};

TEST_F(PlayersBindings, ARebindActsFromTheNextStepAndInTheNextRun) {
    {
        RunningInput run(folder, settings);
        const Subscription onCapture = run.bus().subscribe<ControlCaptured>(
            [&run](const ControlCaptured& press) { run.input().rebinding("urn:Keys").bind({"TAKE"}, press.chord); });
        run.play("0 down KEY_N");
        run.input().startCapture();
        EXPECT_THAT(run.play("0 down KEY_P\n2 up KEY_P\n3 down KEY_P"), ElementsAre("1 -TAKE", "3 +TAKE"));
    }
    RunningInput run(folder, settings);
    EXPECT_EQ(run.input().prompt("TAKE"), "P");
    EXPECT_THAT(run.play("0 down KEY_N\n1 down KEY_P"), ElementsAre("1 +TAKE"));
    EXPECT_EQ(run.game.diagnostics().text(), "");
}

TEST_F(PlayersBindings, EachPlayerHasTheirOwn) {
    RunningInput(folder).input().rebinding("urn:Keys", 2).bind({"TAKE"}, Chord::parse("KEY_P"));
    RunningInput run(folder, {"Input.Players=2", "Input.PlayerMaps=urn:Keys"});
    EXPECT_EQ(run.input().prompt("TAKE", 1) + run.input().prompt("TAKE", 2), "NP");
}

TEST_F(PlayersBindings, OutlastAReloadOfTheMap) {
    RunningInput run(folder, settings);
    run.input().rebinding("urn:Keys").bind({"TAKE"}, Chord::parse("KEY_P"));
    folder.write("Keys.actionmap", mapText(event("TAKE", on("KEY_N")) + event("NEW", on("KEY_Z"))));
    run.host.service<Assets>().refreshAtNextStep();
    EXPECT_THAT(run.play("0 down KEY_P\n0 down KEY_Z"), ElementsAre("0 +TAKE", "0 +NEW"));
}

TEST_F(PlayersBindings, FaultyAndStaleEntriesWarnAndTheRestApply) {
    folder.write("user/Bindings.xml", asUtf16(R"(<Bindings Version="1">
        <Change Map="Gone" Event="E" To="KEY_A"/>
        <Change Map="Keys" Event="TAKE" To="KEY_WARP"/>
        <Change Map="keys" Event="TAKE" From="key_n" To="key_p"/></Bindings>)"));
    RunningInput run(folder, settings);
    EXPECT_EQ(run.input().prompt("TAKE"), "P");
    EXPECT_EQ(run.game.diagnostics().errorCount(), 0U);
    EXPECT_THAT(run.game.diagnostics().text(),
                HasSubstr("Bindings.xml:2: warning: the saved bindings of Gone are stale"));
    EXPECT_THAT(run.game.diagnostics().text(), HasSubstr("Bindings.xml:3: warning: there is no control KEY_WARP"));
    run.input().rebinding("urn:Keys").reset();
    EXPECT_THAT(folder.read("user/Bindings.xml"), HasSubstr(R"(Map="Gone")"));
}

TEST_F(PlayersBindings, AFileThatCannotBeReadIsAWarningAndIsKeptAside) {
    const std::array<std::pair<std::string, std::string>, 2> files{
        {{R"(<Bindings Version="2"><Future/></Bindings>)", "user/Bindings.xml.old"},
         {"<Bindi", "user/Bindings.xml.old2"}}};
    for (const auto& [bytes, copy] : files) {
        folder.write("user/Bindings.xml", bytes);
        RunningInput run(folder, settings);
        EXPECT_THAT(run.game.diagnostics().text(), HasSubstr("Bindings.xml:1: warning: "));
        EXPECT_EQ(run.input().prompt("TAKE"), "N");
        run.input().rebinding("urn:Keys").bind({"TAKE"}, Chord::parse("KEY_P"));
        EXPECT_EQ(folder.read(copy), bytes);
    }
}

TEST_F(PlayersBindings, AStoreThatCannotBeWrittenIsAWarningAndTheRebindStillActs) {
    folder.write("user", "a file where the folder should be");
    RunningInput run(folder, settings);
    run.input().rebinding("urn:Keys").bind({"TAKE"}, Chord::parse("KEY_P"));
    EXPECT_THAT(run.play("0 down KEY_P"), ElementsAre("0 +TAKE"));
    EXPECT_THAT(run.game.diagnostics().text(), HasSubstr("last only until the game ends"));
}

} // namespace
} // namespace weft::testing
