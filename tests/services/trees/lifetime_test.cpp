#include "probes.hpp"

#include <weft/text/xml.hpp>

namespace weft::testing {

class TreeLifetime : public ::testing::Test, public ProbedGame {
protected:
    static std::string running(std::string_view name) {
        return treeFile(fmt::format("<Sequence><P name='{0}0' do='S'/><P name='{0}' do='R'/></Sequence>", name));
    }
};

TEST_F(TreeLifetime, DestroyingHaltsOnceWhileThePropertiesCanBeRead) {
    begin(treeFile("<P name='{.Mood}' do='R'/>"));
    EXPECT_EQ(play(), "calmR");
    world().destroy(rex);
    EXPECT_EQ(play(2), "calm! | ");
    EXPECT_EQ(faults(), "");
}

TEST_F(TreeLifetime, ThinkersGoOldestFirstAndANewOneInAnOldSlotStartsClean) {
    begin(treeFile("<Sequence><SayEntity value='self'/><Sleep msec='100'/></Sequence>"));
    world().spawn("Pet", {}, {.name = "Second"});
    EXPECT_EQ(play(), "Rex Second");
    world().destroy(rex);
    step();
    world().spawn("Pet", {}, {.name = "Third"});
    EXPECT_EQ(play(), "Second Third");
}

TEST_F(TreeLifetime, AReloadHaltsOnceAndStartsTheNewTreeInTheSameStep) {
    begin(running("a"));
    EXPECT_EQ(play(), "a0S aR");
    edit("main.btree", running("b"));
    EXPECT_EQ(play(2), "a! b0S bR | bR");
}

TEST_F(TreeLifetime, AFaultyEditLeavesTheLastGoodTreeRunning) {
    begin(running("a"));
    EXPECT_EQ(play(), "a0S aR");
    edit("main.btree", treeFile("<Nope/>"));
    EXPECT_EQ(play(), "aR");
    EXPECT_THAT(faults(), ::testing::HasSubstr("main.btree:2: error: there is no node Nope"));
    edit("main.btree", "<root");
    EXPECT_EQ(play(), "aR");
    edit("main.btree", running("b"));
    EXPECT_EQ(play(), "a! b0S bR");
}

TEST_F(TreeLifetime, ATreeThatNeverLoadedStartsOnceItIsMended) {
    begin("<root");
    EXPECT_EQ(play(), "");
    edit("main.btree", running("a"));
    EXPECT_EQ(play(), "a0S aR");
}

TEST_F(TreeLifetime, EditingAnIncludedFileReloadsWhatIncludesIt) {
    const auto part = [](std::string_view id, std::string_view name) {
        return fmt::format("<root BTCPP_format='4'><BehaviorTree ID='{}'><P name='{}' do='R'/></BehaviorTree></root>",
                           id, name);
    };
    folder.write("parts/near.btree", part("Near", "a"));
    folder.write("elsewhere/far.btree", part("Far", "b"));
    begin(treeFile("<Parallel><SubTree ID='Near'/><SubTree ID='Far'/></Parallel>",
                   R"(<include path="parts\near.btree"/><include path="urn:far"/>)"));
    EXPECT_EQ(play(), "aR bR");
    edit("parts/near.btree", part("Near", "c"));
    EXPECT_EQ(play(), "a! b! cR bR");
    edit("elsewhere/far.btree", part("Far", "d"));
    EXPECT_EQ(play(), "c! b! cR dR");
}

TEST_F(TreeLifetime, ChoosingAnotherTreeHaltsTheOld) {
    folder.write("other.btree",
                 treeFile("<P name='b' do='R'/>", "<BehaviorTree ID='C'><P name='c' do='R'/></BehaviorTree>"));
    begin(running("a"));
    EXPECT_EQ(play(), "a0S aR");
    world().set(rex, "Tree", AssetId{"urn:other"});
    EXPECT_EQ(play(), "a! bR");
    world().set(rex, "MainTree", std::string("C"));
    EXPECT_EQ(play(), "b! cR");
    world().set(rex, "MainTree", std::string());
    world().set(rex, "Tree", AssetId());
    EXPECT_EQ(play(2), "c! | ");
}

TEST_F(TreeLifetime, APauseStopsTheClockOfAllButThoseThatRunWhilePaused) {
    begin(treeFile("<Sequence><Sleep msec='200'/><SayEntity value='self'/></Sequence>"));
    world().spawn("Pet", {{"RunsWhilePaused", true}}, {.name = "Menu"});
    step();
    host->context().setPaused(true);
    EXPECT_EQ(play(2), " | Menu");
    host->context().setPaused(false);
    EXPECT_EQ(play(2), " | Rex");
}

TEST_F(TreeLifetime, UnloadingAPluginHaltsItsTreesOnceAndLoadingItStartsThemClean) {
    folder.write("other.btree", treeFile("<P name='b' do='R'/>"));
    begin(treeFile("<Parallel><P name='a' do='R'/><Bark halts='{.Halts}' barks='{.Count}'/></Parallel>"));
    game->loadPlugin(WEFT_BARKING_PLUGIN);
    world().spawn("Pet", {{"Tree", AssetId{"urn:other"}}});
    EXPECT_EQ(play(2), "aR bR | aR bR");
    host->unloadPlugin("barking");
    EXPECT_EQ(play(2), "a! bR | bR");
    EXPECT_EQ(get<std::int32_t>("Count"), 2);

    game->loadPlugin(WEFT_BARKING_PLUGIN);
    host->start();
    EXPECT_EQ(play(), "aR bR");
    EXPECT_EQ(get<std::int32_t>("Count"), 1);
    EXPECT_EQ(get<std::int32_t>("Halts"), 1);
    EXPECT_EQ(faults(), "");
}

TEST_F(TreeLifetime, StoppingTheServiceHaltsWhatRuns) {
    begin(running("a"));
    EXPECT_EQ(play(), "a0S aR");
    host->unloadPlugin("2");
    EXPECT_EQ(heard(), "a!");
}

TEST_F(TreeLifetime, TheNodeListHasAPluginsPortsAndNoneOfTheFormatsNodes) {
    start();
    game->loadPlugin(WEFT_BARKING_PLUGIN);
    const std::string list = nodeListXml(game->registry());
    EXPECT_THAT(list,
                ::testing::HasSubstr("<Action ID=\"Bark\">\n      <inout_port name=\"halts\" type=\"int\">How often"));
    EXPECT_THAT(list, ::testing::HasSubstr("<Control ID=\"ErrorHandler\">"));
    EXPECT_THAT(list, ::testing::Not(::testing::HasSubstr("\"Sequence\"")));
    EXPECT_TRUE(parseXml({list, "list"}, game->diagnostics())) << faults();
}

} // namespace weft::testing
