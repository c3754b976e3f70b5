#include <weft/testing/weft_command.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

class TreeCommands : public ::testing::Test {
protected:
    static constexpr std::string_view kGuard = R"(<root BTCPP_format="4" main_tree_to_execute="Guard">
  <BehaviorTree ID="Guard"><Fallback>
    <Sequence><SeesFoe foe="{foe}"/><Script code="a := 1"/></Sequence>
    <Sleep msec="5"/>
  </Fallback></BehaviorTree>
</root>)";

    TreeCommands() { game.write("Config.ini", "[Game]\nName = Trees\n"); }

    [[nodiscard]] Outcome tool(std::vector<std::string> arguments) const {
        return runWeft(game.path(), std::move(arguments));
    }

    void writeTree(const std::string& name, const std::string& nodes, const std::string& others = "") const {
        game.write(name + ".btree", "<root BTCPP_format='4'><BehaviorTree ID='" + name + "'>\n" + nodes +
                                        "</BehaviorTree>" + others + "</root>");
    }

    TemporaryFolder game;
};

TEST_F(TreeCommands, ShowDrawsATreeWhoseNodesAreAbsent) {
    game.write("guard.btree", kGuard);
    const Outcome shown = tool({"show", "urn:behavior-tree:guard"});
    EXPECT_EQ(shown.status, 0);
    EXPECT_EQ(shown.out, R"(kind: behavior-tree
trees: 1
nodes: 5
custom nodes: SeesFoe
refused when run: Script

Guard (main)
└─ Fallback
   ├─ Sequence
   │  ├─ SeesFoe foe="{foe}"
   │  └─ Script code="a := 1"
   └─ Sleep msec="5"
)");
}

TEST_F(TreeCommands, ShowTakesXmlByItsContentAndOtherXmlIsNoFault) {
    game.write("guard.xml", kGuard);
    game.write("scores.xml", "<root><score/></root>");
    const Json tree = Json::parse(tool({"show", "guard.xml", "--json"}).out);
    EXPECT_EQ(tree.at("kind"), "behavior-tree");
    EXPECT_EQ(tree.at("counts").at("nodes"), 5);
    const Outcome other = tool({"show", "scores.xml", "--json"});
    EXPECT_EQ(other.status, 0);
    EXPECT_EQ(Json::parse(other.out).at("kind"), "file");
    EXPECT_EQ(tool({"check"}).status, 0);
}

TEST_F(TreeCommands, ShowWritesANodeListThatItReadsBack) {
    const Outcome list = tool({"show", "--tree-nodes"});
    EXPECT_THAT(list.out, ::testing::HasSubstr(R"(<input_port name="speed" type="float" default="1">)"));
    game.write("nodes.xml", list.out);
    EXPECT_THAT(tool({"show", "nodes.xml"}).out, ::testing::HasSubstr("node models: "));
    EXPECT_EQ(tool({"show"}).status, 2);
}

TEST_F(TreeCommands, CheckFindsFaultsInATreeThatNothingUses) {
    writeTree("A", "<Sequence>\n<Translat/>\n<Rotate sped='1'/>\n<WaitFor time='soon'/>\n<Inverter/>\n"
                   "<SubTree ID='A'/></Sequence>");
    const Outcome checked = tool({"check"});
    EXPECT_EQ(checked.status, 1);
    for (const char* message :
         {"A.btree:3: error: there is no node Translat; did you mean Translate?",
          "A.btree:4: error: Rotate has no port sped", "A.btree:5: error: time must be a number",
          "A.btree:6: error: Inverter takes 1 child", "A.btree:7: error: the tree A contains itself"}) {
        EXPECT_THAT(checked.err, ::testing::HasSubstr(message));
    }
}

TEST_F(TreeCommands, CheckHoldsATreesPropertiesAgainstItsThinkersModel) {
    writeTree("A", "<Sequence><Translate speed='{.Sped}'/>\n<Translate speed='{.Position}'/>\n"
                   "<SetProperty property='Speed' value='fast'/></Sequence>");
    game.write("Cat.flat", R"(<model name="Cat"><mixin name="Thinker"/><mixin name="Mover"/>
        <property name="Tree" value="urn:behavior-tree:A"/></model>)");
    const Outcome checked = tool({"check"});
    for (const char* message :
         {"A.btree:2: error: the model Cat has no property Sped; did you mean Speed?",
          "A.btree:3: error: speed takes the type Float32, but the property Position has the type",
          "A.btree:4: error: Speed must be a number"}) {
        EXPECT_THAT(checked.err, ::testing::HasSubstr(message));
    }
}

TEST_F(TreeCommands, CheckFollowsALiteralThatASubTreeHandsDown) {
    game.write("A.btree", R"(<root BTCPP_format="4" main_tree_to_execute="A"><BehaviorTree ID="A"><Sequence>
        <SubTree ID="Copies" s="fast"/>
        <SubTree ID="Chooses" s="maybe"/>
        <SubTree ID="Stores" s="big"/>
        <SubTree ID="Copies" s="1"/><SubTree ID="Chooses" s="failure"/><SubTree ID="Stores" s="2"/>
        </Sequence></BehaviorTree>
        <BehaviorTree ID="Copies">
          <Sequence><SetBlackboard value="{s}" output_key="t"/><Translate speed="{t}"/></Sequence></BehaviorTree>
        <BehaviorTree ID="Chooses"><Constant status="{s}"/></BehaviorTree>
        <BehaviorTree ID="Stores"><SetProperty property="Scale" value="{s}"/></BehaviorTree></root>)");
    const auto faults = [this] { return tool({"check"}).err; };
    EXPECT_THAT(faults(), ::testing::ContainsRegex("A.btree:2: error: .*t must be a number"));
    EXPECT_THAT(faults(), ::testing::HasSubstr("A.btree:3: error: status must be one of success|failure|running"));
    EXPECT_THAT(faults(), ::testing::Not(::testing::HasSubstr("A.btree:5:")));

    game.write("A.btree", R"(<root BTCPP_format="4" main_tree_to_execute="A"><BehaviorTree ID="A">
        <SubTree ID="Stores" s="big"/></BehaviorTree>
        <BehaviorTree ID="Stores"><SetProperty property="Scale" value="{s}"/></BehaviorTree></root>)");
    game.write("Cat.flat", R"(<model name="Cat"><mixin name="Thinker"/><mixin name="Placeable"/>
        <property name="Tree" value="urn:behavior-tree:A"/></model>)");
    EXPECT_THAT(faults(), ::testing::HasSubstr("A.btree:2: error: Scale must be a number"));
}

TEST_F(TreeCommands, CheckFindsWrongModelsAndEntities) {
    writeTree("A", "<Sequence><FindNearest model='Cta'/>\n<Chase target='Ball'/>\n<GoTo target='Bal'/>\n"
                   "<Translate speed='{Ball.Scal}'/>\n<GoTo target='SpawnedByCode'/><FindNearest model='Cat'/>"
                   "<Translate speed='{Ball.Scale}'/></Sequence>");
    game.write("Cat.flat", R"(<model name="Cat"><mixin name="Thinker"/><mixin name="Mover"/>
        <property name="Tree" value="urn:behavior-tree:A"/></model>)");
    game.write("Yard.xblock", "<game><entitySet><entity modelName='Placeable' name='Ball'/></entitySet></game>");
    const std::string faults = tool({"check"}).err;
    EXPECT_THAT(faults, ::testing::ContainsRegex("A.btree:2: error: [^\n]*Cta; did you mean Cat"));
    for (const char* message : {"A.btree:3: error: the model Cat is no Chaser, which Chase needs",
                                "A.btree:4: warning: no entity is named Bal; did you mean Ball?",
                                "A.btree:5: error: Ball has no property Scal; did you mean Scale?"}) {
        EXPECT_THAT(faults, ::testing::HasSubstr(message));
    }
    EXPECT_THAT(faults, ::testing::Not(::testing::HasSubstr("A.btree:6:")));
}

TEST_F(TreeCommands, ATreeMakesItsAgentSeekAnotherGoal) {
    const auto seek = [](const std::string& goal) {
        return "<Steering><Desire Type='PointSeek'><Point Entity='" + goal + "'/></Desire></Steering>";
    };
    game.write("east.steering", seek("East"));
    game.write("north.steering", seek("North"));
    writeTree("Turn", "<Sequence><JoinGroup group='Herd'/><Sleep msec='1000'/>"
                      "<SetSteering steering='urn:steering:north'/><Constant status='running'/></Sequence>");
    game.write("Sheep.flat", R"(<model name="Sheep"><mixin name="Agent"/><mixin name="Thinker"/>
        <property name="Tree" value="urn:behavior-tree:Turn"/></model>)");
    game.write("Field.xblock", R"(<game><entitySet><entity modelName="Sheep" name="Dolly"/>
        <entity modelName="Placeable" name="East"><property name="Position" value="9000, 0, 0"/></entity>
        <entity modelName="Placeable" name="North"><property name="Position" value="0, 9000, 0"/></entity>
        <entity modelName="AgentGroup" name="Herd"><property name="Count" value="0"/>
            <property name="Steering" value="urn:steering:east"/></entity></entitySet></game>)");
    const auto velocityAfter = [this](const std::string& steps) {
        const Outcome played = tool({"run", "--headless", "--world", "urn:Field", "--steps", steps, "--state", "-"});
        EXPECT_EQ(played.err, "");
        return propertiesIn(Json::parse(played.out), "Dolly").at("Velocity").get<std::vector<double>>();
    };
    const std::vector<double> early = velocityAfter("50");
    const std::vector<double> late = velocityAfter("600");
    EXPECT_GT(early.at(0), 5 * std::abs(early.at(1)));
    EXPECT_GT(late.at(1), 5 * std::abs(late.at(0)));
}

TEST_F(TreeCommands, CheckOnlyWarnsOfAProjectsTreeUntilAThinkerRunsIt) {
    game.write("Guard.btproj", R"(<root BTCPP_format="4" project_name="Guard">
        <include path="guard.xml"/><include path="draft.xml"/></root>)");
    game.write("guard.xml", "<root BTCPP_format='4'><BehaviorTree ID='Guard'><Sleep msec='1'/></BehaviorTree></root>");
    game.write("old/draft.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="Draft">
        <Script code="a := 1"/></BehaviorTree></root>)");
    const auto checkWith = [this](const std::string& tree) {
        game.write("Cat.flat", "<model name='Cat'><mixin name='Thinker'/><property name='MainTree' value='" + tree +
                                   "'/><property name='Tree' value='urn:behavior-tree:Guard'/></model>");
        return tool({"check", "--fix"});
    };
    const Outcome spare = checkWith("Guard");
    EXPECT_EQ(spare.status, 0) << spare.err;
    EXPECT_THAT(spare.err, ::testing::HasSubstr("draft.xml:2: warning: Weft does not run"));
    EXPECT_THAT(game.read("Guard.btproj"), ::testing::HasSubstr(R"(<include path="old/draft.xml"/>)"));
    const Outcome used = checkWith("Draft");
    EXPECT_EQ(used.status, 1);
    EXPECT_THAT(used.err, ::testing::HasSubstr("draft.xml:2: error: Weft does not run"));
    EXPECT_THAT(used.err, ::testing::Not(::testing::HasSubstr("draft.xml:2: warning")));
}

TEST_F(TreeCommands, CheckAcceptsPartsThatOnlyWorkTogether) {
    writeTree("All", "<SubTree ID='A' pace='2'/>", "<include path='A.btree'/><include path='B.btree'/>");
    writeTree("A", "<SubTree ID='B' pace='{pace}'/>");
    writeTree("B", "<Translate speed='{pace}'/>");
    ASSERT_EQ(tool({"assets", "scan"}).status, 0);
    const Outcome checked = tool({"check", "--strict"});
    EXPECT_EQ(checked.status, 0) << checked.err;
}

} // namespace weft::testing
