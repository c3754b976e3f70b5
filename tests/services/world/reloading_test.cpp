#include "world_fixture.hpp"

#include <weft/core/files.hpp>

namespace weft::testing {

struct Reloading : WorldTest {
    Reloading() {
        town("1, 0, 0", "<entity modelName='Hero' name='Jill'><property name='Health' value='3'/></entity>");
        start({"Game.InitialWorld=urn:Town"});
    }
    void town(const std::string& position, const std::string& others) const {
        level("Town", "<entity modelName='Hero' name='Jack'><property name='Position' value='" + position +
                          "'/></entity>" + others);
    }
    [[nodiscard]] World& world() const { return service<World>(); }
};

TEST_F(Reloading, AChangedValueArrivesAndTheRestStays) {
    const Entity jack = world().find("Jack");
    world().set(jack, "Health", 1);
    world().set(world().find("Jill"), "Position", Vec3(7));
    town("22, 0, 0", "<entity modelName='Hero' name='Jill'/>");
    reload();
    EXPECT_EQ(world().find("Jack"), jack);
    EXPECT_EQ(valueOf<Vec3>("Jack", "Position"), Vec3(22, 0, 0));
    EXPECT_EQ(world().teleportCount(jack), 1);
    EXPECT_EQ(valueOf<float>("Jack", "Health"), 1);
    EXPECT_EQ(valueOf<Vec3>("Jill", "Position"), Vec3(7));
    EXPECT_EQ(valueOf<float>("Jill", "Health"), 10);
}

TEST_F(Reloading, EntitiesComeAndGoWithTheFileButTheSlainStayDead) {
    const Entity spawned = world().spawn("Hero");
    world().destroy(world().find("Jack"));
    step();
    town("5, 0, 0", "<entitySet name='New'><entity modelName='Hero' name='Bob'/></entitySet>");
    reload();
    EXPECT_THAT(world().entities(), ElementsAre(spawned, world().find("Bob")));
    EXPECT_THAT(world().members("New"), ElementsAre(world().find("Bob")));
}

TEST_F(Reloading, AModelReachesEveryEntityThatDoesNotOverrideIt) {
    world().spawn("Hero", {}, {.name = "Plain"});
    world().spawn("Hero", {{"Health", 5}}, {.name = "Own"});
    model("Hero", "<mixin name='Placeable'/><property name='Health' type='Float32' value='20'/><property name='Luck' "
                  "type='SInt32' value='7'/>");
    reload();
    EXPECT_EQ(valueOf<float>("Jack", "Health"), 20);
    EXPECT_EQ(valueOf<float>("Plain", "Health"), 20);
    EXPECT_EQ(valueOf<float>("Jill", "Health"), 3);
    EXPECT_EQ(valueOf<float>("Own", "Health"), 5);
    EXPECT_EQ(world().query(world().property<std::int32_t>("Luck")).count(), 4);
    EXPECT_EQ(world().query(world().property<Entity>("Friend")).count(), 0);
    EXPECT_EQ(faults(), "");
}

TEST_F(Reloading, ABrokenSaveKeepsTheLastGoodWorldWithOneErrorUntilItIsMended) {
    town("oops", "");
    reload();
    EXPECT_EQ(game->diagnostics().all().size(), 1) << faults();
    folder.write("Town.xblock", "<game>");
    reload();
    EXPECT_EQ(game->diagnostics().all().size(), 2) << faults();
    EXPECT_EQ(world().entities().size(), 2);
    town("44, 0, 0", "");
    reload();
    EXPECT_EQ(valueOf<Vec3>("Jack", "Position"), Vec3(44, 0, 0));
    EXPECT_EQ(world().entities().size(), 1);
}

TEST_F(Reloading, AModelThatWasMissingIsFoundOnceItIsWritten) {
    town("1, 0, 0", "<entity modelName='Cat' name='Tom'/>");
    reload();
    EXPECT_THAT(faults(), HasSubstr("there is no model Cat"));
    model("Cat", "");
    reload();
    EXPECT_TRUE(world().find("Tom"));
}

TEST_F(Reloading, ABrokenModelDoesNotBlockEditsOfTheWorld) {
    model("Hero", "<mixin name='Placeable'/><property name='Helth' value='1'/>");
    reload();
    town("33, 0, 0", "");
    reload();
    EXPECT_EQ(valueOf<Vec3>("Jack", "Position"), Vec3(33, 0, 0));
    EXPECT_EQ(valueOf<float>("Jack", "Health"), 10);
}

TEST_F(Reloading, AMistakeThatIsMadeAgainIsReportedAgain) {
    for (const char* position : {"oops", "11, 0, 0", "oops"}) {
        town(position, "");
        reload();
    }
    EXPECT_EQ(game->diagnostics().all().size(), 2) << faults();
}

TEST_F(Reloading, EntitiesWithNoNameSurviveTheirOwnEditAndAnothersRemoval) {
    const auto nameless = [](const std::string& health) {
        return "<entity modelName='Hero'><property name='Health' value='" + health + "'/></entity>";
    };
    town("1, 0, 0", nameless("1") + nameless("2") + nameless("3"));
    reload();
    const std::vector<Entity> before = world().entities();
    town("1, 0, 0", nameless("2") + nameless("3"));
    reload();
    town("1, 0, 0", nameless("2") + nameless("44"));
    reload();
    EXPECT_THAT(world().entities(), ElementsAre(before[0], before[2], before[3]));
    EXPECT_EQ(world().get(before[3], "Health"), Value(44.F));
}

TEST_F(Reloading, AChildOutlivesItsParentsCutAndPaste) {
    const std::string id = "0f3a9c51d2e84b7a8c6d1e2f3a4b5c6d";
    const std::string parent = "<entity modelName='Hero' name='Cart' id='" + id + "'/>";
    const std::string child =
        "<entity modelName='Hero' name='Load'><property name='Parent' value='" + id + "'/></entity>";
    for (const std::string& others : {parent + child, child, parent + child}) {
        town("1, 0, 0", others);
        reload();
    }
    EXPECT_EQ(valueOf<Entity>("Load", "Parent"), world().find("Cart"));
}

TEST_F(Reloading, MovingFilesChangesNothing) {
    world().set(world().find("Jack"), "Position", Vec3(9));
    const std::vector<Entity> before = world().entities();
    for (const std::string name : {"Town.xblock", "Hero.flat"}) {
        folder.write("moved/" + name, folder.read(name));
        removeFile(folder.path(name));
    }
    reload();
    EXPECT_EQ(world().entities(), before);
    EXPECT_EQ(valueOf<Vec3>("Jack", "Position"), Vec3(9));
    EXPECT_EQ(faults(), "");
}

} // namespace weft::testing
