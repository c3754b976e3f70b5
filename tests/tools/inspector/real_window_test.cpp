// The inspector in a real window, worked with real clicks and keys.
#include "user.hpp"
#include "windowed_game.hpp"
#include "yard.hpp"

#include <weft/core/files.hpp>
#include <weft/host/loop_control.hpp>
#include <weft/replay/replay.hpp>
#include <weft/standard/headless_game.hpp>

#include <fmt/core.h>

#include <cstdlib>

namespace weft::testing {
namespace {

constexpr Texel kPanelGround{27, 30, 38}, kAmber{255, 194, 71}, kRed{255, 112, 108}, kSky{96, 220, 255};
constexpr Texel kLetters{230, 235, 243};

class InspectedGame : public ::testing::Test, public User {
protected:
    InspectedGame() {
        setenv("DISPLAY", display.run({"printenv", "DISPLAY"}).c_str(), 1); // NOLINT(concurrency-mt-unsafe)
        writeYard(folder);
        // Each press and release takes a frame, and its result one more.
        afterAction = [this] { window->frames(7); };
    }

    void start(std::vector<std::string> settings = {"Inspector.Open=True"},
               std::string hostFolder = WEFT_BINARY_FOLDER "/bin") {
        window.emplace(
            GameOptions{.folder = folder.path(),
                        .settings = std::move(settings),
                        .hostFolder = std::move(hostFolder),
                        .sink = {}},
            [this](Registry& registry) { addGlow(registry, glowStarts); }, recording);
        findWindow();
        window->frames(3);
        listener = context().bus().observe([this](const AnyMessage& message) {
            if (const auto* down = message.as<KeyDown>()) {
                heard += '+' + std::string(down->key.name()) + ' ';
            } else if (const auto* up = message.as<KeyUp>()) {
                heard += '-' + std::string(up->key.name()) + ' ';
            } else if (const auto* typed = message.as<TextTyped>()) {
                heard += '\'' + typed->text + ' ';
            }
        });
    }

    Context& context() { return window->host.context(); }
    World& world() { return window->host.service<World>(); }
    AgentGroup& flock() { return window->host.service<Crowd>().group(world().find("Flock")); }
    Value get(const std::string& entity, const std::string& property) {
        return world().get(world().find(entity), property);
    }
    bool comes(const std::function<bool()>& condition) {
        return eventually([&] { return window->frames(1), condition(); });
    }
    /// What the game's raw handlers have got since the last call, once two more steps have run.
    std::string takeHeard() {
        EXPECT_TRUE(comes([this, from = context().step()] { return context().step() > from + 1; }));
        return std::exchange(heard, {});
    }
    bool showsPanel() { return count(kPanelGround, {840, 0}, {848, 720}) > 5000; }
    int inPanel(Texel color, int top = 120) { return count(color, {400, top}, {848, 720}); }

    TemporaryFolder folder;
    std::string recording;
    int glowStarts = 0;
    std::optional<WindowedGame> window;
    std::string heard;
    Subscription listener;
};

TEST_F(InspectedGame, F1OpensAndClosesItAndTheGameNeverGetsThatKey) {
    start({});
    EXPECT_FALSE(showsPanel());
    key("F1");
    EXPECT_TRUE(comes([this] { return showsPanel(); }));
    key("F1");
    EXPECT_TRUE(comes([this] { return !showsPanel(); }));
    key("F5");
    EXPECT_EQ(takeHeard(), "+KEY_F5 -KEY_F5 ");
}

TEST_F(InspectedGame, WithoutThePluginTheGameRunsAndGetsF1) {
    const TemporaryFolder exported;
    exported.write("weft_window.so", readFile(WEFT_BINARY_FOLDER "/bin/weft_window.so"));
    start({"Inspector.Open=True"}, exported.path());
    key("F1");
    EXPECT_EQ(takeHeard(), "+KEY_F1 -KEY_F1 ");
    EXPECT_FALSE(showsPanel());
    EXPECT_EQ(window->game.diagnostics().text(), "");
}

TEST_F(InspectedGame, WhileItHasTheKeyboardOrTheMouseTheGameDoesNot) {
    start();
    act("keydown|Up");
    click(spot::kGrass);
    EXPECT_EQ(takeHeard(), "+KEY_UP ");
    click(spot::kSearch);
    EXPECT_EQ(takeHeard(), "-KEY_UP ");
    act("type|wow");
    key("Return");
    act("keyup|Up");
    click(spot::kPick);
    EXPECT_EQ(takeHeard(), "");
    key("w");
    click(spot::kRex);
    EXPECT_EQ(takeHeard(), "+KEY_W 'w -KEY_W +MOUSE_BUTTON_LEFT -MOUSE_BUTTON_LEFT ");
    EXPECT_EQ(window->host.service<Input>().pointer(), Vec2(100, 500));
}

TEST_F(InspectedGame, TypingSetsAPropertyOnlyWhenItEndsAndEvenWhilePaused) {
    start();
    click(spot::kPause);
    const std::uint64_t step = context().step();
    setProperty("rex", "mood", "100%s ##glad", "End");
    EXPECT_EQ(get("Rex", "Mood"), Value("calm"));
    key("Return");
    EXPECT_EQ(get("Rex", "Mood"), Value("100%s ##glad"));
    fill(spot::kFilter, "speed -clip");
    fill(spot::kFirstProperty, "12.5");
    fill(spot::kFirstProperty, "99", "Escape");
    fill(spot::kFirstProperty, "1e99");
    EXPECT_EQ(get("Rex", "Speed"), Value(12.5F));
    EXPECT_EQ(context().step(), step);
}

TEST_F(InspectedGame, AClickPicksTheTopmostThingAndAnotherWhatLiesBelow) {
    start();
    click(spot::kTom);
    click(spot::kTom);
    click(spot::kDestroy);
    EXPECT_FALSE(world().find("Rug"));
    click(spot::kRex);
    click(spot::kDestroy);
    EXPECT_FALSE(world().find("Rex"));
    EXPECT_TRUE(world().find("Tom"));
}

TEST_F(InspectedGame, AClickPicksWhatANegativeScaleHasTurnedRound) {
    start();
    // From its corner at Rex's place it now reaches down and to the left.
    world().set(world().find("Rex"), "Origin", Vec2(0));
    world().set(world().find("Rex"), "Scale", -1);
    click(spot::kRex + glm::ivec2(-45, 45));
    click(spot::kDestroy);
    EXPECT_FALSE(world().find("Rex"));
}

TEST_F(InspectedGame, AReferenceIsChosenFromAListAndARefusalIsShown) {
    start();
    const auto chooseParent = [this](const std::string& name) {
        click(spot::kFirstProperty);
        fill(spot::kListSearch, name);
    };
    fill(spot::kSearch, "rex");
    fill(spot::kFilter, "parent");
    chooseParent("tom");
    EXPECT_EQ(get("Rex", "Parent"), Value(world().find("Tom")));
    EXPECT_EQ(count(kAmber, {0, 660}, {400, 720}), 0);
    chooseParent("rex");
    EXPECT_EQ(get("Rex", "Parent"), Value(world().find("Tom")));
    EXPECT_TRUE(comes([this] { return count(kAmber, {0, 660}, {400, 720}) > 30; }));
}

TEST_F(InspectedGame, AnOverlayOfMoreVerticesThanOneIndexReachesIsWhole) {
    std::string boxes;
    for (int box = 0; box < 2500; ++box) {
        boxes += fmt::format("<entity modelName='Collider'><property name='Position' value='{}, {}, 0'/>"
                             "<property name='ColliderSize' value='2, 2'/></entity>",
                             box % 100 * 4 - 198, box / 100 * 4 - 290);
    }
    folder.write("yard.xblock", "<game><entitySet>" + boxes +
                                    "<entity modelName='Collider'>"
                                    "<property name='ColliderSize' value='40, 40'/></entity></entitySet></game>");
    start();
    click(spot::kColliders);
    EXPECT_TRUE(comes([this] { return count(kSky, spot::kGrass - 23, spot::kGrass + 23) > 120; }));
}

TEST_F(InspectedGame, ItSavesTheWorldAndReplacesAFileOnlyWhenTold) {
    folder.write("saved.xblock", "precious");
    start({"Inspector.Open=True", "AssetWeb.Watch=False"});
    setProperty("tom", "mood", "sleepy");
    fill(spot::kSave, "saved.xblock");
    EXPECT_EQ(folder.read("saved.xblock"), "precious");
    click(spot::kReplace);
    const HeadlessGame saved(GameOptions{.folder = folder.path(), .settings = {"Game.InitialWorld=urn:saved"}});
    EXPECT_EQ(saved.get<std::string>("Tom", "Mood"), "sleepy");
}

TEST_F(InspectedGame, SavingTheWorldReplacesNoFileButAWorlds) {
    folder.write("notes.txt", "precious");
    start({"Inspector.Open=True", "AssetWeb.Watch=False"});
    fill(spot::kSave, "notes.txt");
    EXPECT_EQ(inPanel(kRed), 0);
    click(spot::kReplace);
    EXPECT_TRUE(comes([this] { return inPanel(kRed) > 30; }));
    EXPECT_EQ(folder.read("notes.txt"), "precious");
}

TEST_F(InspectedGame, PauseStepAndSlowMotionWorkByButtonAndByKey) {
    start();
    key("F5");
    const std::uint64_t step = context().step();
    click(spot::kStep);
    EXPECT_GE(context().step(), step + 1);
    const std::uint64_t next = context().step();
    act("keydown|w");
    key("F6");
    EXPECT_EQ(context().step(), next + 1);
    EXPECT_TRUE(window->host.service<Input>().justPressed("WALK"));
    act("keyup|w");
    click(spot::kPause);
    EXPECT_TRUE(comes([&] { return context().step() > next + 5; }));
    click(spot::kSlowest);
    EXPECT_EQ(context().loop().speed(), LoopControl::kMinSpeed);
}

TEST_F(InspectedGame, SlidersSetADesireAndAModulesAttribute) {
    start();
    click(spot::kCrowd);
    click(spot::kFirstSlider);
    // The slider runs from 0 to 8, and is clicked at about three quarters.
    EXPECT_NEAR(flock().steering().desires.at(0).weight, 5.8, 0.5);
    flock().setSteering({.modules = {{.type = "Glow"}}});
    window->frames(2);
    click(spot::kFirstSlider);
    EXPECT_NEAR(std::get<float>(flock().attributes().at(0).value), 14.5, 1.2);
}

TEST_F(InspectedGame, ASliderTakesAWholeNumberNearTheEndOfItsType) {
    start();
    click(spot::kCrowd);
    flock().setSteering({.modules = {{.type = "Debt"}}});
    window->frames(2);
    click(spot::kFirstSlider);
    // The slider runs from -1e9 to 1e9.
    EXPECT_NEAR(std::get<std::int32_t>(flock().attributes().at(0).value), 4.5e8, 1.5e8);
}

TEST_F(InspectedGame, EachOverlayMarksItsThings) {
    start();
    const auto expectMarks = [this](glm::ivec2 button, Texel color, glm::ivec2 min, glm::ivec2 max, int least) {
        EXPECT_EQ(count(color, min, max), 0);
        click(button);
        EXPECT_TRUE(comes([&] { return count(color, min, max) >= least; })) << count(color, min, max);
        click(button);
    };
    expectMarks(spot::kColliders, kSky, spot::kRex - 33, spot::kRex + 33, 200);
    // Pink at 150 parts in 255, over green.
    expectMarks(spot::kMasks, {150, 143, 118}, spot::kTom - 30, spot::kTom + 30, 3400);
    expectMarks(spot::kSensors, {138, 230, 149}, {60, 470}, {340, 650}, 30);
    expectMarks(spot::kForces, {255, 96, 72}, {60, 470}, {340, 650}, 30);
}

TEST_F(InspectedGame, TheTreeOfThePickedEntityIsColouredByStatus) {
    folder.write("mind.btree", R"(<root BTCPP_format="4"><BehaviorTree ID="Main"><ReactiveFallback><AlwaysFailure/>
        <Sleep msec="9000000"/></ReactiveFallback></BehaviorTree></root>)");
    start();
    click(spot::kTree);
    EXPECT_EQ(inPanel(kRed) + inPanel(kAmber), 0);
    click(spot::kRex);
    const auto isRow = [this](int row, Texel color) {
        return count(color, {415, 125 + 21 * row}, {450, 146 + 21 * row}) > 30;
    };
    EXPECT_TRUE(comes([&] { return isRow(0, kAmber) && isRow(1, kRed) && isRow(2, kAmber); }));
}

TEST_F(InspectedGame, AnAssetIsFoundByItsUrnAndLeadsToTheEntityThatUsesIt) {
    start();
    click(spot::kAssets);
    EXPECT_EQ(inPanel({0, 255, 0}), 0);
    fill(spot::kSearch, "urn:image:green");
    EXPECT_TRUE(comes([this] { return inPanel({0, 255, 0}) == 8 * 8; }));
    // Under the preview: the line of the world's file, and then Tom.
    click({420, 382});
    click(spot::kDestroy);
    EXPECT_FALSE(world().find("Tom"));
}

TEST_F(InspectedGame, AnAssetsUsesAreFoundInPropertiesOfAnEntitysOwn) {
    folder.write("yard.xblock", R"(<game><entitySet>
        <entity modelName="Extensible" name="Sign"><property name="Art" type="AssetID" value="urn:mind"/></entity>
        <entity modelName="Extensible" name="Post"><property name="Art" type="SInt32" value="3"/></entity>
        <entity modelName="Extensible" name="Flag"><property name="Cloth" type="AssetID" value="urn:image:green"/>
        </entity></entitySet></game>)");
    start();
    click(spot::kAssets);
    fill(spot::kSearch, "urn:image:green");
    ASSERT_TRUE(comes([this] { return inPanel({0, 255, 0}) == 8 * 8; }));
    click({420, 382});
    click(spot::kDestroy);
    EXPECT_FALSE(world().find("Flag"));
}

TEST_F(InspectedGame, AFaultShowsUntilItsFileIsMendedAndIsNotTheRuns) {
    folder.write("spare.steering", "<Steering><Desire Type='Wonder'/></Steering>");
    start();
    click(spot::kFaults);
    EXPECT_TRUE(comes([this] { return inPanel(kRed) > 30; }));
    folder.write("spare.steering", "<Steering><Desire Type='Wander'/></Steering>");
    click({786, 107});
    EXPECT_TRUE(comes([this] { return inPanel(kRed) == 0; }));
    EXPECT_EQ(window->game.diagnostics().text(), "");
}

TEST_F(InspectedGame, AHeldActionLightsUpAndTheBusLogsItUnlessItIsFilteredOut) {
    start();
    click(spot::kInput);
    EXPECT_EQ(inPanel(kAmber, 190), 0);
    act("keydown|w");
    EXPECT_TRUE(comes([this] { return inPanel(kAmber, 190) > 30; }));
    act("keyup|w");
    takeHeard();
    click(spot::kBus);
    const auto hasRow = [this](int row) { return count(kLetters, {410, 132 + 21 * row}, {838, 153 + 21 * row}) > 0; };
    fill(spot::kSearch, "walk");
    EXPECT_TRUE(comes([&] { return hasRow(0) && hasRow(1) && !hasRow(2); }));
    fill(spot::kSearch, "walk -deactivate");
    EXPECT_TRUE(comes([&] { return hasRow(0) && !hasRow(1); }));
}

TEST_F(InspectedGame, LookingAtEverythingLeavesTheHashOfAHeadlessRun) {
    start();
    for (const glm::ivec2 at : {spot::kColliders, spot::kMasks, spot::kSensors, spot::kForces, spot::kRex, spot::kTree,
                                spot::kAssets, glm::ivec2(500, 142), spot::kFaults, spot::kInput, spot::kBus,
                                spot::kCrowd, glm::ivec2(200, 560), spot::kTime, spot::kStep, spot::kPause}) {
        click(at);
    }
    // The plot has bars, in the first service's colour or another.
    EXPECT_LT(count({19, 21, 27}, {780, 200}, {838, 292}), 58 * 92 - 200);
    HeadlessGame plain(folder.path());
    plain.step(context().step());
    EXPECT_GT(context().step(), 10);
    EXPECT_EQ(window->host.stateHash(), plain.host().stateHash());
    EXPECT_EQ(window->game.diagnostics().text(), "");
}

TEST_F(InspectedGame, ARunWithEditsReplaysWithNoWindowAndNoInspector) {
    const TemporaryFolder elsewhere;
    recording = elsewhere.path("run.replay");
    folder.write("flock.steering",
                 R"(<Steering><Desire Type="Wander" MaxForce="50"/><Module Type="Glow"/></Steering>)");
    start();
    setProperty("rex", "speed -clip", "3");
    key("F5");
    click(spot::kTom);
    click(spot::kDestroy);
    click(spot::kCrowd);
    // The desire's weight, the box that lifts its MaxForce, and the module's attribute.
    for (const glm::ivec2 at : {spot::kFirstSlider, glm::ivec2(580, 229), glm::ivec2(760, 387)}) {
        click(at);
    }
    key("F5");
    takeHeard();
    EXPECT_EQ(get("Rex", "Speed"), Value(3.F));
    EXPECT_FALSE(world().find("Tom"));
    EXPECT_GT(flock().steering().desires.at(0).weight, 2);
    EXPECT_EQ(flock().steering().desires.at(0).maxForce, kUnlimited);
    EXPECT_NE(flock().attributes().at(0).value, Value(5.F));
    const std::uint64_t hash = window->host.stateHash();
    window.reset();

    std::uint64_t replayedHash = 0;
    const auto addPlugins = [this](Game& game) {
        addStandardPlugins(game);
        game.addPlugin("test", [this](Registry& registry) { addGlow(registry, glowStarts); });
    };
    EXPECT_TRUE(replay(Recording(recording), {.game = {.folder = folder.path()},
                                              .addPlugins = addPlugins,
                                              .atStop = [&](const Host& host) { replayedHash = host.stateHash(); }})
                    .isMatch);
    EXPECT_EQ(replayedHash, hash);
}

} // namespace
} // namespace weft::testing
