#include "sound_game.hpp"

#include <weft/core/files.hpp>

namespace weft::testing {
namespace {

struct RecordingOutput final : SoundOutput {
    std::vector<VoiceId> update(std::span<const Voice> all) override {
        voices.clear();
        names.clear();
        for (const Voice& voice : all) {
            voices[voice.id] = voice;
            names.insert(fileNameOf(voice.sound->file));
        }
        return std::exchange(ended, {});
    }

    std::map<VoiceId, Voice> voices;
    std::multiset<std::string> names;
    std::vector<VoiceId> ended;
};

struct AudioTest : SoundGame {
    void startWithOutput(std::vector<std::string> settings = {}) {
        start(std::move(settings));
        connection = audio().connect(output);
        step();
    }
    const Voice& heard(VoiceId voice, int steps = 1) {
        step(steps);
        return output.voices.at(voice);
    }
    const std::multiset<std::string>& names(int steps = 1) {
        step(steps);
        return output.names;
    }

    RecordingOutput output;
    Registration connection;
};

TEST_F(AudioTest, GainIsTheProductOfTheSoundItsGroupAndTheWhole) {
    startWithOutput({"Audio.Volume=0.5", "Volume.Effects=0.4"});
    const VoiceId effect = audio().play("urn:low", {.volume = 0.25F});
    const VoiceId speech = audio().play("urn:low", {.group = "speech"});
    EXPECT_FLOAT_EQ(heard(effect).gain, 0.05F);
    game->config().set("Volume.Effects", "1");
    EXPECT_FLOAT_EQ(heard(effect).gain, 0.125F);
    EXPECT_FLOAT_EQ(heard(speech).gain, 0.5F);
    audio().stopAll("Effects");
    step();
    EXPECT_THAT(output.voices, ElementsAre(::testing::Key(speech)));
    game->config().set("Audio.Enabled", "False");
    EXPECT_THAT(names(), IsEmpty());
}

TEST_F(AudioTest, APlaceSetsThePanAndFadesOutsideTheView) {
    startWithOutput();
    world().spawn("Camera", {{"Position", Vec2(1000, 0)}, {"Width", 400}});
    const VoiceId voice = audio().play("urn:low", {.position = Vec2(900, 90)});
    EXPECT_FLOAT_EQ(heard(voice).pan, -0.5F);
    EXPECT_FLOAT_EQ(heard(voice).gain, 1);
    audio().setPosition(voice, {1300, 0});
    EXPECT_FLOAT_EQ(heard(voice).pan, 1);
    EXPECT_FLOAT_EQ(heard(voice).gain, 0.5F);
    audio().setPosition(voice, {1000, -301});
    EXPECT_EQ(heard(voice).gain, 0);
}

TEST_F(AudioTest, ASpeakerUnderANegativeScaleIsHeardFromWhereItIs) {
    startWithOutput();
    const Entity parent = world().spawn("Placeable", {{"Scale", -2}});
    world().spawn("Speaker", {{"Sound", "urn:low"}, {"Position", Vec2(25, 0)}, {"Parent", parent}});
    EXPECT_THAT(names(3), ElementsAre("low.wav"));
    EXPECT_FLOAT_EQ(heard(output.voices.begin()->first).pan, -0.5F);
    EXPECT_FLOAT_EQ(heard(output.voices.begin()->first).gain, 1);
}

TEST_F(AudioTest, AnEntityCarriesASoundAndEndsOnlyItsLoops) {
    startWithOutput();
    const Entity bee = world().spawn("Placeable");
    const VoiceId buzz = audio().play("urn:low", {.follows = bee, .loops = true});
    const VoiceId pop = audio().play("urn:high", {.follows = bee});
    world().set(bee, "Position", Vec2(25, 0));
    EXPECT_FLOAT_EQ(heard(buzz).pan, 0.25F);
    world().destroy(bee);
    EXPECT_THAT(names(3), ElementsAre("high.wav"));
    EXPECT_FLOAT_EQ(heard(pop).pan, 0.25F);
}

TEST_F(AudioTest, PastTheCapTheLeastImportantGiveWayAndALoopComesBack) {
    startWithOutput({"Audio.MaxVoices=3"});
    audio().playMusic("urn:low", {.volume = 0.01F});
    const VoiceId loop = audio().play("urn:low", {.volume = 0.5F, .loops = true});
    const VoiceId urgent = audio().play("urn:high", {.volume = 0.1F, .priority = 1});
    const VoiceId older = audio().play("urn:high");
    const VoiceId newer = audio().play("urn:high");
    EXPECT_THAT(names(), ElementsAre("high.wav", "high.wav", "low.wav"));
    EXPECT_TRUE(output.voices.contains(urgent) && output.voices.contains(newer));
    output.ended = {urgent, newer};
    step(2);
    EXPECT_TRUE(output.voices.contains(loop));
    EXPECT_FALSE(output.voices.contains(older));
}

TEST_F(AudioTest, MusicCrossFadesAndIsNotRestartedByItself) {
    startWithOutput();
    audio().playMusic("urn:low", {.fadeSeconds = 0});
    step();
    const VoiceId first = output.voices.begin()->first;
    audio().playMusic("urn:low");
    EXPECT_THAT(names(), ElementsAre("low.wav"));
    EXPECT_TRUE(heard(first).isStreamed);
    audio().playMusic("urn:high", {.fadeSeconds = 1});
    EXPECT_NEAR(heard(first, 3).gain, 0.7, 1e-5);
    EXPECT_NEAR(output.voices.rbegin()->second.gain, 0.3, 1e-5);
    EXPECT_THAT(names(8), ElementsAre("high.wav"));
    audio().stopMusic(0);
    EXPECT_THAT(names(), IsEmpty());
    audio().playMusic("urn:high");
    EXPECT_THAT(names(), ElementsAre("high.wav"));
}

TEST_F(AudioTest, APauseHoldsOnlyTheEffectsFromBeforeIt) {
    startWithOutput();
    const VoiceId before = audio().play("urn:low");
    const VoiceId click = audio().play("urn:low", {.group = "Interface"});
    host->context().setPaused(true);
    const VoiceId during = audio().play("urn:low");
    EXPECT_TRUE(heard(before).isHeld);
    EXPECT_FALSE(heard(click).isHeld || heard(during).isHeld);
    host->context().setPaused(false);
    EXPECT_FALSE(heard(before).isHeld);
}

TEST_F(AudioTest, FaultsAreReportedOnceAndALoopWaitsForItsFile) {
    startWithOutput();
    for (int time = 0; time < 3; ++time) {
        audio().play("urn:audio:rain", {.loops = time == 0}, {"storm.py", 4});
        audio().play("urn:low", {.group = "Efects"});
    }
    EXPECT_THAT(names(), IsEmpty());
    EXPECT_EQ(game->diagnostics().all().size(), 2);
    EXPECT_THAT(faults(), AllOf(HasSubstr("storm.py:4: error: no asset"), HasSubstr("did you mean Effects?")));
    folder.write("rain.wav", Tone().bytes());
    reload();
    EXPECT_THAT(names(), ElementsAre("rain.wav"));
}

TEST_F(AudioTest, ASoundWithANumberOutOfRangeIsRefused) {
    startWithOutput();
    const float nan = std::nanf("");
    const std::vector<std::pair<SoundOptions, std::string>> cases{
        {{.volume = 1.5F}, "volume must be from 0 to 1"},
        {{.volume = -1}, "volume"},
        {{.volume = nan}, "volume"},
        {{.pitch = 0}, "pitch must be from 0.0625 to 8"},
        {{.pitch = 9}, "pitch"},
        {{.pitch = nan}, "pitch"},
        {{.pitchSpread = 2}, "pitch spread must be from 0 to 1"},
        {{.position = Vec2(nan)}, "position must be finite"},
        {{.pan = -2}, "pan must be from -1 to 1"},
        {{.fadeSeconds = -1}, "fade, in seconds, must be from 0 to 3600"},
        {{.fadeSeconds = nan}, "fade"}};
    int line = 0;
    for (const auto& [options, message] : cases) {
        audio().play("urn:low", options, {"a.py", ++line});
        EXPECT_THAT(faults(), HasSubstr("a.py:" + std::to_string(line) + ": error: a sound's " + message));
    }
    EXPECT_THAT(names(), IsEmpty());
    const Voice& edge = heard(audio().play("urn:low", {.volume = 0, .pitch = 8, .pan = -1}));
    EXPECT_EQ(std::tuple(edge.gain, edge.pan, edge.pitch), std::tuple(0.F, -1.F, 8.F));
}

TEST_F(AudioTest, AChangeWithANumberOutOfRangeIsRefused) {
    startWithOutput();
    audio().playMusic("urn:high", {.fadeSeconds = 0});
    const VoiceId voice = audio().play("urn:low", {.volume = 0.5F, .position = Vec2(50, 0)});
    audio().setVolume(voice, 2);
    audio().setPitch(voice, -1);
    audio().setPosition(voice, Vec2(std::nanf("")));
    audio().stop(voice, -1);
    audio().stopAll({}, 4000);
    audio().stopMusic(-1);
    audio().playMusic("urn:low", {.volume = 2, .fadeSeconds = 0});
    // Also for a voice that has ended, as every effect has at once with no output.
    audio().setVolume({}, 2);
    EXPECT_EQ(game->diagnostics().errorCount(), 8);
    EXPECT_THAT(names(), ElementsAre("high.wav", "low.wav"));
    const Voice& same = heard(voice);
    EXPECT_EQ(std::tuple(same.gain, same.pan, same.pitch), std::tuple(0.5F, 0.5F, 1.F));
}

TEST_F(AudioTest, SoundIsTracedAndLeavesTheStateAlone) {
    startWithOutput();
    step();
    const std::string silent = host->stateJson();
    connection.reset();
    host.reset();
    start();
    audio().play("urn:low", {.pitchSpread = 0.5F, .position = Vec2(1, 2)});
    audio().playMusic("urn:high");
    step(2);
    EXPECT_EQ(host->stateJson(), silent);
    EXPECT_THAT(trace, HasSubstr(R"("type":"sound","urn":"urn:low","group":"Effects","position":[1)"));
}

TEST_F(AudioTest, ASpeakerFollowsItsProperties) {
    startWithOutput();
    const Entity brook = world().spawn("Speaker", {{"Sound", "urn:low"}, {"Position", Vec2(-50, 0)}});
    EXPECT_THAT(names(3), ElementsAre("low.wav"));
    const VoiceId voice = output.voices.begin()->first;
    world().set(brook, "Volume", 0.5);
    EXPECT_FLOAT_EQ(heard(voice).gain, 0.5F);
    EXPECT_FLOAT_EQ(heard(voice).pan, -0.5F);
    world().set(brook, "Sound", "urn:high");
    world().set(brook, "IsPlaced", false);
    EXPECT_THAT(names(3), ElementsAre("high.wav"));
    world().destroy(brook);
    EXPECT_THAT(names(3), IsEmpty());
}

TEST_F(AudioTest, ATreePlaysASoundAndLoopsOneUntilItIsHalted) {
    folder.write("bark.btree", R"(<root BTCPP_format="4"><BehaviorTree ID="Main"><Sequence>
        <PlaySound sound="urn:low" pitch="2"/>
        <ForceSuccess><Timeout msec="500"><PlaySound sound="urn:high" loop="true" placed="false"/></Timeout></ForceSuccess>
        <Constant status="running"/></Sequence></BehaviorTree></root>)");
    model("Dog", "<mixin name='Thinker'/><mixin name='Placeable'/><property name='Tree' value='urn:bark'/>");
    startWithOutput();
    world().spawn("Dog", {{"Position", Vec2(50, 0)}});
    EXPECT_THAT(names(3), ElementsAre("high.wav", "low.wav"));
    EXPECT_EQ(output.voices.begin()->second.pitch, 2);
    EXPECT_FLOAT_EQ(output.voices.begin()->second.pan, 0.5F);
    EXPECT_THAT(names(6), ElementsAre("low.wav"));
    EXPECT_EQ(faults(), "");
}

} // namespace
} // namespace weft::testing
