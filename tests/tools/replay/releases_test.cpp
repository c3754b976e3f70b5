// Recordings that another release of Weft made.
#include "record_coder.hpp"
#include "recorded_game.hpp"

#include <weft/core/version.hpp>
#include <weft/testing/weft_command.hpp>

namespace weft::testing {

class EarlierRelease : public RecordedGame {
protected:
    /// Makes the recording that of a release with a hash of its own.
    void backdate(const std::string& version) const {
        const std::string bytes = folder.read(file);
        detail::BlockReader blocks(bytes);
        detail::RecordCoder in;
        detail::RecordCoder out;
        while (std::optional<detail::Record> record = in.read(blocks)) {
            if (auto* setup = std::get_if<detail::RunSetup>(&*record)) {
                setup->weftVersion = version;
            } else if (auto* check = std::get_if<detail::StateChecksum>(&*record)) {
                check->hash ^= 1U;
            }
            out.write(std::move(*record));
        }
        detail::BlockWriter(folder.path(file), out.takeWritten()).finish();
    }
    void recordAs(const std::string& name, const std::string& version, const std::string& script) {
        folder.write("keys", script);
        file = name;
        ASSERT_EQ(weft("run --headless --steps 50 --input keys --record " + name).status, 0);
        if (version != WEFT_VERSION) {
            backdate(version);
        }
    }
    [[nodiscard]] Outcome weft(const std::string& arguments) const {
        const std::vector<std::string_view> words = split(arguments, " ");
        return runWeft(folder.path(), {words.begin(), words.end()});
    }
};

TEST_F(EarlierRelease, IsPlayedToItsEndAndIsNoMatch) {
    record(40, "3 move 5 6\n39 down KEY_A");
    backdate("0.1.0");
    const ReplayResult result = replayed();
    EXPECT_FALSE(result.isMatch);
    EXPECT_TRUE(result.isUnverified);
    EXPECT_EQ(result.steps, 40U);
    EXPECT_EQ(replayedState, lastState);
    EXPECT_THAT(said, HasSubstr("Weft 0.1.0 made this recording, so its hashes cannot be compared"));
    EXPECT_THAT(said, Not(HasSubstr("error")));
}

TEST_F(EarlierRelease, IsPlayedOnThoughTheGameNowQuitsEarly) {
    record(40, "39 move 5 6");
    backdate("0.1.0");
    rule = [](Context& context, Score&, World&) {
        if (context.step() == 10) {
            context.quit();
        }
    };
    EXPECT_TRUE(replayed().isUnverified);
    EXPECT_THAT(said, HasSubstr("warning: the game quits at step 10"));
    EXPECT_EQ(replayedState, lastState);
}

TEST_F(EarlierRelease, StillFailsIfTheGameDoes) {
    record(40);
    backdate("0.1.0");
    rule = [](Context&, Score&, World&) { throw Error("no luck"); };
    const ReplayResult result = replayed();
    EXPECT_FALSE(result.isMatch || result.isUnverified);
    EXPECT_THAT(said, HasSubstr("no luck"));
}

TEST_F(EarlierRelease, EveryOptionWorksAndSaysThatNothingIsVerified) {
    recordAs("old", "0.1.0", "3 move 5 6\n49 move 7 8");
    const auto outputOf = [this](const std::string& arguments) {
        const Outcome outcome = weft("replay old " + arguments);
        EXPECT_EQ(outcome.status, 0) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr("hashes cannot be compared")) << arguments;
        return outcome.out;
    };
    EXPECT_EQ(outputOf(""), "50 steps played; the hashes cannot be compared\n");
    EXPECT_EQ(outputOf("--state -"), weft("run --headless --steps 50 --input keys --state -").out);
    EXPECT_EQ(outputOf("--until 9 --state -"), weft("run --headless --steps 9 --input keys --state -").out);
    EXPECT_THAT(outputOf("--to-input -"), ::testing::EndsWith("\n3 move 5 6\n49 move 7 8\n"));
}

TEST_F(EarlierRelease, OnlyTheInputOfTwoReleasesIsCompared) {
    recordAs("old", "0.1.0", "3 move 5 6");
    recordAs("new", WEFT_VERSION, "3 move 5 7");
    for (const char* files : {"old new", "new old"}) {
        const Outcome outcome = weft(std::string("replay ") + files);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(outcome.out, "50 steps played; the hashes cannot be compared\n");
        EXPECT_THAT(outcome.err, HasSubstr("so their hashes cannot be compared"));
        EXPECT_THAT(outcome.err, HasSubstr("the input first differs at step 3"));
    }
}

TEST_F(EarlierRelease, TwoOfOneReleaseAreComparedWithEachOther) {
    recordAs("one", "0.1.0", "3 move 5 6");
    recordAs("two", "0.1.0", "3 move 5 7");
    EXPECT_EQ(weft("replay one one").status, 0);
    const Outcome outcome = weft("replay one two");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the run differs from that in two at step 3"));
    EXPECT_THAT(outcome.err, HasSubstr("Input.pointer is [5, 6] in one, and [5, 7] in two"));
}

} // namespace weft::testing
