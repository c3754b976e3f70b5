#include <weft/check/check.hpp>
#include <weft/graphics/picture_format.hpp>
#include <weft/standard/standard.hpp>
#include <weft/testing/bitmaps.hpp>
#include <weft/testing/test_game.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::IsEmpty;

struct CheckingEntities : ::testing::Test, TestGame {
    CheckingEntities() {
        folder.write("Config.ini", "");
        model("Body", "<mixin name='Collider'/><property name='ColliderSize' value='1, 1'/>");
    }

    static std::string entityWith(const std::string& model, const std::string& property, const std::string& value) {
        return "<entity modelName='" + model + "'><property name='" + property + "' value='" + value + "'/></entity>\n";
    }

    /// What so many checks of one game report of models and worlds.
    std::vector<std::string> faults(int rounds = 1) {
        game.emplace(GameOptions{.folder = folder.path(), .sink = {}});
        addStandardPlugins(*game);
        for (const Entry& plugin : plugins) {
            game->addPlugin("mine", plugin);
        }
        AssetLibrary assets = openAssets(game->folder(), game->config(), game->registry(), game->diagnostics());
        for (; rounds > 0; --rounds) {
            checkGame(*game, assets);
        }
        std::vector<std::string> lines;
        for (const Diagnostic& each : game->diagnostics().all()) {
            if (each.where.line > 0) {
                lines.push_back(each.text());
            }
        }
        return lines;
    }
};

TEST_F(CheckingEntities, AMisspeltGroupIsReportedOnceAtEachPlaceThatNamesIt) {
    model("Hero", "<mixin name='Body'/><property name='Group' value='Hero'/>");
    model("Gate", "<mixin name='Body'/>\n<property name='CollidesWith' value='HERO, shepe'/>");
    level("Farm",
          "<entity modelName='Gate'/><entity modelName='Gate'/>\n" + entityWith("AgentGroup", "CollidesWith", "heor"));
    level("Hill", entityWith("AgentGroup", "Group", " Sheep "));
    EXPECT_THAT(
        faults(),
        ElementsAre(
            EndsWith("Farm.xblock:3: warning: CollidesWith names heor, but nothing has that Group; did you mean Hero?"),
            EndsWith(
                "Gate.flat:3: warning: CollidesWith names shepe, but nothing has that Group; did you mean Sheep?")));
}

TEST_F(CheckingEntities, AGroupThatIsLikeNoOtherOrIsInAPluginsModelPasses) {
    plugins.emplace_back([](Registry& registry) {
        registry.add(
            BuiltInModel{"Bolt", "<model><mixin name='Collider'/><property name='Group' value='bolt'/></model>"});
    });
    level("Farm", entityWith("Body", "Group", "boat") + entityWith("Body", "CollidesWith", "bolt, ghosts"));
    EXPECT_THAT(faults(), IsEmpty());
}

TEST_F(CheckingEntities, ATileLayerHasAGroupAndMayMisspellOne) {
    folder.write("farm.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <layer id="1" name="Ground" width="1" height="1"><properties><property name="Group" value="stone"/>
        <property name="CollidesWith" value="stnoe"/></properties><data encoding="csv">0</data></layer></map>)");
    EXPECT_THAT(faults(),
                ElementsAre(EndsWith(
                    "farm.tmx:3: warning: CollidesWith names stnoe, but nothing has that Group; did you mean stone?")));
}

TEST_F(CheckingEntities, ACostMayMisspellAGroupOrAClassOfTiles) {
    folder.write("Config.ini", "[Navigation]\nCost = Swmap: 3\nCost = Gravle: 2\nCost = Raods: 0.5\n"
                               "Cost = SWAMP: 3\nCost = gravel: 2\nCost = Roads: 0.5\nCost = Quicksand: 9\n");
    level("Farm", entityWith("Body", "Group", "Swamp"));
    folder.write("land.png", bitmapOf({"w"}).png());
    const auto tileset = [](const std::string& attributes, const std::string& tileClass) {
        return "<tileset " + attributes + " name='Land' tilewidth='1' tileheight='1' tilecount='1' columns='1'>" +
               "<image source='land.png' width='1' height='1'/><tile id='0' type='" + tileClass + "'/></tileset>";
    };
    folder.write("land.tsx", tileset("", "Gravel"));
    folder.write("farm.tmx", "<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'>" +
                                 tileset("firstgid='1'", "Roads") + "</map>");
    const auto warning = [](int line, const std::string& name, const std::string& meant) {
        return EndsWith("Config.ini:" + std::to_string(line) + ": warning: Navigation.Cost names " + name +
                        ", but that is no Group and no class of tiles; did you mean " + meant + "?");
    };
    EXPECT_THAT(faults(), ElementsAre(warning(2, "Swmap", "Swamp"), warning(3, "Gravle", "Gravel"),
                                      warning(4, "Raods", "Roads")));
}

TEST_F(CheckingEntities, AGroupIsOneName) {
    level("Farm", entityWith("Body", "Group", "hero, ally"));
    EXPECT_THAT(faults(), ElementsAre(EndsWith("Group is one name other than all, with no comma, bar or semicolon")));
}

TEST_F(CheckingEntities, ATintOutOf255IsReportedOnce) {
    level("Farm", entityWith("Sprite", "Tint", "255, 0, 0, 1"));
    EXPECT_THAT(faults(), ElementsAre(EndsWith("divide them by 255")));
}

TEST_F(CheckingEntities, EachCheckLoadsAPictureOnceAndHoldsEveryUserAgainstIt) {
    int loads = 0;
    plugins.emplace_back([&loads](Registry& registry) {
        registry.add(
            PictureFormat{"png", [&loads](Picture& picture, AssetLibrary& /*assets*/, Diagnostics& /*faults*/) {
                              ++loads;
                              picture.frames.assign(2, placeholderFrame());
                              picture.clips["run"] = {{0, 1}, {1, 1}};
                          }});
    });
    folder.write("hero.png", bitmapOf({"w"}).png());
    model("Hero", "<mixin name='Sprite'/><property name='Image' value='urn:png:hero'/>");
    level("Farm", entityWith("Hero", "Frame", "1") + entityWith("Hero", "Clip", "run") +
                      entityWith("Hero", "Frame", "2") + entityWith("Hero", "Clip", "rnu") +
                      entityWith("Emitter", "Image", "urn:png:hero") +
                      entityWith("AgentGroup", "Image", "urn:png:hero"));
    EXPECT_THAT(faults(2),
                ElementsAre(EndsWith("Farm.xblock:4: error: Frame is 2, but the frames of urn:png:hero are 0 to 1"),
                            EndsWith("Farm.xblock:5: error: urn:png:hero has no clip rnu; did you mean run?")));
    EXPECT_EQ(loads, 2);
}

} // namespace weft::testing
