// A traced run ticks every node as itself. It is the reference for the jumps that other runs take.
#include "probes.hpp"

#include <weft/text/json_reader.hpp>

namespace weft::testing {
namespace {

class RandomTree {
public:
    explicit RandomTree(std::uint64_t seed) : random_(seed, "tree") {}

    std::string node(int depth) {
        struct Kind {
            const char* name;
            const char* ports;
            std::uint64_t children;
        };
        static constexpr auto kKinds = std::to_array<Kind>({{"Sequence", "", 3},
                                                            {"Sequence", "", 2},
                                                            {"Fallback", "", 3},
                                                            {"Fallback", "", 1},
                                                            {"ErrorHandler", "", 2},
                                                            {"Inverter", "", 1},
                                                            {"ForceSuccess", "", 1},
                                                            {"ForceFailure", "", 1},
                                                            {"ReactiveSequence", "", 2},
                                                            {"ReactiveFallback", "", 3},
                                                            {"Parallel", "success_count='1'", 2},
                                                            {"Timeout", "msec='300'", 1},
                                                            {"SequenceWithMemory", "", 2},
                                                            {"Repeat", "num_cycles='2'", 1},
                                                            {"RunOnce", "", 1},
                                                            {"RandomChoice", "", 2}});
        if (depth == 0 || random_.below(8) == 0) {
            std::string script;
            while (script.size() < 30) {
                script += kStatusLetters[random_.below(3)];
            }
            return fmt::format("<P name='p{}.' do='{}'/>", ++probes_, script);
        }
        const Kind& kind = kKinds.at(random_.below(kKinds.size()));
        std::string children;
        for (std::uint64_t child = 0; child < kind.children; ++child) {
            children += node(depth - 1);
        }
        return fmt::format("<{0} {1}>{2}</{0}>", kind.name, kind.ports, children);
    }

private:
    Random random_;
    int probes_ = 0;
};

/// Follows a log: a probe may be halted only while it runs.
void followHalts(std::string_view log, std::set<std::string>& running) {
    for (const std::string_view word : split(log, " ")) {
        const std::string probe(word.substr(0, word.size() - 1));
        const bool wasRunning = running.erase(probe) > 0;
        EXPECT_TRUE(wasRunning || !word.ends_with('!')) << word;
        if (word.ends_with('R')) {
            running.insert(probe);
        }
    }
}

TEST(TreeJumps, TickHaltAndHashAsOrdinaryNodesDoAndHaltEachRunningNodeOnce) {
    for (std::uint64_t seed = 0; seed < 60 && !HasFailure(); ++seed) {
        const std::string file = treeFile(RandomTree(seed).node(5));
        SCOPED_TRACE(file);
        ProbedGame fast;
        ProbedGame plain(true);
        fast.begin(file);
        plain.begin(file);
        std::set<std::string> running;
        for (int step = 0; step < 30; ++step) {
            const std::string log = fast.play();
            EXPECT_EQ(log, plain.play());
            EXPECT_EQ(fast.thinkers().runningNodes(fast.rex), plain.thinkers().runningNodes(plain.rex));
            EXPECT_EQ(fast.host->stateHash(), plain.host->stateHash());
            followHalts(log, running);
        }
        fast.world().destroy(fast.rex);
        followHalts(fast.play(), running);
        EXPECT_THAT(running, ::testing::IsEmpty());
        EXPECT_EQ(fast.faults(), "");
    }
}

/// The status that a trace last gave each node, in the order of the file.
std::vector<std::string> tracedStatuses(const std::string& trace, std::size_t nodeCount) {
    std::vector<std::string> statuses(nodeCount, "idle");
    Diagnostics ignored;
    for (const std::string_view line : split(trace, "\n")) {
        const JsonValue record = parseJson({std::string(line), "trace"}, ignored).value();
        statuses.at(static_cast<std::size_t>(record.find("number")->number) - 1) = record.find("status")->text;
    }
    return statuses;
}

TEST(TreeJumps, AWatchedTreeShowsTheStatusesOfATraceAndRunsTheSame) {
    const std::array<std::string, 6> words{"success", "failure", "running", "skipped", "halted", "idle"};
    for (std::uint64_t seed = 0; seed < 30 && !HasFailure(); ++seed) {
        const std::string file = treeFile(RandomTree(seed).node(4));
        SCOPED_TRACE(file);
        ProbedGame watched;
        ProbedGame traced(true);
        watched.begin(file);
        traced.begin(file);
        watched.thinkers().watch(watched.rex);
        for (int step = 0; step < 12; ++step) {
            EXPECT_EQ(watched.play(), traced.play());
            EXPECT_EQ(watched.host->stateHash(), traced.host->stateHash());
            std::vector<std::string> shown;
            const TreeView view = watched.thinkers().view(watched.rex).value();
            shown.reserve(view.nodes.size());
            for (const NodeView& node : view.nodes) {
                shown.push_back(words.at(static_cast<std::size_t>(node.status)));
            }
            EXPECT_EQ(shown, tracedStatuses(traced.trace, shown.size())) << "at step " << step;
        }
    }
}

TEST(TreeJumps, ReachAndResumeAtTheEndOfAVeryLongSequence) {
    std::string nodes = "<Sequence><AddOne to='{n}'/>";
    for (int count = 0; count < 5000; ++count) {
        nodes += "<AddOne from='{n}' to='{n}'/>";
    }
    EXPECT_EQ(logOf(nodes + "<Say value='{n}'/><P name='a' do='R'/></Sequence>", 2), "5001 aR | aR");
}

TEST(TreeState, TheHashSeesEntriesTimersAndWhichNodeRuns) {
    const auto hashOf = [](std::string_view text, int number, int time, std::string_view script) {
        ProbedGame game;
        game.begin(
            treeFile(fmt::format("<Parallel><SetBlackboard value='{}' output_key='t'/><AddOne from='{}' to='{{n}}'/>"
                                 "<Sleep msec='{}'/><Sequence><P name='a' do='{}'/><P name='b' do='R'/></Sequence>"
                                 "</Parallel>",
                                 text, number, time, script)));
        game.step();
        return game.host->stateHash();
    };
    const std::uint64_t hash = hashOf("x", 1, 500, "R");
    EXPECT_EQ(hashOf("x", 1, 500, "R"), hash);
    EXPECT_NE(hashOf("y", 1, 500, "R"), hash);
    EXPECT_NE(hashOf("x", 2, 500, "R"), hash);
    EXPECT_NE(hashOf("x", 1, 600, "R"), hash);
    EXPECT_NE(hashOf("x", 1, 500, "S"), hash);
}

TEST(TreeState, ListsTheRunningNodesAndTheBlackboard) {
    ProbedGame game;
    game.begin(treeFile("<Sequence><AddOne to='{n}'/><Sleep name='nap' msec='900'/><AddOne to='{m}'/></Sequence>"));
    game.step();
    EXPECT_THAT(game.host->stateJson(),
                ::testing::HasSubstr(R"("thinkers":[{"name":"Rex","tree":"Main","running":["Sequence","nap"],)"
                                     R"("blackboard":{"n":1,"m":null}}])"));
}

TEST(TreeState, ShowsAnEntryAsItDoesAProperty) {
    ProbedGame game;
    game.model("Painted", R"(<mixin name="Pet"/><property name="Coat" type="Color" value="1, 0.5, 0"/>)");
    game.begin(treeFile("<Sequence><SetBlackboard value='{.Coat}' output_key='coat'/>"
                        "<SetBlackboard value='{.Mood}' output_key='mood'/></Sequence>"),
               "Painted");
    game.step();
    EXPECT_THAT(game.host->stateJson(), ::testing::HasSubstr(R"("Coat":[1.0,0.5,0.0])"));
    EXPECT_THAT(game.host->stateJson(), ::testing::HasSubstr(R"("blackboard":{"coat":[1.0,0.5,0.0],"mood":"calm"})"));
}

} // namespace
} // namespace weft::testing
