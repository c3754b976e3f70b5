// Each thing that enters a run from outside enters its replay too.
#include "recorded_game.hpp"

#include <weft/core/value_state.hpp>
#include <weft/testing/scoped_variable.hpp>

namespace weft::testing {

using Inputs = RecordedGame;

TEST_F(Inputs, EveryKindOfDeviceEventComesBackInItsStepAndAsAScript) {
    const std::string events =
        "0 down KEY_UP\n0 up KEY_UP\n0 down MOUSE_BUTTON_LEFT\n1 plug pad=16\n"
        "2 down GP_BUTTON_RDOWN pad=16\n3 axis GP_AXIS_LEFT_X -0.33333334\n"
        "3 axis GP_AXIS_LEFT_X 1e-40 pad=2\n4 move 0.1 -0\n4 move 1000000000 -17.25\n5 wheel -1.5\n"
        "6 text \"é \\\"#\\\\\\n\\t\"\n7 blur\n8 focus\n9 unplug pad=16\n9 unplug\n";
    record(10, events);
    expectExactReplay();
    EXPECT_EQ(script(), events);
    EXPECT_EQ(said, "");
}

TEST_F(Inputs, BytesThatAreNotTextDoNotSpoilTheScript) {
    begin({"Game.Name=caf\xE9"});
    for (const std::string& text : {std::string("é"), std::string("a\x90z"), std::string(1, '\0')}) {
        host->service<Input>().push({.type = DeviceEvent::Type::Text, .text = text});
    }
    host->run(1);
    end();
    expectExactReplay();
    std::string whole;
    Diagnostics diagnostics;
    recording().writeInputScript([&whole](std::string_view piece) { whole += piece; }, diagnostics);
    EXPECT_THAT(whole, HasSubstr("caf\uFFFD"));
    EXPECT_THAT(whole, ::testing::EndsWith("\n0 text \"é\"\n0 text \"a\uFFFDz\"\n0 text \"\uFFFD\"\n"));
    EXPECT_THAT(diagnostics.text(), HasSubstr("what a script cannot hold: bytes that are not text"));
}

TEST_F(Inputs, TheSeedAndTheOverridesAreTheRecordedRuns) {
    entry = [](Registry& registry) { registry.add(ConfigKey{.name = "Rules.Bonus", .fallback = "0"}); };
    rule = [](Context& context, Score& score, World&) {
        score.points += context.random("dice").bits() + context.config().get<std::uint32_t>("Rules.Bonus");
    };
    configure("Seed = 5\n");
    record(3, "", {"Rules.Bonus=7", "Game.StepRate=30"});
    configure("Seed = 6\n");
    expectExactReplay();
}

TEST_F(Inputs, OverridesThatSuitOneMachineAreNotReplayed) {
    record(1, "", {"Game.Threads=1"});
    ReplayOptions chosen = options();
    chosen.atStop = [this](const Host& stopped) { said += stopped.context().config().get("Game.Threads"); };
    EXPECT_TRUE(replay(recording(), chosen).isMatch);
    EXPECT_EQ(said, "0");
}

TEST_F(Inputs, WhatWasReadFromThePlayersStoreIsKeptAndAReplayWritesNothingThere) {
    playerFolder = folder.path("player");
    folder.write("player/Config.ini", "[Game]\nStepRate = 10\n");
    folder.write("player/saves/1", "gold");
    folder.write("player/saves/2", "a secret that is never read");
    folder.write("player/old", "");
    rule = [](Context& context, Score& score, World&) {
        PlayerStore& store = context.store();
        score.points = score.points * 31 + (store.remove("old") ? 1 : 0);
        score.points = score.points * 31 + hashName(store.read("saves/1").value_or("absent"));
        score.points = score.points * 31 + store.list().size();
        store.write("count", store.read("count").value_or("") + '+');
        score.points = score.points * 31 + store.read("count")->size();
    };
    begin();
    host->run(2);
    folder.write("player/saves/1", "changed by another program");
    host->run(2);
    removeFile(folder.path("player/saves/1"));
    removeFile(folder.path("player/saves/2"));
    host->run(2);
    end();
    folder.write("player/Config.ini", "[Game]\nStepRate = 20\n");
    expectExactReplay();
    EXPECT_EQ(folder.read("player/count"), "++++++");
    EXPECT_EQ(script(), "");
    EXPECT_THAT(said, HasSubstr("what a script cannot hold: the player's files"));
}

TEST_F(Inputs, EditsWithValuesOfEveryTypeApplyAgainInTheirSteps) {
    entry = [](Registry& registry) {
        addEdit<Score>(registry, "Score.Mix", [](const Edit& edit, Score& score) {
            StateHasher hasher;
            visitValue(hasher, "value", edit.at("value"));
            score.points = score.points * 31 + hasher.digest();
        });
    };
    const std::vector<Value> values{true,
                                    std::uint16_t{1},
                                    2U,
                                    -3,
                                    0.1F,
                                    0.1,
                                    Vec2(1, 2),
                                    Vec3(1, 2, 3),
                                    Color{0, 1, 0},
                                    ColorA{0, 1, 0, 0.5},
                                    std::string("a\0b", 3),
                                    Entity{4, 5},
                                    AssetId{"urn:a"},
                                    Assoc<std::string>{{"ab", "1"}, {"abc", "2"}, {"b", ""}},
                                    Assoc<Entity>{{"", {1, 1}}},
                                    Assoc<Vec3>{{"v", Vec3(1)}},
                                    Assoc<std::uint32_t>{{"u", 1}},
                                    Assoc<std::int32_t>{{"i", -1}},
                                    Assoc<AttachedNifAsset>{{"n", {"nif"}}}};
    ASSERT_EQ(values.size(), std::variant_size_v<Value>);
    begin();
    for (const Value& value : values) {
        host->context().queueEdit({"Score.Mix", {{"value", value}}});
        host->step();
    }
    host->applyEdit({"Score.Mix", {{"value", std::string("after the last step")}}});
    end();
    expectExactReplay();
}

TEST_F(Inputs, AnEditThatTheGameQueuesItselfAppliesOnce) {
    entry = [](Registry& registry) {
        addEdit<Score>(registry, "Score.Add", [](const Edit&, Score& score) { ++score.points; });
    };
    rule = [](Context& context, Score&, World&) { context.queueEdit({"Score.Add"}); };
    record(5);
    expectExactReplay();
    EXPECT_THAT(lastState, HasSubstr(R"("points":4)"));
}

class Reloads : public RecordedGame {
protected:
    void reload() {
        host->service<Assets>().refreshAtNextStep();
        host->run(5);
    }
};

TEST_F(Reloads, AFileThatWasEditedDuringTheRunIsReplayedThroughEachOfItsVersions) {
    begin();
    host->run(5);
    for (const char* speed : {"120", "6", "120"}) {
        setSpeed(speed);
        reload();
    }
    end();
    setSpeed("999");
    expectExactReplay();
    folder.write("assets/moved/Cart.flat", folder.read("assets/Cart.flat"));
    removeFile(folder.path("assets/Cart.flat"));
    expectExactReplay();
}

TEST_F(Reloads, OneOfAFileTooLargeToKeepIsSaidToBeBeyondAReplay) {
    begin();
    host->run(5);
    setSpeed("120", "<!--" + std::string(300'000, '.') + "-->");
    reload();
    end();
    setSpeed("60");
    EXPECT_EQ(replayed().steps, 5U);
    EXPECT_THAT(said, HasSubstr("warning: at step 5 urn:flat-model:Cart was reloaded, which cannot be reproduced"));
    EXPECT_THAT(said, HasSubstr("error: the run differs from the recording at step 5, in the state of World"));
}

TEST_F(Reloads, AMoveIsSaidToBeBeyondAReplayWhichMayStillMatch) {
    begin();
    host->run(5);
    folder.write("assets/moved/Cart.flat", folder.read("assets/Cart.flat"));
    removeFile(folder.path("assets/Cart.flat"));
    reload();
    end();
    EXPECT_TRUE(replayed().isMatch);
    EXPECT_THAT(said, HasSubstr("warning: at step 5 assets came, went or moved, which cannot be reproduced"));
}

struct Code {
    static constexpr std::string_view kAssetKind = "code";
    static std::optional<Code> load(const Source& source, Diagnostics& /*diagnostics*/) {
        return Code{std::string(source.bytes)};
    }
    void describe(StateVisitor& /*visitor*/) const {}
    std::string text;
};

TEST_F(Reloads, AScriptNeverTravelsInARecording) {
    entry = [](Registry& registry) { registry.add(AssetType::of("script", Code::load)); };
    rule = [](Context& context, Score& score, World&) {
        auto& assets = static_cast<Assets&>(*context.services({"Assets"}, "the test").front());
        const auto code = assets.load<Code>("urn:Trick");
        score.points = code ? code->text.size() : 0;
    };
    folder.write("asset-web-config/MimeTagger.ini", "pyw = script/python-behavior");
    for (const std::string path : {"assets/Trick.py", "assets/Trick.pyw"}) {
        SCOPED_TRACE(path);
        folder.write(path, "1");
        begin();
        host->run(5);
        folder.write(path, "22");
        reload();
        end();
        folder.write(path, "333");
        EXPECT_FALSE(replayed().isMatch);
        EXPECT_THAT(replayedState, HasSubstr(R"("points":3)"));
        EXPECT_THAT(said, HasSubstr("Trick was reloaded, which cannot be reproduced"));
        removeFile(folder.path(path));
    }
}

class PluginReloads : public RecordedGame {
protected:
    void install(const std::string& build) const {
        folder.write("plugins/ticker.so", readFile(WEFT_TICKERS + build + ".so"));
    }
    void recordAReloadOf(const std::string& build) {
        install("first");
        configure("Plugins = ticker\n");
        begin();
        host->run(4);
        install(build);
        host->unloadPlugin("ticker");
        game->loadPlugin("ticker");
        host->start();
        host->run(4);
        end();
    }
    ScopedVariable noAutomaticPlugins{"WEFT_PLUGINS_PATH", std::nullopt};
};

TEST_F(PluginReloads, OneOfTheSameBuildHappensAgainInItsStep) {
    recordAReloadOf("first");
    expectExactReplay();
}

TEST_F(PluginReloads, OneOfAnotherBuildIsSaidToBeBeyondAReplay) {
    recordAReloadOf("second");
    EXPECT_FALSE(replayed().isMatch);
    EXPECT_THAT(said,
                HasSubstr("at step 4 the plugin ticker was replaced by another build, which cannot be reproduced"));
    EXPECT_THAT(said, HasSubstr("differs from the recording at step 0, in the state of Ticker"));
    EXPECT_THAT(said, HasSubstr("note: the plugin ticker is another build"));
}

} // namespace weft::testing
