// Weft wrote the files in version_1, and every later Weft must read them. They are never renewed: a new version of a
// format gets a folder of its own.
#include <weft/assets/asset_web.hpp>
#include <weft/core/files.hpp>
#include <weft/input/input.hpp>
#include <weft/replay/replay.hpp>
#include <weft/standard/headless_game.hpp>
#include <weft/standard/standard.hpp>

#include <gmock/gmock.h>

namespace weft::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string kFolder = WEFT_SOURCE_FOLDER "/tests/formats/version_1";

HeadlessGame gameWithThePlayersFiles() {
    return HeadlessGame(GameOptions{.folder = kFolder, .playerFolder = kFolder + "/player", .sink = {}});
}

std::vector<std::string> controlsOf(const ActionMap& map, std::string_view event) {
    std::vector<std::string> controls;
    for (const Binding& binding : map.at(event).bindings) {
        controls.push_back(binding.text());
    }
    return controls;
}

TEST(Version1, TheIdRecordGivesIdsAndOldNamesInAFolderAndInAPack) {
    for (const char* root : {"/assets", "/assets.zip"}) {
        Diagnostics diagnostics;
        const AssetWeb web({{kFolder + root}}, kFolder, diagnostics);
        web.reportFaults(diagnostics);
        EXPECT_EQ(diagnostics.text(), "") << root;
        const AssetInfo* field = web.find("urn:llid:7d07a869-bbbc-1743-758d-f50bd30d7d1d");
        ASSERT_NE(field, nullptr) << root;
        EXPECT_EQ(field->path, "worlds 100%/Field.xblock");
        EXPECT_THAT(field->read(), HasSubstr(R"(name="Ada")"));
        EXPECT_EQ(web.replacementFor("urn:emergent-world:Meadow"), "urn:emergent-world:Field");
    }
}

TEST(Version1, ASavedWorldGivesItsEntitiesValuesReferencesAndSets) {
    const HeadlessGame game = gameWithThePlayersFiles();
    World& world = game.world();
    world.restore("saves/1.xblock");
    EXPECT_EQ(game.faults(), "");
    EXPECT_EQ(game.get<Vec3>("Ada", "Position"), Vec3(1.5F, -2, 0.1F));
    EXPECT_EQ(game.get<std::int32_t>("Ada", "Lives"), -1);
    EXPECT_EQ(game.get<std::string>("Ada", "Motto"), "<\"Grüß\" &\ngo>");
    EXPECT_EQ(game.get<ColorA>("Ada", "Cloak"), (ColorA{0.25F, 0.5F, 1, 0.75F}));
    EXPECT_EQ(game.get<AssetId>("Ada", "Home").urn, "urn:emergent-world:Field");
    EXPECT_EQ(game.get<Assoc<std::uint32_t>>("Ada", "Purse"), (Assoc<std::uint32_t>{{"gold", 7}, {"tin", 0}}));
    EXPECT_EQ(game.get<Entity>("Ada", "Friend"), game.entity("Bo"));
    EXPECT_EQ(game.get<Entity>("Bo", "Parent"), game.entity("Ada"));
    EXPECT_EQ(game.get<std::int32_t>("Bo", "Lives"), 3);
    EXPECT_THAT(world.members("Party"), ElementsAre(game.entity("Bo")));
}

TEST(Version1, SavedBindingsReplaceAddAndRemoveControls) {
    const HeadlessGame game = gameWithThePlayersFiles();
    const ActionMap& map = game.service<Input>().rebinding("urn:Controls").map();
    EXPECT_EQ(game.faults(), "");
    EXPECT_THAT(controlsOf(map, "JUMP"), ElementsAre("CTRL+KEY_J", "GP_AXIS_LEFT_Y+"));
    EXPECT_THAT(controlsOf(map, "FIRE"), ElementsAre("KEY_G"));
}

TEST(Version1, ThePlayersSettingsLieOverTheGames) {
    HeadlessGame game = gameWithThePlayersFiles();
    const Config& config = game.host().context().config();
    EXPECT_EQ(game.faults(), "");
    EXPECT_EQ(config.get<float>("Volume.Music"), 0.25F);
    EXPECT_EQ(config.get("Window.Title"), " $(5) ; \"off\"");
}

// Its hashes are not verified: those of another release of Weft may differ.
TEST(Version1, ARecordingGivesItsStepsAndEveryKindOfDeviceEvent) {
    const Recording recording(kFolder + "/run.weftrec");
    EXPECT_EQ(recording.steps(), 12U);
    Diagnostics diagnostics;
    std::string script;
    recording.writeInputScript([&script](std::string_view text) { script += text; }, diagnostics);
    EXPECT_THAT(script, HasSubstr("Game.Seed=7"));
    EXPECT_EQ(script.substr(script.find('\n') + 1), readFile(kFolder + "/run.input"));
}

TEST(Version1, ARecordingPlaysToItsEndAndSaysThatItsHashesCannotBeCompared) {
    Diagnostics said;
    std::string state;
    const ReplayResult result =
        replay(Recording(kFolder + "/run.weftrec"),
               {.game = {.folder = kFolder, .sink = [&said](const Diagnostic& each) { said.report(each); }},
                .addPlugins = addStandardPlugins,
                .atStop = [&state](const Host& host) { state = host.stateJson(); }});
    EXPECT_TRUE(result.isUnverified) << said.text();
    EXPECT_EQ(result.steps, 12U);
    EXPECT_THAT(said.text(), HasSubstr("Weft 0.1.0 made this recording, so its hashes cannot be compared"));
    EXPECT_THAT(state, HasSubstr(R"("pointer":[10.5,20)"));
}

} // namespace
} // namespace weft::testing
