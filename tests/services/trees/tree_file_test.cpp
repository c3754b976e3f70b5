#include "probes.hpp"

#include <weft/testing/corpus.hpp>
#include <weft/text/json_reader.hpp>
#include <weft/trees/tree_file.hpp>

namespace weft::testing {
namespace {

std::string runFaults(std::string_view file, std::string_view included = "") {
    ProbedGame game;
    game.folder.write("part.xml", included);
    game.begin(file);
    const std::string log = game.play();
    return log + game.faults();
}

TEST(TreeFiles, RealOnesGiveTheCountsOfTheCorpus) {
    WEFT_REQUIRE_CORPUS();
    int checked = 0;
    for (const auto& [name, facts] : corpusFacts()) {
        if (!name.starts_with("trees/")) {
            continue;
        }
        const std::string path = corpusFolder() + '/' + name;
        const std::string bytes = readFile(path);
        Diagnostics diagnostics;
        const std::optional<TreeFile> file = TreeFile::load({bytes, path}, diagnostics);
        ASSERT_TRUE(file && TreeFile::recognizes({bytes, path})) << diagnostics.text();
        const std::string json = toJson([&file](StateVisitor& visitor) { file->describe(visitor); });
        const std::optional<JsonValue> shown = parseJson({json, name}, diagnostics);
        for (const auto& [fact, value] : facts) {
            const JsonValue* count = shown->find("counts")->find(fact);
            EXPECT_EQ(count != nullptr ? count->text : "nothing", value) << name << ' ' << fact;
            ++checked;
        }
    }
    EXPECT_GT(checked, 0);
}

TEST(TreeFiles, RunTheirOnlyTreeAndWarnOfAMissingFormat) {
    EXPECT_THAT(
        runFaults("<root><BehaviorTree ID='Any name'><P name='a' do='S'/></BehaviorTree></root>"),
        ::testing::AllOf(::testing::StartsWith("aS"), ::testing::HasSubstr(":1: warning: <root> does not give")));
}

TEST(TreeFiles, ReplaceAnIncludedTreeByALaterOneAndIgnoreItsMainTree) {
    EXPECT_EQ(runFaults(treeFile("<Sequence><SubTree ID='A'/><SubTree ID='B'/></Sequence>",
                                 "<BehaviorTree ID='A'><Say value='own'/></BehaviorTree><include path='part.xml'/>"),
                        "<root BTCPP_format='4' main_tree_to_execute='B'><BehaviorTree ID='A'><Say value='a'/>"
                        "</BehaviorTree><BehaviorTree ID='B'><Say value='b'/></BehaviorTree></root>"),
              "own b");
}

TEST(TreeFiles, ReportFaultsOfStructure) {
    using ::testing::HasSubstr;
    const std::string leaf = "<AlwaysSuccess/>";
    EXPECT_THAT(runFaults("<root BTCPP_format='3'/>"), HasSubstr(":1: error: BTCPP_format must be 4"));
    EXPECT_THAT(runFaults(treeFile(leaf + leaf)), HasSubstr(":1: error: the tree Main must have one child, and has 2"));
    EXPECT_THAT(runFaults(treeFile(leaf, "<TreeNodesModel/><TreeNodesModel/>")),
                HasSubstr(":3: error: a file has at most one"));
    EXPECT_THAT(runFaults(treeFile(leaf, "<include path='gone.xml'/>")),
                HasSubstr(":3: error: gone.xml cannot be included"));
    EXPECT_THAT(runFaults(treeFile(leaf, "<include path='part.xml'/>"), "<root><include path='main.btree'/></root>"),
                HasSubstr("part.xml:1: error: main.btree includes itself"));
    EXPECT_THAT(
        runFaults("<root><BehaviorTree>" + leaf + "</BehaviorTree><include path='part.xml'/></root>", treeFile(leaf)),
        HasSubstr("there are 2 trees here, and nothing says which to run"));
}

TEST(TreeFiles, PassOverWhatTheFormatsOwnParserDoes) {
    const std::string faults = runFaults(
        treeFile("<Sequence _skipIf='' xml:space='default'>a note<SubTree ID='B'/></Sequence>",
                 "<Layout/><include path='part.xml' editable='true'/><BehaviorTree ID='Untitled'/>"
                 "<BehaviorTree ID='Draft'><SubTree/></BehaviorTree><TreeNodesModel><SubTree/><SubTree ID='B'>"
                 "<input_port/><input_port name='_autoremap'/></SubTree></TreeNodesModel>"),
        "<root BTCPP_format='4'><BehaviorTree ID='B'><Say value='{word}'/></BehaviorTree><TreeNodesModel>"
        "<SubTree ID='B'><input_port name='word' default='hello'/></SubTree></TreeNodesModel></root>");
    EXPECT_THAT(faults, ::testing::StartsWith("hello"));
    EXPECT_THAT(faults, ::testing::HasSubstr(":3: warning: the tree Untitled must have one child"));
    EXPECT_THAT(faults, ::testing::Not(::testing::HasSubstr("error")));
    EXPECT_THAT(runFaults(treeFile("<SubTree ID='Untitled'/>", "<BehaviorTree ID='Untitled'/>")),
                ::testing::HasSubstr(":3: error: the tree Untitled must have one child"));
    EXPECT_THAT(runFaults(treeFile("<AlwaysSuccess/>", "<include path='part.xml' ros_pkg='nav'/>")),
                ::testing::HasSubstr(":3: error: Weft cannot find the ROS package nav"));
}

TEST(TreeFiles, AGrootProjectRunsAndReloadsWithItsParts) {
    ProbedGame game;
    const auto part = [](const std::string& word) {
        return "<root BTCPP_format='4'><BehaviorTree ID='B'><Say value='" + word + "'/></BehaviorTree></root>";
    };
    game.folder.write("main.btproj", R"(<root BTCPP_format="4" project_name="main"><include path="Main.xml"/>
        <include path="parts/b.xml"/><TreeNodesModel><Action ID="Say" editable="true"/></TreeNodesModel></root>)");
    game.folder.write("Main.xml", treeFile("<SubTree ID='B'/>"));
    game.folder.write("parts/b.xml", part("one"));
    game.start().spawn("Pet");
    EXPECT_EQ(game.play(), "one");
    game.edit("parts/b.xml", part("two"));
    EXPECT_EQ(game.play(), "two");
    EXPECT_EQ(game.faults(), "");
}

TEST(TreeFiles, AreToldFromOtherXml) {
    EXPECT_FALSE(TreeFile::recognizes({"<root><item/></root>", "a.xml"}));
    EXPECT_FALSE(TreeFile::recognizes({"not even XML", "a.xml"}));
    EXPECT_TRUE(TreeFile::recognizes({"<root BTCPP_format='4'><BehaviorTree", "a.xml"}));
}

} // namespace
} // namespace weft::testing
