#include "whole_game.hpp"

#include <weft/host/edit.hpp>

#include <random>

namespace weft::testing {

struct Rules : WholeGame {
    Rules() {
        model("Hero", "<property name='Health' type='Float32' value='5' above='0' max='10'/>"
                      "<property name='Mood' type='String' words='calm, cross'/>"
                      "<property name='Share' type='Float32' value='0.1' max='0.1'/>");
    }
};

TEST_F(Rules, SayWhatIsAllowed) {
    level(entity("Hero", "Health", "0") + entity("Hero", "Mood", "clam") + entity("Sprite", "Tint", "255, 0, 0, 1") +
          entity("Body", "PathCost", "0.05") + entity("Mover", "Front", "0, 0"));
    EXPECT_THAT(
        checked(),
        ElementsAre(EndsWith(R"(:2: error: Health must be above 0 and at most 10, not "0")"),
                    EndsWith(R"(:3: error: Mood cannot be "clam"; did you mean calm?)"),
                    EndsWith(R"(Tint must be from 0 to 1 in each part, not "255, 0, 0, 1"; divide them by 255)"),
                    EndsWith(R"(:5: error: PathCost must be from 0.1 to 1000, or 0, not "0.05")"),
                    EndsWith(R"(:6: error: Front cannot be "0, 0")")));
}

TEST_F(Rules, AreInheritedAndCanOnlyBeNarrowed) {
    model("Frail", "<mixin name='Hero'/><property name='Health' min='-5' max='6'/>");
    model("Loose", "<property name='Health' type='Float32' value='1'/>");
    model("Mixed", "<mixin name='Hero'/><mixin name='Loose'/>");
    World& world = start();
    const auto takes = [&](const std::string& name, float health) {
        return errorOf([&] { world.spawn(name, {{"Health", health}}); }).empty();
    };
    EXPECT_TRUE(takes("Frail", 6) && takes("Hero", 7) && takes("Loose", 11));
    EXPECT_FALSE(takes("Frail", 7));
    EXPECT_FALSE(takes("Frail", -1));
    EXPECT_FALSE(takes("Mixed", 11));
}

TEST_F(Rules, HoldForAModelsOwnValuesAndInheritedOnes) {
    model("Giant", "<mixin name='Hero'/>\n<property name='Health' value='11'/>");
    model("Quiet", "<mixin name='Speaker'/><property name='Volume' max='0.5'/>");
    EXPECT_THAT(checked(), ElementsAre(HasSubstr("Giant.flat:3: error: Health must be"),
                                       HasSubstr("Quiet.flat:1: error: Volume must be at most 0.5")));
    World& world = start();
    EXPECT_THAT(errorOf([&] { world.spawn("Giant"); }), HasSubstr("has errors"));
}

TEST_F(Rules, ThatAreFaultyAreReportedAtTheirLines) {
    model("Odd", "<property name='A' type='String' min='0'/>\n<property name='B' type='Float32' max='lots'/>\n"
                 "<property name='C' type='Float32' kind='image'/>\n<property name='D' type='String' words=' '/>\n"
                 "<property name='E' type='SInt32' value='1' min='0' above='0'/>\n"
                 "<property name='F' type='Point2' except='1'/>\n<property name='G' type='Float32' mxa='1'/>");
    EXPECT_THAT(checked(), ::testing::UnorderedElementsAre(
                               HasSubstr(":2: error: A has the type String, which takes no min"),
                               HasSubstr(":3: error: max must be a number"),
                               HasSubstr(":4: error: C has the type Float32, which takes no kind"),
                               HasSubstr(":5: error: words must be one word"),
                               HasSubstr(":6: error: E has both min and above"), HasSubstr(":7: error: except must be"),
                               AllOf(HasSubstr(":8: warning"), EndsWith("did you mean max?"))));
}

TEST_F(Rules, AColorOfTheGamesOwnMayBeBrightIfItsModelSaysSo) {
    model("Lamp", "<property name='Glow' type='Color' value='4, 4, 4' max='8'/>\n"
                  "<property name='Shade' type='Color' value='255, 0, 0'/>");
    EXPECT_THAT(checked(), ElementsAre(HasSubstr("Lamp.flat:3: warning: Shade has a part above 1")));
}

TEST_F(Rules, AnEditThatBreaksOneIsRefused) {
    World& world = start();
    const Entity hero = world.spawn("Hero");
    game->host().applyEdit({"World.Set", {{"entity", hero}, {"property", "Health"}, {"value", 20.F}}});
    EXPECT_THAT(reported(), ElementsAre(HasSubstr("was refused: Health must be")));
    EXPECT_EQ(world.get(hero, "Health"), Value(5.F));
}

TEST_F(Rules, AWriteInPlaceIsReportedOnceHoweverItGoesOn) {
    World& world = start();
    const Entity hero = world.spawn("Hero", {}, {.name = "Ann"});
    for (int round = 0; round < 9; ++round) {
        world.query(world.property<float>("Health")).each([](float& health) { health += 1; });
        game->step();
        EXPECT_EQ(reported().size(), round < 5 ? 0 : 1);
    }
    world.property<std::string>("Mood").set(hero, "glad");
    world.property<float>("Share").set(hero, NAN);
    game->step();
    EXPECT_THAT(reported(),
                ElementsAre(EndsWith(R"(error: after a write to Ann, Health must be above 0 and at most 10, not "11")"),
                            HasSubstr(R"(Mood cannot be "glad")"), HasSubstr("Share must be at most 0.1")));
}

TEST_F(Rules, AWriteInPlaceIsFoundInAnySlotAndJudgedByItsOwnModel) {
    model("Loose", "<property name='Health' type='Float32' value='1'/>");
    std::mt19937 random(5);
    for (int round = 0; round < 6; ++round) {
        World& world = start();
        std::vector<Entity> made;
        made.reserve(1100);
        for (int count = 0; count < 1100; ++count) {
            made.push_back(world.spawn(count % 2 == 0 ? "Hero" : "Loose"));
        }
        const Entity chosen = made[random() % 550 * 2 + round % 2];
        world.property<float>("Health").edit(chosen) = 50;
        game->step();
        EXPECT_EQ(game->faults().find("a write to " + world.nameOf(chosen) + ',') != std::string::npos, round % 2 == 0);
    }
}

TEST_F(Rules, ASaveOpensWholeWithValuesThatAFileMayNotHave) {
    World& world = start();
    // As release 0.1.0 wrote it.
    game->host().context().store().write("old.xblock", R"(<?xml version="1.0" encoding="utf-8"?>
<game weftVersion="1">
  <entitySet>
    <entity id="0c9f4d1e7a52b3e841d692f07be5c318" modelName="Sprite" name="Old" iterations="0">
      <properties>
        <property name="Blend"><set value="overlay"/></property>
        <property name="Tint"><set value="2, 1, 1, 1"/></property>
      </properties>
    </entity>
  </entitySet>
</game>)");
    world.restore("old.xblock");
    world.query(world.property<ColorA>("Tint")).each([](ColorA& /*tint*/) {});
    game->step();
    EXPECT_THAT(reported(),
                ElementsAre(HasSubstr(":6: warning: Blend cannot be"), HasSubstr(":7: warning: Tint must")));
    world.save("new.xblock");
    world.restore("new.xblock");
    world.switchTo(world.capture(world.mainWorld()));
    game->step();
    EXPECT_EQ(world.get(world.find("Old"), "Tint"), Value(ColorA{2, 1, 1, 1}));
    EXPECT_EQ(game->host().context().diagnostics().errorCount(), 0);
}

TEST_F(Rules, AReloadThatBreaksOneKeepsTheLastGoodVersion) {
    level("<entity modelName='Hero' name='Ann'/>");
    World& world = start({"Game.InitialWorld=urn:Main"});
    level("<entity modelName='Hero' name='Ann'><property name='Health' value='11'/></entity>");
    game->service<Assets>().refreshAtNextStep();
    game->step();
    EXPECT_THAT(game->faults(), HasSubstr("Main.xblock:2: error: Health must be"));
    EXPECT_EQ(world.get(world.find("Ann"), "Health"), Value(5.F));
}

} // namespace weft::testing
