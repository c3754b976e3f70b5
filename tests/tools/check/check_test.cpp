#include <weft/assets/assets.hpp>
#include <weft/check/check.hpp>
#include <weft/host/preparation.hpp>
#include <weft/standard/standard.hpp>
#include <weft/testing/bitmaps.hpp>
#include <weft/testing/test_game.hpp>
#include <weft/world/checks.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct Checking : ::testing::Test, TestGame {
    Checking() {
        folder.write("Config.ini", "[Game]\nInitialWorld = urn:Town\n");
        folder.write("hero.png", bitmapOf({"ww"}).png());
        model("Hero", "<mixin name='Sprite'/><property name='Image' value='urn:image:hero'/>");
        level("Town", "<entity modelName='Hero' name='Jack'/>");
    }

    CheckResult check() {
        game.emplace(GameOptions{.folder = folder.path(), .sink = {}});
        addStandardPlugins(*game);
        for (const Entry& plugin : plugins) {
            game->addPlugin("mine", plugin);
        }
        AssetLibrary assets = openAssets(game->folder(), game->config(), game->registry(), game->diagnostics());
        return checkGame(*game, assets);
    }
    [[nodiscard]] std::size_t errors() {
        return static_cast<std::size_t>(
            std::ranges::count(game->diagnostics().all(), Severity::Error, &Diagnostic::severity));
    }
};

TEST_F(Checking, PreparationsReuseTheScanThatIsChecked) {
    const auto assetsSeen = [this] {
        const WebSettings settings = webSettings(game->folder(), game->config(), game->registry());
        return scanBeforeStart(game->registry(), settings).assets().size();
    };
    std::size_t seenInCheck = 0;
    plugins.emplace_back([&](Registry& registry) {
        registry.add(Preparation{"late", [&](Game& /*prepared*/) {
                                     folder.write("late.png", bitmapOf({"w"}).png());
                                     seenInCheck = assetsSeen();
                                 }});
    });
    check();
    EXPECT_EQ(assetsSeen(), seenInCheck + 1);
}

TEST_F(Checking, OnePassFindsEveryKindOfFaultEvenInFilesThatDoNotLoad) {
    folder.write("Config.ini", "[Game]\nInitialWorld = urn:Twon\nStepRate = fast\n");
    folder.write("a/twin.png", bitmapOf({"w"}).png());
    folder.write("b/twin.png", bitmapOf({"r"}).png());
    folder.write("broken.png", "no image");
    folder.write("keys.actionmap", "<Map><Event EventName='E'>\n<Action Semantic='KEY_ESCPAE'/></Event></Map>");
    folder.write("hero.sheet", "<Sheet Image='urn:image:hero' Columns='2'>\n<Clip Name='run' Frames='0-2'/></Sheet>");
    model("Loop", "<mixin name='Loop'/>");
    model("Foe",
          "<mixin name='Collider'/>\n<property name='Rage' type='UInt16' value='-1'/>\n<behavior name='Growl'/>");
    const std::string id = " id='0f3a9c51d2e84b7a8c6d1e2f3a4b5c6d'";
    level("Town", "<entity modelName='Hero'" + id + "/>\n<entity modelName='Hreo'" + id + R"(/>
        <entity modelName="Hero"><property name="Image" value="urn:image:heor"/></entity>
        <entity modelName="Hero"><property name="Image" value="urn:image:twin"/></entity>
        <entity modelName="Hero"><property name="Layr" value="1"/></entity>
        <entity modelName="Hero"><property name="Layer" value="top"/></entity>
        <entity modelName="Hero"><property name="Parent" value="Nobody"/></entity>
        <entity modelName="Hero"><property name="Parent" value="00000000-0000-0000-0000-000000000001"/></entity>
        <entity modelName="Hero"><property name="Anchor" value="topp"/></entity>
        <entity modelName="Hero"><property name="Clip" value="run"/></entity>
        <entity modelName="Text"><property name="Font" value="urn:hero:png"/></entity>
        <entity modelName="Camera"><property name="Zoom" value="0"/></entity>
        <entity modelName="Foe"/>)");
    check();
    const std::vector<std::string> expected{
        "Config.ini:2: error: no asset matches urn:Twon; did you mean urn:Town",
        "Config.ini:3: error: Game.StepRate must be",
        "broken.png: error: this is no PNG",
        "keys.actionmap:2: error: there is no control KEY_ESCPAE; did you mean KEY_ESCAPE",
        "hero.sheet:2: error: run uses frame 2",
        "Loop.flat:2: error: the mixins form a loop",
        "Foe.flat:3: error: Rage must be",
        "Foe.flat:4: error: no plugin or script has a behavior Growl",
        "Town.xblock:3: error: the entity at line 2 has this id already",
        "Town.xblock:3: error: there is no model Hreo; did you mean Hero?",
        "Town.xblock:4: error: no asset matches urn:image:heor; did you mean urn:image:hero?",
        "Town.xblock:5: error: urn:image:twin matches 2 assets",
        "Town.xblock:6: error: the model Hero has no property Layr; did you mean Layer?",
        "Town.xblock:7: error: Layer must be a whole number",
        "Town.xblock:8: error: Parent refers to Nobody",
        "Town.xblock:9: error: Parent refers to 0000",
        "Town.xblock:10: error: Anchor cannot be",
        "Town.xblock:11: error: urn:image:hero has no clip run",
        "Town.xblock:12: error: urn:hero:png matches hero.png, but",
        "Town.xblock:13: error: Zoom must be above 0",
        "Town.xblock:14: error: the collider of Foe has no size"};
    for (const std::string& message : expected) {
        EXPECT_THAT(faults(), HasSubstr(message));
    }
    EXPECT_EQ(errors(), expected.size()) << faults();
}

TEST_F(Checking, SoundDataThatLooksOddIsNoFault) {
    model("Wall", "<mixin name='Collider'/>");
    model("Runner", "<mixin name='Sprite'/><property name='Clip' value='run'/>");
    level("Hud", "<entity modelName='Text'><property name='Text' value='urn:not:an:asset'/><property name='Parent' "
                 "value='Jack'/></entity>");
    folder.write("scores.json", "[1, 2]");
    check();
    EXPECT_EQ(errors(), 0) << faults();
}

TEST_F(Checking, TheFirstWorldCannotLeanOnAnother) {
    level("Town", "<entity modelName='Hero'><property name='Parent' value='Bat'/></entity>");
    level("Cave", "<entity modelName='Hero' name='Bat'/>");
    check();
    EXPECT_THAT(faults(), HasSubstr("Town.xblock:2: error: Parent refers to Bat"));
}

TEST_F(Checking, AnExportsOwnFileNameTellsImagesOfOneNameApart) {
    for (const auto& [name, row] : {std::pair<std::string, std::string>("knight", "w"), {"orc", "ww"}}) {
        folder.write(name + "/sheet.png", bitmapOf({row}).png());
        folder.write(name + '/' + name + ".json",
                     R"({"meta": {"image": "sheet.png"}, "frames": [{"frame": {"x": 0, "y": 0, "h": 1, "w": )" +
                         std::to_string(row.size()) + "}}]}");
    }
    EXPECT_THAT(check().unused, ElementsAre("knight/knight.json", "orc/orc.json"));
    EXPECT_EQ(errors(), 0) << faults();
}

TEST_F(Checking, UnusedAssetsAreThoseThatNoFileSettingOrCodeNames) {
    model("Base", "");
    model("Spare", "<mixin name='Base'/>");
    model("Shot", "");
    folder.write("art/spare.png", bitmapOf({"w"}).png());
    folder.write("art/logo.png", bitmapOf({"r"}).png());
    plugins = {[](Registry& registry) {
        addReference(registry, "urn:image:logo");
        addReference(registry, "Shot");
        addReference(registry, "urn:image:lgoo");
    }};
    EXPECT_THAT(check().unused, ElementsAre("Spare.flat", "art/spare.png"));
    EXPECT_THAT(faults(), HasSubstr("plugin mine: error: no asset matches urn:image:lgoo"));
}

TEST_F(Checking, APluginsCheckRunsAndOneThatThrowsHidesNothing) {
    level("Town",
          "<entity modelName='Hero' name='Jack'/>\n<entity modelName='Hero' name='Jill'/><entity modelName='Camera'/>");
    plugins = {[](Registry& registry) {
        registry.add(
            EntityCheck{"Hero", [](const EntityPlan& plan, Checker& /*checker*/) { throw Error("not " + plan.name); }});
    }};
    check();
    EXPECT_THAT(faults(), HasSubstr("Town.xblock:3: error: not Jill"));
    EXPECT_EQ(errors(), 3) << faults();
}

TEST(Fixing, FindsAReferenceInAnElementsTextAndInADeclaredEncoding) {
    const auto textWith = [](const std::string& first, const std::string& second) {
        return "<?xml version='1.0' encoding='windows-1250'?><a v='" + first + "'>\n" + second + "\nurn:old</a>";
    };
    const TemporaryFolder folder;
    folder.write("a.xml", textWith("urn:\xA3&#243;d\x9F", "urn:old"));
    fixReferences(
        {{{"urn:Łódź", {folder.path("a.xml"), 1}}, "urn:é"}, {{"urn:old", {folder.path("a.xml"), 2}}, "urn:b"}});
    EXPECT_EQ(folder.read("a.xml"), textWith("urn:&#233;", "urn:b"));
}

TEST(Fixing, ChangesOnlyTheReferenceInAnyEncoding) {
    const auto textWith = [](const std::string& urn) {
        return "<a v='urn:old'/>\r\n<!-- 'urn:old' --><a v='urn:older'/><a v=\" " + urn + " \"/>\r\n<a v='urn:old'/>";
    };
    for (const auto& [mark, before, after] :
         std::vector<std::tuple<std::string, std::size_t, std::size_t>>{{"", 0, 0},
                                                                        {"\xEF\xBB\xBF", 0, 0},
                                                                        {"\xFF\xFE", 0, 1},
                                                                        {"\xFE\xFF", 1, 0},
                                                                        {std::string("\xFF\xFE\0\0", 4), 0, 3}}) {
        const auto encoded = [&](const std::string& text) {
            std::string bytes = mark;
            for (const char letter : text) {
                bytes += std::string(before, '\0') + letter + std::string(after, '\0');
            }
            return bytes;
        };
        const TemporaryFolder folder;
        folder.write("a.xml", encoded(textWith("urn:old")));
        EXPECT_EQ(fixReferences({{{"urn:old", {folder.path("a.xml"), 2}}, "urn:R&D"},
                                 {{"urn:gone", {folder.path("a.xml"), 1}}, "urn:x"}})
                      .size(),
                  1);
        EXPECT_EQ(folder.read("a.xml"), encoded(textWith("urn:R%26D")));
    }
}

} // namespace weft::testing
