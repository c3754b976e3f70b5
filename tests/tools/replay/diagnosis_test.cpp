// What a replay says when it does not match.
#include "recorded_game.hpp"
#include "records.hpp"

namespace weft::testing {

class Diagnosis : public RecordedGame {
protected:
    /// In one step the rules push the cart.
    void pushAt(std::uint64_t step, float speed) {
        rule = [=](Context& context, Score&, World& world) {
            if (context.step() == step) {
                world.set(world.find("Cart"), "Speed", speed);
            }
        };
    }
    void scoreAt(std::uint64_t step, std::uint64_t points) {
        rule = [=](Context& context, Score& score, World&) { score.points += context.step() == step ? points : 0; };
    }
    ReplayResult compared() {
        return compareRecordings(Recording(folder.path("run.weftrec")), Recording(folder.path("other.weftrec")),
                                 options());
    }
};

TEST_F(Diagnosis, ItNamesTheFirstStepAndOnlyTheServiceThatDiffers) {
    scoreAt(20, 1);
    record(30);
    scoreAt(20, 2);
    const ReplayResult result = replayed();
    EXPECT_FALSE(result.isMatch);
    EXPECT_EQ(result.steps, 20U);
    EXPECT_THAT(
        said, HasSubstr("run.weftrec: error: the run differs from the recording at step 20, in the state of Score\n"));
    EXPECT_THAT(said, HasSubstr("no asset, setting or plugin has changed"));
    EXPECT_THAT(replayedState, HasSubstr(R"({"step":21,)"));
}

TEST_F(Diagnosis, AServiceWhoseByteIsTheSameByChanceIsStillNamed) {
    const auto byteFor = [](std::uint64_t points) {
        StateHasher hasher;
        hasher.field("points", points);
        return detail::StateChecksum::of({{"Score", hasher.digest()}}, 21).services;
    };
    std::uint64_t twin = 2;
    while (byteFor(twin) != byteFor(1)) {
        ++twin;
    }
    scoreAt(20, 1);
    record(200);
    scoreAt(20, twin);
    EXPECT_EQ(replayed().steps, 20U);
    EXPECT_THAT(said, HasSubstr("differs from the recording at step 20\n"));
    EXPECT_THAT(said, HasSubstr("first shows a difference at step 63, in the state of Score"));
}

TEST_F(Diagnosis, AChangedAssetIsNamedWithTheEntityAndPropertyThatItSets) {
    record(5);
    setSpeed("61");
    EXPECT_FALSE(replayed().isMatch);
    EXPECT_THAT(said, HasSubstr("before step 0, in the state of World"));
    EXPECT_THAT(said, HasSubstr("World.entities[Cart].properties.Speed is 60 in the recording, and 61 here"));
    EXPECT_THAT(said, HasSubstr("the asset urn:flat-model:Cart has changed"));
    EXPECT_THAT(said, Not(HasSubstr("Yard")));
}

TEST_F(Diagnosis, AChangeOfAnAssetThatChangesNoStepIsNoMismatch) {
    record(5);
    setSpeed("60", "\r\n<!-- It rolls north. -->");
    expectExactReplay();
}

TEST_F(Diagnosis, AChangedSettingIsNamedWhetherItIsInAFileOrGivenToTheReplay) {
    record(5, "", {"Game.Threads=1", "Window.Title=Mine"});
    EXPECT_FALSE(replayed({"Game.StepRate=50"}).isMatch);
    EXPECT_THAT(said, HasSubstr(R"(the setting Game.StepRate is "60" in the recording, and "50" here)"));
    configure("StepRate = 30\n");
    EXPECT_FALSE(replayed().isMatch);
    EXPECT_THAT(said, HasSubstr(R"(the setting Game.StepRate is "60" in the recording, and "30" here)"));
    EXPECT_THAT(said, Not(HasSubstr("Threads")));
}

TEST_F(Diagnosis, AGameThatNoLongerStartsSaysWhatIsMissing) {
    record(5);
    removeFile(folder.path("assets/Cart.flat"));
    EXPECT_FALSE(replayed().isMatch);
    EXPECT_THAT(said, HasSubstr("the run fails before step 0, where the recorded one went on"));
    EXPECT_THAT(said, HasSubstr("the asset urn:flat-model:Cart is used only in the recording"));
}

TEST_F(Diagnosis, AnAssetThatOnlyTheRecordedRunLoadedIsNamedOnlyIfItHasChanged) {
    folder.write("assets/Backdrop.xblock", "<game/>");
    begin();
    ASSERT_TRUE(host->service<Assets>().load<WorldBlock>("urn:Backdrop"));
    host->run(9);
    end();
    scoreAt(4, 1);
    EXPECT_FALSE(replayed().isMatch);
    EXPECT_THAT(said, Not(HasSubstr("Backdrop")));
    folder.write("assets/Backdrop.xblock", "<game></game>");
    EXPECT_FALSE(replayed().isMatch);
    EXPECT_THAT(said, HasSubstr("Backdrop has changed"));
}

TEST_F(Diagnosis, AGameThatQuitsEarlyDoesNotMatch) {
    record(9);
    rule = [](Context& context, Score&, World&) { context.step() == 6 ? context.quit() : void(); };
    EXPECT_FALSE(replayed().isMatch);
    EXPECT_THAT(said, HasSubstr("the game quits at step 6, after 7 of 9 steps"));
}

TEST_F(Diagnosis, ADetailedRecordingNamesTheEntityAndPropertyAtAnyStep) {
    for (const bool detailed : {false, true}) {
        isDetailed = detailed;
        pushAt(20, 1);
        record(30);
        pushAt(20, 2);
        EXPECT_FALSE(replayed().isMatch);
        EXPECT_THAT(said, HasSubstr(detailed ? "World.entities[Cart].properties.Speed is 1 in the recording, and 2 here"
                                             : "the recording has no values for this step"));
    }
}

TEST_F(Diagnosis, AnEntityThatOnlyOneRunHasIsNamedOnce) {
    isDetailed = true;
    record(9);
    rule = [](Context&, Score&, World& world) { world.spawn("Cart", {}, {"Barrow"}); };
    EXPECT_FALSE(replayed().isMatch);
    EXPECT_THAT(said, HasSubstr("note: World.entities[Barrow] exists only here\n"));
    EXPECT_THAT(said, Not(HasSubstr("properties")));
}

TEST_F(Diagnosis, AnEventThatWaitsDiffersInTheStepThatSendsIt) {
    isDetailed = true;
    const auto sendAt4 = [this](float damage) {
        rule = [damage](Context& context, Score&, World& world) {
            if (context.step() == 4) {
                world.sendAfter(100, {world.find("Cart"), "Hit", {{"damage", damage}}});
            }
        };
    };
    sendAt4(1);
    record(9);
    sendAt4(2);
    EXPECT_EQ(replayed().steps, 4U);
    EXPECT_THAT(said, HasSubstr("Host.messages[0].fields.values.damage is 1 in the recording, and 2 here"));
}

TEST_F(Diagnosis, TwoThatBothReplayGiveTheValuesOfTheVeryStepAndTheInput) {
    rule = [](Context& context, Score&, World& world) {
        if (static_cast<Input&>(*context.services({"Input"}, "the test").front()).isDown(Control("KEY_UP"))) {
            world.set(world.find("Cart"), "Speed", 5.0F);
        }
    };
    record(30, "20 down KEY_UP");
    file = "other.weftrec";
    record(30, "22 down KEY_UP");
    EXPECT_EQ(compared().steps, 20U);
    EXPECT_THAT(said, HasSubstr("other.weftrec at step 20, in the state of Input, World"));
    EXPECT_THAT(said,
                ::testing::ContainsRegex(R"(\[Cart\].properties.Speed is 5 in .*run.weftrec, and 60 in .*other)"));
    EXPECT_THAT(said, HasSubstr("the input first differs at step 20: down KEY_UP in "));
}

TEST_F(Diagnosis, OfARunThatNoLongerReplaysTheNextRecordedValuesAreCompared) {
    pushAt(20, 1);
    record(30);
    file = "other.weftrec";
    pushAt(20, 2);
    record(30);
    EXPECT_FALSE(compared().isMatch);
    EXPECT_THAT(said, HasSubstr("at step 20, in the state of World"));
    EXPECT_THAT(said, HasSubstr("its next recorded ones, at step 23"));
    EXPECT_THAT(said, HasSubstr("World.entities[Cart].properties.Speed is 1 in "));
}

TEST_F(Diagnosis, TwoRecordingsOfTheSameRunAgreeOverTheStepsThatBothHave) {
    record(30, "3 move 1 2");
    file = "other.weftrec";
    record(20, "3 move 1 2");
    const ReplayResult result = compared();
    EXPECT_TRUE(result.isMatch);
    EXPECT_EQ(result.steps, 20U);
}

TEST_F(Diagnosis, NoStateIsVisitedUnlessSomeoneAsks) {
    struct Counter final : Service {
        explicit Counter(Context& /*context*/) {}
        void visitState(StateVisitor& /*state*/) const override { ++visits; }
        mutable int visits = 0;
    };
    entry = [](Registry& registry) { registry.addService<Counter>("Counter"); };
    Game plain({.folder = folder.path()});
    addPlugins(plain);
    Host unrecorded(plain);
    unrecorded.start();
    unrecorded.run(20);
    const auto& counter = static_cast<Counter&>(*unrecorded.context().services({"Counter"}, "the test").front());
    EXPECT_EQ(counter.visits, 0);
    static_cast<void>(unrecorded.stateHash());
    EXPECT_EQ(counter.visits, 1);
}

} // namespace weft::testing
