// `weft run --record` and `weft replay`, as a user runs them.
#include "recorded_game.hpp"

#include <weft/testing/weft_command.hpp>

#include <csignal>

namespace weft::testing {

class Commands : public RecordedGame {
protected:
    Commands() {
        folder.write("plugins/ticker.so", readFile(WEFT_TICKERS "first.so"));
        configure("Plugins = ticker\n");
    }
    [[nodiscard]] Outcome weft(const std::string& arguments) const {
        const std::vector<std::string_view> words = split(arguments, " ");
        return runWeft(folder.path(), {words.begin(), words.end()});
    }
    /// Records 50 steps, or fewer if the script ends the run.
    Outcome recordRun(const std::string& script, const std::string& more = "") const { // NOLINT(*-nodiscard)
        folder.write("keys", script);
        return weft("run --headless --steps 50 --input keys --record run.weftrec " + more);
    }
};

TEST_F(Commands, AReplayExitsWith0OnlyIfEveryStepMatches) {
    ASSERT_EQ(recordRun("3 move 5 6", "--seed 9").status, 0);
    Outcome outcome = weft("replay run.weftrec");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out + outcome.err, "50 steps match\n");
    setSpeed("61");
    outcome = weft("replay run.weftrec");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err,
                ::testing::StartsWith("run.weftrec: error: the run differs from the recording before step 0"));
}

TEST_F(Commands, RecordingChangesNothingAndUntilGivesTheStateOfARunOfThatLength) {
    recordRun("3 move 5 6\n20 down KEY_A", "--detailed");
    for (const std::string steps : {"0", "21", "50"}) {
        const Outcome outcome = weft("replay run.weftrec --state - --until " + steps);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.out, weft("run --headless --input keys --state - --steps " + steps).out);
    }
    const Outcome outcome = weft("replay run.weftrec --until 51");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.err, "run.weftrec: error: the recording has 50 steps, not 51\n");
}

TEST_F(Commands, ToInputTurnsARecordingIntoAScriptAndTheCommandThatRunsIt) {
    const Outcome first = recordRun("3 move 5.5 6\n40 down KEY_A", "--seed 9 --set Rules.Name=it's --state -");
    ASSERT_EQ(weft("replay run.weftrec --to-input bug.input").status, 0);
    EXPECT_EQ(folder.read("bug.input"),
              "# weft run --headless --steps 50 --set 'Rules.Name=it'\\''s' --set Game.Seed=9 "
              "--input FILE\n3 move 5.5 6\n40 down KEY_A\n");
    EXPECT_EQ(weft("run --headless --steps 50 --seed 9 --input bug.input --state -").out, first.out);
    EXPECT_THAT(weft("replay run.weftrec --until 40 --to-input -").out, ::testing::EndsWith("FILE\n3 move 5.5 6\n"));
}

TEST_F(Commands, ASecondRecordingIsComparedWithTheFirst) {
    recordRun("3 move 5 6");
    folder.write("other.weftrec", folder.read("run.weftrec"));
    EXPECT_EQ(weft("replay run.weftrec other.weftrec").status, 0);
    recordRun("3 move 5 7");
    const Outcome outcome = weft("replay run.weftrec other.weftrec");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("Input.pointer is [5, 7] in run.weftrec, and [5, 6] in other.weftrec"));
}

TEST_F(Commands, AfterKill9TheFileReplaysUpToTheLastStepThatWasSeen) {
    std::string keys;
    for (int step = 0; step < 100'000; step += 50) {
        keys += std::to_string(step) + " down KEY_A\n" + std::to_string(step + 25) + " up KEY_A\n";
    }
    folder.write("keys", keys);
    folder.write("assets/Keys.actionmap", "<ActionMap><Event EventName='A'><ActionsList><Action Flags='ON_ACTIVATE' "
                                          "ActionClsID='ACTION' Semantic='KEY_A'/></ActionsList></Event></ActionMap>");
    Process running(weftCommand(folder.path(), {"run", "--headless", "--input", "keys", "--record", "run.weftrec",
                                                "--trace", "-", "--set", "Input.Maps=urn:Keys"}));
    ASSERT_TRUE(eventually([&] { return running.out().find(R"("step":5000,)") != std::string::npos; }))
        << running.err();
    running.signal(SIGKILL);
    const std::vector<Json> trace = jsonLines(running.wait().out);
    EXPECT_GE(recording().steps(), trace.back().at("step").get<std::uint64_t>());
    const Outcome outcome = weft("replay run.weftrec");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("note: the recorded run was cut off"));
}

TEST_F(Commands, ACrashHappensAgainInItsStepAndTheStepsBeforeItCanBeExamined) {
    ASSERT_EQ(recordRun("30 down KEY_SPACE").status, 128 + SIGKILL);
    EXPECT_EQ(weft("replay run.weftrec").status, 128 + SIGKILL);
    EXPECT_EQ(weft("replay run.weftrec --until 30").out, "30 steps match\n");
    EXPECT_THAT(weft("replay run.weftrec --to-input -").out,
                ::testing::ContainsRegex("--steps 31 .*\n30 down KEY_SPACE"));
}

TEST_F(Commands, AnErrorThatEndedTheRunHappensAgain) {
    const Outcome first = recordRun("30 down KEY_RETURN");
    ASSERT_THAT(first.err, HasSubstr("at step 30, in Ticker: out of ticks"));
    const Outcome outcome = weft("replay run.weftrec");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.err,
              first.err + "run.weftrec: note: 30 steps match, and then the recorded run failed in the same way\n");
}

TEST_F(Commands, AGameThatCannotStartLeavesAnOldRecordingAlone) {
    recordRun("");
    const std::string old = folder.read("run.weftrec");
    EXPECT_EQ(recordRun("", "--world urn:Nowhere").status, 1);
    EXPECT_EQ(folder.read("run.weftrec"), old);
}

TEST_F(Commands, ARecordingCanGoToStdoutButNotOntoAFolder) {
    folder.write("run.weftrec", weft("run --headless --steps 9 --record -").out);
    EXPECT_EQ(weft("replay run.weftrec").out, "9 steps match\n");
    const Outcome outcome = weft("run --headless --steps 9 --record assets");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("assets: error: cannot write this file: Is a directory"));
}

TEST_F(Commands, ARunEndsWhenNobodyReadsItsRecordingAnyMore) {
    Command command = weftCommand(folder.path(), {"run", "--headless", "--record", "-", "--state", "last.json"});
    command.arguments.insert(command.arguments.begin(),
                             {"bash", "-o", "pipefail", "-c", R"("$@" | head -c 1)", "bash"});
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, ::testing::MatchesRegex("/dev/stdout: error: cannot write this file: Broken pipe; the "
                                                     "recording ends after [0-9]+ steps, and so does the run\n"));
    EXPECT_THAT(folder.read("last.json"), ::testing::StartsWith(R"({"step":)"));
}

TEST_F(Commands, WrongUsageAndAMissingFileAreToldApart) {
    for (const char* arguments : {"replay", "replay a --until -1", "replay a --from 3", "replay a --to-input b --watch",
                                  "run --headless --steps 1 --detailed"}) {
        EXPECT_EQ(weft(arguments).status, 2) << arguments;
    }
    EXPECT_EQ(weft("replay absent.weftrec").status, 1);
}

} // namespace weft::testing
