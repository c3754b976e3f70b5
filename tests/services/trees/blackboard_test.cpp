#include "probes.hpp"

namespace weft::testing {
namespace {

std::string inOrder(std::string_view nodes) {
    return fmt::format("<Sequence>{}</Sequence>", nodes);
}

std::string subtree(std::string_view id, std::string_view nodes) {
    return fmt::format("<BehaviorTree ID='{}'>{}</BehaviorTree>", id, inOrder(nodes));
}

TEST(Blackboard, CarriesAValueFromOnePortToAnotherAndFromStepToStep) {
    EXPECT_EQ(
        logOf(inOrder("<RunOnce><AddOne to='{n}'/></RunOnce><AddOne from='{n}' to='{n}'/><SayNumber value='{n}'/>"), 3),
        "2 | 3 | 4");
}

TEST(Blackboard, IsEachEntitysOwn) {
    ProbedGame game;
    game.begin(treeFile(inOrder("<RunOnce><AddOne to='{n}'/></RunOnce><AddOne from='{n}' to='{n}'/>")));
    game.step(2);
    const Entity pup = game.world().spawn("Pet");
    game.step();
    EXPECT_EQ(game.thinkers().entry(game.rex, "n"), Value(4));
    EXPECT_EQ(game.thinkers().entry(pup, "n"), Value(2));
    EXPECT_EQ(game.thinkers().entry(pup, "m"), std::nullopt);
}

TEST(Blackboard, TakesThePortsNameForAnEqualsSign) {
    EXPECT_EQ(logOf(inOrder("<AddOne to='{=}'/><Say value='{to}'/>")), "1");
}

TEST(Blackboard, DoesNotInterpolate) {
    EXPECT_EQ(logOf("<Say value='a{b}'/>"), "a{b}");
}

TEST(Blackboard, TakesAPortThatGrootLeftEmptyAsNotGiven) {
    EXPECT_EQ(logOf(inOrder("<AddOne from='' to='{n}'/><AddOne to=''/><Say value='{n}'/>")), "1");
}

TEST(SetBlackboard, ConvertsTextToTheEntrysType) {
    EXPECT_EQ(logOf(inOrder("<SetBlackboard value='1;2' output_key='p'/><SayPoint value='{p}'/><Say value='{p}'/>")),
              "1, 2 1, 2");
}

TEST(SetBlackboard, StoresACopy) {
    EXPECT_EQ(logOf(inOrder("<AddOne to='{a}'/><SetBlackboard value='{a}' output_key='b'/>"
                            "<AddOne from='{a}' to='{a}'/><Say value='{a}'/><Say value='{b}'/>")),
              "2 1");
}

TEST(SetBlackboard, FailsWhileItsSourceIsEmpty) {
    EXPECT_EQ(
        logOf("<Fallback><Result><SetBlackboard value='{a}' output_key='b'/></Result><AddOne to='{a}'/></Fallback>", 2),
        "=F | =S");
}

TEST(SubTree, ReadsAndWritesThroughAnAlias) {
    EXPECT_EQ(logOf(inOrder("<AddOne to='{outer}'/><SubTree ID='Bump' inner='{outer}'/><Say value='{outer}'/>"), 1,
                    subtree("Bump", "<AddOne from='{inner}' to='{inner}'/>")),
              "2");
}

TEST(SubTree, HasABlackboardOfItsOwnAtEachUse) {
    EXPECT_EQ(
        logOf(inOrder("<AddOne to='{n}'/><SubTree ID='Bump' n='10'/><SubTree ID='Bump' n='20'/><Say value='{n}'/>"), 2,
              subtree("Bump", "<AddOne from='{n}' to='{n}'/><Say value='{n}'/>")),
        "11 21 1 | 12 22 1");
}

TEST(SubTree, TakesALiteralAsANumberIfItIsOne) {
    EXPECT_EQ(
        logOf("<SubTree ID='Echo' a='2.50' b='two'/>", 1, subtree("Echo", "<Say value='{a}'/><Say value='{b}'/>")),
        "2.5 two");
}

TEST(SubTree, AutoremapSharesAllButUnderscoredAndGivenKeys) {
    EXPECT_EQ(
        logOf(inOrder("<AddOne to='{a}'/><AddOne to='{_b}'/><AddOne to='{c}'/>"
                      "<SubTree ID='Set' _autoremap='true' c='0'/>"
                      "<Say value='{a}'/><Say value='{_b}'/><Say value='{c}'/>"),
              1, subtree("Set", "<AddOne from='4' to='{a}'/><AddOne from='4' to='{_b}'/><AddOne from='4' to='{c}'/>")),
        "5 1 1");
}

TEST(SubTree, ReachesTheRootWithAnAtSignFromAnyDepth) {
    EXPECT_EQ(logOf(inOrder("<SubTree ID='A'/><Say value='{n}'/>"), 1,
                    subtree("A", "<SubTree ID='B'/>") + subtree("B", "<AddOne from='6' to='{@n}'/>")),
              "7");
}

TEST(SubTree, TakesDefaultsFromTheNodeModelAndNeedsTheRest) {
    const std::string others = subtree("Echo", "<Say value='{a}'/><Say value='{b}'/>") +
                               "<TreeNodesModel><SubTree ID='Echo'><input_port name='a' default='7'/>"
                               "<input_port name='b'/></SubTree></TreeNodesModel>";
    EXPECT_EQ(logOf("<SubTree ID='Echo' b='8'/>", 1, others), "7 8");
    EXPECT_THAT(faultsOf("<SubTree ID='Echo'/>", others),
                ::testing::HasSubstr(":2: error: the subtree Echo needs the port b"));
}

TEST(SubTree, APortThatGrootLeftEmptyTakesItsDefaultOrIsShared) {
    const std::string others = subtree("Echo", "<SayNumber value='{a}'/>") +
                               "<TreeNodesModel><SubTree ID='Echo'><input_port name='a' default='7'/></SubTree>"
                               "</TreeNodesModel>";
    EXPECT_EQ(logOf(inOrder("<AddOne to='{a}'/><SubTree ID='Echo' a=''/><SubTree ID='Echo' a='' _autoremap='true'/>"),
                    1, others),
              "7 1");
}

TEST(PropertyPorts, AValuePastTheLimitsFailsTheNodeAndIsNotStored) {
    ProbedGame game;
    game.begin(treeFile("<Fallback><SetBlackboard value='{.Position}' output_key='.Rotation'/>"
                        "<P name='a' do='S'/></Fallback>"));
    game.world().property<Vec3>("Position").set(game.rex, {2e9, 0, 0});
    EXPECT_EQ(game.play(), "aS");
    EXPECT_EQ(game.get<Vec3>("Rotation"), Vec3(0));
    EXPECT_THAT(game.faults(), ::testing::HasSubstr(":2: error: the value for Rotation is not finite, or too far"));
}

TEST(PropertyPorts, ReadAndWriteTheThinkersOwnAlsoThroughASubtree) {
    ProbedGame game;
    game.begin(treeFile(inOrder("<SubTree ID='Bump' n='{.Count}'/><SayNumber value='{.Count}'/><Say value='{.Mood}'/>"),
                        subtree("Bump", "<AddOne from='{n}' to='{n}'/>")));
    EXPECT_EQ(game.play(2), "1 calm | 2 calm");
    EXPECT_EQ(game.get<std::int32_t>("Count"), 2);
}

TEST(PropertyPorts, ReachAnEntityByNameOrThroughAnEntry) {
    ProbedGame game;
    game.begin(treeFile(inOrder("<SayPoint value='{Post.Position}'/><SetBlackboard value='Post' output_key='it'/>"
                                "<AddOne from='2' to='{it->Scale}'/><SayEntity value='{it}'/><SayEntity value='self'/>"
                                "<SayEntity value='Nobody'/>")));
    const Entity post = game.world().spawn("Placeable", {{"Position", Vec3(3, 4, 5)}}, {.name = "Post"});
    EXPECT_EQ(game.play(), "3, 4 Post Rex null");
    EXPECT_EQ(game.world().get(post, "Scale"), Value(3.F));
}

TEST(PortFaults, AnEmptyEntryFailsTheNodeWithAWarning) {
    ProbedGame game;
    game.begin(treeFile("<Fallback><Result><SayNumber value='{n}'/></Result><AddOne to='{n}'/></Fallback>"));
    EXPECT_EQ(game.play(2), "=F | 1 =S");
    EXPECT_THAT(game.faults(), ::testing::EndsWith(":2: warning: the entry n is still empty, so the node fails\n"));
}

TEST(PortFaults, AMissingOrUnfitPropertyIsAnErrorAtThePort) {
    EXPECT_THAT(faultsOf("<Say value='{.Moood}'/>"),
                ::testing::HasSubstr(":2: error: the model Pet has no property Moood; did you mean Mood?"));
    EXPECT_THAT(faultsOf("<SayNumber value='{.Mood}'/>"),
                ::testing::HasSubstr(":2: error: value must be a number such as 2.5, not \"calm\""));
}

TEST(PortFaults, ARunningNodeThatLosesAPortsValueHasItsChildrenHalted) {
    ProbedGame game;
    game.begin(treeFile("<Result><Repeat num_cycles='{Pup.Count}'><P name='a' do='R'/></Repeat></Result>"));
    const Entity pup = game.world().spawn("Pet", {{"Tree", AssetId()}, {"Count", 2}}, {.name = "Pup"});
    EXPECT_EQ(game.play(), "aR =R");
    game.world().destroy(pup);
    EXPECT_EQ(game.play(2), "a! =F | =F");
}

} // namespace
} // namespace weft::testing
