#include "probes.hpp"

#include <weft/testing/errors.hpp>
#include <weft/trees/tree_builder.hpp>

namespace weft::testing {
namespace {

TreeText builtPatrol() {
    TreeBuilder tree("Patrol");
    tree.begin("Sequence").begin("Repeat").with("num_cycles", 2).leaf("Say").with("value", "<a & \"b\">").end();
    return tree.leaf("SayPoint").with("value", Vec2(1.5, 2)).end().build();
}

void addBuilt(TestGame& game, const TreeText& tree) {
    game.plugins.emplace_back([tree](Registry& registry) { addTree(registry, tree); });
}

TEST(TreeBuilding, GivesATreeThatRunsByItselfAsASubtreeAndFromItsOwnXml) {
    const std::vector<std::pair<std::string, std::vector<NamedValue>>> uses{
        {"", {{"Tree", AssetId()}, {"MainTree", std::string("Patrol")}}},
        {treeFile("<SubTree ID='Patrol'/>"), {}},
        {builtPatrol().xml(), {}}};
    for (const auto& [file, values] : uses) {
        ProbedGame game;
        addBuilt(game, builtPatrol());
        game.begin(file, "Pet", values);
        EXPECT_EQ(game.play(2), "<a & \"b\"> | <a & \"b\"> 1.5, 2");
    }
}

TEST(TreeBuilding, ReportsAFaultAtTheLineOfItsCall) {
    ProbedGame game;
    const int line = __LINE__ + 1;
    addBuilt(game, TreeBuilder("Nap").leaf("Sleep").with("msec", "long").build());
    game.begin(treeFile("<SubTree ID='Nap'/>"));
    game.step();
    EXPECT_THAT(game.faults(), ::testing::HasSubstr(fmt::format("builder_test.cpp:{}: error: msec must be", line)));
}

TEST(TreeBuilding, RefusesWhatIsNoTree) {
    using ::testing::HasSubstr;
    EXPECT_THAT(errorOf([] { return TreeBuilder("T").build(); }), HasSubstr("the tree T is empty"));
    EXPECT_THAT(errorOf([] { return TreeBuilder("T").begin("A").build(); }), HasSubstr("has a begin with no end"));
    EXPECT_THAT(errorOf([] { TreeBuilder("T").leaf("A").end(); }), HasSubstr("this end has no begin"));
    EXPECT_THAT(errorOf([] { TreeBuilder("T").leaf("A").subtree("B"); }), HasSubstr("has a root already"));
    EXPECT_THAT(errorOf([] { TreeBuilder("T").with("a", 1); }), HasSubstr("a is given before any node"));
    EXPECT_THAT(errorOf([] { TreeBuilder("T").leaf("A/><B"); }), HasSubstr("cannot name a node or a port"));
}

} // namespace
} // namespace weft::testing
