#include "world_fixture.hpp"

namespace weft::testing {

using Loading = WorldTest;

TEST_F(Loading, BothLayoutsOfPropertiesAndBothKindsOfReferenceLoad) {
    level("Town", R"(
        <entity id="0f3a9c51d2e84b7a8c6d1e2f3a4b5c6d" modelName="Hero" name="Porch light" iterations="0"><properties>
          <property name="Position"><set value="1.5, -2.25, 3"/></property>
          <property name="Friend"><set value="Jill"/></property>
          <property name="Parent"><set value="00000000-0000-0000-0000-000000000000"/></property></properties></entity>
        <entity modelName="hero" name="Jill"><property name="Friend" value="0F3A9C51-D2E8-4B7A-8C6D-1E2F3A4B5C6D"/></entity>)");
    World& world = start({"Game.InitialWorld=urn:emergent-world:Town"});
    EXPECT_EQ(valueOf<Vec3>("Porch light", "Position"), Vec3(1.5, -2.25, 3));
    EXPECT_EQ(valueOf<Entity>("Porch light", "Friend"), world.find("Jill"));
    EXPECT_EQ(valueOf<Entity>("Porch light", "Parent"), Entity());
    EXPECT_EQ(valueOf<Entity>("Jill", "Friend"), world.find("Porch light"));
    EXPECT_THAT(
        host->stateJson(),
        HasSubstr(
            R"({"name":"Porch light","id":"0f3a9c51d2e84b7a8c6d1e2f3a4b5c6d","model":"Hero","properties":{"Friend":"Jill","Health":10.0,"Parent":null,"Position":[1.5,-2.25,3.0])"));
    EXPECT_EQ(faults(), "");
}

TEST_F(Loading, NamedSetsNestAndTakeMembers) {
    level("Town", R"(<entitySet name="Folk"><entity modelName="Hero" name="A"/>
        <entitySet name="Kids"><entity modelName="Hero" name="B"/></entitySet></entitySet>
        <entitySet name="Tall"><member entity="A"/></entitySet>)");
    World& world = start({"Game.InitialWorld=urn:Town"});
    EXPECT_THAT(world.members("Folk"), ElementsAre(world.find("A"), world.find("B")));
    EXPECT_THAT(world.members("Kids"), ElementsAre(world.find("B")));
    EXPECT_THAT(world.members("Tall"), ElementsAre(world.find("A")));
}

TEST_F(Loading, EveryFaultIsReportedInOnePassAndTheOldWorldStays) {
    level("Town", "<entity modelName='Hero' name='Jack'/>");
    level("Ruin", R"(<entity modelName="Hreo" name="A"/>
        <entity modelName="Hero" name="Bill"><property name="Helth" value="1"/></entity>
        <entity modelName="Hero" name="C"><property name="Health" value="12abc"/></entity>
        <entity modelName="Hero" name="C"><property name="Friend" value="Bil"/></entity>
        <entity modelName="Hero" name="D"><property name="Friend" value="C"/></entity>
        <entity modelName="Hero" name="E"><property name="Parent" value="E"/></entity>
        <entity modelName="Hero" name="F"><property name="Friend" value="Jack"/></entity>)");
    World& world = start({"Game.InitialWorld=urn:Town"});
    EXPECT_THAT(errorOf([&] { world.switchTo("urn:Ruin"); }), HasSubstr("was not loaded"));
    for (const char* message : {":2: error: there is no model Hreo; did you mean Hero?",
                                ":3: error: the model Hero has no property Helth", ":4: error: Health must be a number",
                                ":5: error: Friend refers to Bil, but there is no such entity; did you mean Bill?",
                                ":6: error: Friend refers to C, but 2 entities have that name",
                                ":7: error: E is its own ancestor", ":8: error: Friend refers to Jack"}) {
        EXPECT_THAT(faults(), HasSubstr(std::string("Ruin.xblock") + message));
    }
    step();
    EXPECT_THAT(world.entities(), ElementsAre(world.find("Jack")));
}

TEST_F(Loading, AHudStaysWhileLevelsSwitchAndCanReferToThem) {
    level("Town", "<entity modelName='Hero' name='Jack'/>");
    level("Cave", "<entity modelName='Hero' name='Bat'/>");
    level("Hud", "<entity modelName='Hero' name='Bar'><property name='Friend' value='Jack'/></entity>");
    World& world = start({"Game.InitialWorld=urn:Town"});
    const WorldId hud = world.load("urn:Hud");
    EXPECT_EQ(valueOf<Entity>("Bar", "Friend"), world.find("Jack"));
    world.spawn("Hero");
    const Entity tip = world.spawn("Hero", {}, {.world = hud});
    const WorldId cave = world.switchTo("urn:Cave");
    step();
    EXPECT_THAT(world.entities(), ElementsAre(world.find("Bar"), tip, world.find("Bat")));
    EXPECT_THAT(world.worlds(), ElementsAre(hud, cave));
    world.unload(hud);
    step();
    EXPECT_THAT(world.entities(), ElementsAre(world.find("Bat")));
    EXPECT_THAT(errorOf([&] { world.unload(hud); }), HasSubstr("is not loaded"));
}

TEST_F(Loading, AWorldCanReplaceItselfOrStandBesideItself) {
    level("Town", "<entity modelName='Hero' name='A'><property name='Friend' value='B'/></entity><entity "
                  "modelName='Hero' name='B'/>");
    World& world = start({"Game.InitialWorld=urn:Town"});
    const Entity old = world.find("A");
    const Guid id = world.idOf(old);
    world.switchTo("urn:Town");
    EXPECT_NE(world.find("A"), old);
    step();
    EXPECT_EQ(world.find(id), world.find("A"));
    world.load("urn:Town");
    const std::vector<Entity> all = world.entities();
    ASSERT_EQ(all.size(), 4);
    EXPECT_EQ(world.get(all[0], "Friend"), Value(all[1]));
    EXPECT_EQ(world.get(all[2], "Friend"), Value(all[3]));
    EXPECT_NE(world.idOf(all[2]), id);
}

TEST_F(Loading, TheFilesNameDoesNotReachTheState) {
    level("Town", "<entity modelName='Hero' name='A'/><entity modelName='Hero'/>");
    folder.write("City.xblock", folder.read("Town.xblock"));
    start({"Game.InitialWorld=urn:Town"});
    const std::uint64_t hash = host->stateHash();
    host.reset();
    start({"Game.InitialWorld=urn:City"});
    EXPECT_EQ(host->stateHash(), hash);
}

TEST(WorldBlocks, MalformedFilesAreRefused) {
    const std::string twin = "<entity modelName='A' id='0f3a9c51d2e84b7a8c6d1e2f3a4b5c6d'/>";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<game weftVersion='2'/>", "format version 2"},
        {"<model/>", "expected <game>"},
        {"<game><entity name='A'/></game>", "needs the attribute modelName"},
        {"<game><entity modelName='A' id='12'/></game>", "32 hex digits"},
        {"<game>" + twin + "\n" + twin + "</game>", ":2: error: the entity at line 1 has this id already"},
        {"<game><entitySet name='S'><member entity='A'/></entitySet></game>", "0 entities called A"}};
    for (const auto& [text, message] : cases) {
        Diagnostics diagnostics;
        EXPECT_FALSE(WorldBlock::load({text, "w.xblock"}, diagnostics)) << text;
        EXPECT_THAT(diagnostics.text(), HasSubstr(message));
    }
}

} // namespace weft::testing
