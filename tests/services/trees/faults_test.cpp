#include "probes.hpp"

#include <weft/testing/errors.hpp>

namespace weft::testing {

TEST(TreeFaults, AreReportedWithTheirLineAndCause) {
    const std::vector<std::pair<const char*, const char*>> faulty{
        {"<Sequense><AlwaysSuccess/></Sequense>", "there is no node Sequense; did you mean Sequence?"},
        {"<Sleep msec='1' msce='1'/>", "Sleep has no port msce; did you mean msec?"},
        {"<Sleep/>", "Sleep needs the port msec"},
        {"<Sleep msec='-1'/>", "msec must be a whole number from 0 to 4294967295, not \"-1\""},
        {"<Constant status='maybe'/>", "status must be one of success|failure|running"},
        {"<Sequence/>", "Sequence takes 1 or more children, and has 0"},
        {"<Inverter><AlwaysSuccess/><AlwaysSuccess/></Inverter>", "Inverter takes 1 child, and has 2"},
        {"<IfThenElse><AlwaysSuccess/></IfThenElse>", "IfThenElse takes 2 to 3 children, and has 1"},
        {"<ErrorHandler><AlwaysSuccess/></ErrorHandler>", "ErrorHandler takes 2 children, and has 1"},
        {"<AlwaysSuccess><AlwaysSuccess/></AlwaysSuccess>", "AlwaysSuccess takes 0 children, and has 1"},
        {"<Parallel success_count='2'><AlwaysSuccess/></Parallel>", "Parallel: success_count is 2, which is more"},
        {"<Repeat num_cycles='-2'><AlwaysSuccess/></Repeat>", "Repeat: num_cycles must be 0 or more, or -1"},
        {"<RandomChoice weights='1,2'><AlwaysSuccess/></RandomChoice>", "RandomChoice: weights must be a number for"},
        {"<Script code='a:=1'/>", "Weft does not run BehaviorTree.CPP's node Script"},
        {"<AlwaysSuccess _skipIf='a'/>", "_skipIf holds a script, which Weft does not run"},
        {"<SubTree ID='Mian'/>", "there is no tree Mian; did you mean Main?"},
        {"<SubTree ID='Main'/>", "the tree Main contains itself: Main -> Main"},
        {"<AddOne to='n'/>", "to is written by the node, so it needs an entry or a property; write {n}"},
        {"<Say value='{}'/>", "between the braces there must be one key"},
        {"<SetBlackboard value='1' output_key='{n}'/>", "output_key takes a bare name; write n"},
        {"<SetBlackboard value='{a}' output_key='b'/>", "there is no entry a"},
        {"<Sequence><AddOne to='{n}'/><SayPoint value='{n}'/></Sequence>",
         "value has the type Point2, but the entry n has the type SInt32"},
        {"<Sequence><SetBlackboard value='far' output_key='n'/><SayNumber value='{n}'/></Sequence>",
         "n must be a number such as 2.5, not \"far\""},
        {"<Action/>", "<Action> needs an ID"},
        {"<P name='a' do='K'/>", "P: it gave Skipped"},
    };
    for (const auto& [nodes, message] : faulty) {
        EXPECT_THAT(faultsOf(nodes), ::testing::HasSubstr(std::string("main.btree:2: error: ") + message)) << nodes;
    }
}

TEST(TreeFaults, AreAllFoundInOnePassAndStopTheTreeFromRunning) {
    ProbedGame game;
    game.begin(treeFile("<Sequence><P name='a' do='S'/>\n<Nope/>\n<Sleep/>\n<Inverter/></Sequence>"));
    EXPECT_EQ(game.play(), "");
    EXPECT_EQ(game.game->diagnostics().errorCount(), 3U);
}

TEST(TreeFaults, AnEditorsOwnAttributesAreNone) {
    EXPECT_EQ(logOf("<Control ID='Sequence' name='all' _collapsed='true'><Action ID='P' name='a' do='S'/></Control>"),
              "aS");
}

TEST(TreeFaults, AMisspeltKeyGetsAWarning) {
    EXPECT_THAT(faultsOf("<Sequence><AddOne to='{count}'/><SayNumber value='{cuont}'/></Sequence>"),
                ::testing::HasSubstr(":2: warning: nothing writes the entry cuont; did you mean count?"));
}

TEST(TreeFaults, RecursionThroughOtherTreesNamesTheLoop) {
    EXPECT_THAT(faultsOf("<SubTree ID='A'/>", "<BehaviorTree ID='A'><SubTree ID='B'/></BehaviorTree>\n"
                                              "<BehaviorTree ID='B'><SubTree ID='A'/></BehaviorTree>"),
                ::testing::HasSubstr(":4: error: the tree A contains itself: A -> B -> A"));
}

TEST(TreeFaults, SubtreesThatMultiplyOrNestPastTheLimitAreRefusedAtOnce) {
    std::string doubling = "<BehaviorTree ID='T60'><AlwaysSuccess/></BehaviorTree>";
    std::string nesting = "<BehaviorTree ID='T300'><AlwaysSuccess/></BehaviorTree>";
    for (int level = 0; level < 300; ++level) {
        const std::string next = fmt::format("<SubTree ID='T{}'/>", level + 1);
        nesting += fmt::format("<BehaviorTree ID='T{}'>{}</BehaviorTree>", level, next);
        doubling += level < 60
                        ? fmt::format("<BehaviorTree ID='T{0}'><Sequence>{1}{1}</Sequence></BehaviorTree>", level, next)
                        : "";
    }
    for (const std::string& trees : {doubling, nesting}) {
        EXPECT_THAT(faultsOf("<SubTree ID='T0'/>", trees),
                    ::testing::HasSubstr("the tree Main has more than 65535 nodes or nests more than 256 deep"));
    }
}

TEST(TreeFaults, AttributesAndTextThatSubtreesMultiplyAreRefusedUnbuilt) {
    // The last tree is used 2^13 times, in about 33,000 nodes.
    const auto faultsWith = [](const std::string& last, const std::string& declared) {
        std::string trees = fmt::format("<BehaviorTree ID='T13'>{}</BehaviorTree>"
                                        "<TreeNodesModel><SubTree ID='T13'>{}</SubTree></TreeNodesModel>",
                                        last, declared);
        for (int level = 0; level < 13; ++level) {
            trees += fmt::format("<BehaviorTree ID='T{0}'><Sequence><SubTree ID='T{1}'/><SubTree ID='T{1}'/>"
                                 "</Sequence></BehaviorTree>",
                                 level, level + 1);
        }
        return faultsOf("<SubTree ID='T0'/>", trees);
    };
    std::string attributes;
    std::string ports;
    for (int index = 0; index < 64; ++index) {
        attributes += fmt::format(" _a{}=''", index);
        ports += fmt::format("<input_port name='a{}' default='1'/>", index);
    }
    const auto isRefused = ::testing::HasSubstr(":2: error: with its subtrees, the tree Main has more than 500000 "
                                                "attributes or 64 MB of text");
    EXPECT_THAT(faultsWith("<Say value='" + std::string(8192, 'x') + "'/>", ""), isRefused);
    EXPECT_THAT(faultsWith("<AlwaysSuccess" + attributes + "/>", ""), isRefused);
    EXPECT_THAT(faultsWith("<AlwaysSuccess/>", ports), isRefused);
    EXPECT_EQ(faultsWith("<AlwaysSuccess/>", ""), "");
}

TEST(TreeFaults, OnlyTheFirstOfAFloodGetASuggestion) {
    for (const auto* node : {"<SubTree ID='Mian#'/>", "<Sleep msec='{count#}'/>", "<AlwaysSuccess#/>"}) {
        std::string nodes = "<Sequence><AlwaysFailure/><AddOne to='{count}'/>";
        for (std::size_t index = 0; index <= Diagnostics::kMaxSearches; ++index) {
            const std::string_view text(node);
            nodes += fmt::format("{}{}{}", text.substr(0, text.find('#')), index, text.substr(text.find('#') + 1));
        }
        ProbedGame game;
        game.begin(treeFile(nodes + "</Sequence>"));
        game.step();
        const std::vector<Diagnostic>& faults = game.game->diagnostics().all();
        ASSERT_EQ(faults.size(), Diagnostics::kMaxSearches + 1) << node;
        EXPECT_NE(faults.front().hint, "") << node;
        EXPECT_EQ(faults.back().hint, "") << node;
    }
}

TEST(TreeFaults, AnExceptionNamesTheNodeAndWhatRanIsStillHaltedOnce) {
    ProbedGame game;
    game.begin(treeFile("<Parallel><P name='a' do='R'/>\n<Inverter><P name='b' do='X'/></Inverter></Parallel>"));
    EXPECT_THAT(errorOf([&] { game.step(); }), ::testing::AllOf(::testing::HasSubstr("main.btree:3: "),
                                                                ::testing::HasSubstr("node P of Rex: it broke")));
    game.host->unloadPlugin("1");
    EXPECT_EQ(game.heard(), "aR bX a!");
}

} // namespace weft::testing
