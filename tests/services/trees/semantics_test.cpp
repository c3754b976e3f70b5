// The order of ticks and halts, worked out from the table in docs/trees.md. A step is 100 ms.
#include "probes.hpp"

namespace weft::testing {
namespace {

struct Worked {
    const char* name;
    const char* tree;
    const char* log;
};

void PrintTo(const Worked& worked, std::ostream* out) {
    *out << worked.name;
}

/// Writes `a:RS` out as a probe.
std::string withProbes(std::string_view text) {
    std::string nodes;
    for (const std::string_view word : split(text, " ")) {
        nodes += word.size() > 2 && word[1] == ':' ? fmt::format("<P name='{}' do='{}'/>", word[0], word.substr(2))
                                                   : std::string(word) + ' ';
    }
    return nodes;
}

constexpr auto kWorked = std::to_array<Worked>({
    {"SequenceResumesAtItsRunningChildAndThenStartsAgain", "<Sequence> a:S b:RS c:S </Sequence>",
     "aS bR =R | bS cS =S | aS bS cS =S"},
    {"SequenceStopsAtAFailure", "<Sequence> a:S b:RF c:S </Sequence>", "aS bR =R | bF =F | aS bF =F"},
    {"FallbackResumesAtItsRunningChild", "<Fallback> a:F b:RF c:SF </Fallback>", "aF bR =R | bF cS =S | aF bF cF =F"},
    {"SequenceWithMemoryYieldsOnlyAfterAChildThatTookNoTime", "<SequenceWithMemory> a:S b:RS c:S </SequenceWithMemory>",
     "aS =R | bR =R | bS cS =S | aS =R"},
    {"SequenceWithMemoryKeepsItsPlaceAfterAFailure", "<SequenceWithMemory> a:S b:FS </SequenceWithMemory>",
     "aS =R | bF =F | bS =S | aS =R"},
    {"SequenceWithMemoryKeepsItsPlaceAfterAHalt",
     "<ReactiveSequence> g:SSFS <SequenceWithMemory> a:S b:R </SequenceWithMemory> </ReactiveSequence>",
     "gS aS =R | gS bR =R | gF b! =F | gS bR =R"},
    {"SequenceForgetsItsPlaceAfterAHalt", "<ReactiveSequence> g:SFS <Sequence> a:S b:R </Sequence> </ReactiveSequence>",
     "gS aS bR =R | gF b! =F | gS aS bR =R"},
    {"ReactiveSequenceTicksTheNewChildBeforeItHaltsTheOld", "<ReactiveSequence> a:SRS b:RS </ReactiveSequence>",
     "aS bR =R | aR b! =R | aS bS =S"},
    {"ReactiveFallbackHaltsALaterChild", "<ReactiveFallback> a:FRFSF b:RRF </ReactiveFallback>",
     "aF bR =R | aR b! =R | aF bR =R | aS b! =S | aF bF =F"},
    {"ParallelTicksOnlyUnfinishedChildren", "<Parallel> a:S b:RRS c:RS </Parallel>", "aS bR cR =R | bR cS =R | bS =S"},
    {"ParallelTestsAfterEachChild", "<Parallel success_count='1'> a:R b:RS c:R </Parallel>",
     "aR bR cR =R | aR bS a! c! =S"},
    {"ParallelFailsAtItsFailureCount", "<Parallel success_count='1' failure_count='2'> a:F b:RF c:R </Parallel>",
     "aF bR cR =R | bF c! =F"},
    {"ParallelFailsWhenTooFewRemain", "<Parallel success_count='2' failure_count='-1'> a:F b:R c:F </Parallel>",
     "aF bR cF b! =F"},
    {"ParallelCountsBackFromTheNumberOfChildren", "<Parallel success_count='-2'> a:R b:S c:S </Parallel>",
     "aR bS cS a! =S"},
    {"ParallelCountsASkipAsASuccessWithANegativeCount", "<Parallel> <RunOnce> a:S </RunOnce> b:S </Parallel>",
     "aS bS =S | bS =S"},
    {"ParallelDoesNotCountASkipOtherwise", "<Parallel success_count='2'> <RunOnce> a:S </RunOnce> b:S </Parallel>",
     "aS bS =S | bS =R | =R"},
    {"ParallelAllStopsNoChildEarly", "<ParallelAll> a:FS b:RS </ParallelAll>", "aF bR =R | bS =F | aS bS =S"},
    {"ParallelAllForgivesFewerFailuresThanItsCount", "<ParallelAll max_failures='-1'> a:F b:SF </ParallelAll>",
     "aF bS =S | aF bF =F"},
    {"ParallelAllWithZeroAlwaysFails", "<ParallelAll max_failures='0'> a:S </ParallelAll>", "aS =F"},
    {"ParallelAllIsSkippedIfEveryChildIs", "<ParallelAll> <RunOnce> a:S </RunOnce> </ParallelAll>", "aS =S | =K"},
    {"IfThenElseDoesNotAskAgainWhileItsBranchRuns", "<IfThenElse> c:RSF t:RF e:S </IfThenElse>",
     "cR =R | cS tR =R | tF =F | cF eS =S"},
    {"IfThenElseFailsWithNoElse", "<IfThenElse> c:F t:S </IfThenElse>", "cF =F"},
    {"WhileDoElseHaltsTheOldBranchBeforeItTicksTheNew", "<WhileDoElse> c:SRFS t:RS e:R </WhileDoElse>",
     "cS tR =R | cR =R | cF t! eR =R | cS e! tS =S"},
    {"WhileDoElseFailsWithNoElse", "<WhileDoElse> c:SF t:R </WhileDoElse>", "cS tR =R | cF t! =F"},
    {"InverterSwaps", "<Inverter> a:SFR </Inverter>", "aS =F | aF =S | aR =R"},
    {"ForceSuccessPassesOnlyRunning", "<ForceSuccess> a:SFR </ForceSuccess>", "aS =S | aF =S | aR =R"},
    {"ForceFailurePassesOnlyRunning", "<ForceFailure> a:SFR </ForceFailure>", "aS =F | aF =F | aR =R"},
    {"RepeatYieldsBetweenCyclesThatTakeNoTime", "<Repeat num_cycles='3'> a:S </Repeat>",
     "aS =R | aS =R | aS =S | aS =R"},
    {"RepeatGoesStraightOnAfterACycleThatTookTime", "<Repeat num_cycles='2'> a:RSRS </Repeat>",
     "aR =R | aS aR =R | aS =S"},
    {"RepeatForgetsItsCountAtAFailure", "<Repeat num_cycles='2'> a:SFS </Repeat>", "aS =R | aF =F | aS =R | aS =S"},
    {"RepeatZeroTicksNothing", "<Repeat num_cycles='0'> a:F </Repeat>", "=S"},
    {"RepeatWithoutEndStillYields", "<Repeat num_cycles='-1'> a:S </Repeat>", "aS =R | aS =R | aS =R"},
    {"RetryCountsTheFirstTry", "<RetryUntilSuccessful num_attempts='2'> a:FFFS </RetryUntilSuccessful>",
     "aF =R | aF =F | aF =R | aS =S"},
    {"RetryZeroTicksNothing", "<RetryUntilSuccessful num_attempts='0'> a:S </RetryUntilSuccessful>", "=F"},
    {"KeepRunningTicksItsChildOnceATick", "<KeepRunningUntilFailure> a:RSSF </KeepRunningUntilFailure>",
     "aR =R | aS =R | aS =R | aF =F"},
    {"TimeoutHaltsItsChildAndStartsAfresh", "<Timeout msec='200'> a:R </Timeout>",
     "aR =R | aR =R | a! =F | aR =R | aR =R | a! =F"},
    {"TimeoutPassesAResultInTime", "<Timeout msec='200'> a:RS </Timeout>", "aR =R | aS =S"},
    {"TimeoutZeroIsNoLimit", "<Timeout msec='0'> a:R </Timeout>", "aR =R | aR =R"},
    {"DelayRoundsUpToAStep", "<Delay delay_msec='101'> a:RF </Delay>", "=R | =R | aR =R | aF =F | =R"},
    {"DelayZeroStillTakesATick", "<Delay delay_msec='0'> a:S </Delay>", "=R | aS =S"},
    {"SleepTakesItsTime", "<Sleep msec='300'/>", "=R | =R | =R | =S | =R"},
    {"SleepZeroTakesNone", "<Sleep msec='0'/>", "=S"},
    {"SleepStartsCleanAfterAHalt", "<ReactiveSequence> g:SFS <Sleep msec='200'/> </ReactiveSequence>",
     "gS =R | gF =F | gS =R | gS =R | gS =S"},
    {"WaitForIsNotLengthenedByAFloatsRounding", "<WaitFor time='0.3'/>", "=R | =R | =R | =S"},
    {"RunOnceIsSkippedOnceItHasFinished", "<RunOnce> a:RF </RunOnce>", "aR =R | aF =F | =K"},
    {"RunOnceCanKeepItsResult", "<RunOnce then_skip='false'> a:FS </RunOnce>", "aF =F | =F"},
    {"RunOnceRemembersThroughAHalt",
     "<ReactiveSequence> g:SFS <Sequence> <RunOnce> a:S </RunOnce> b:R </Sequence> </ReactiveSequence>",
     "gS aS bR =R | gF b! =F | gS bR =R"},
    {"FallbackStepsOverASkip", "<Fallback> <RunOnce> a:S </RunOnce> b:F </Fallback>", "aS =S | bF =F"},
    {"ASkipPassesUpThroughDecoratorsAndLoneChildren",
     "<Sequence> <ReactiveFallback> <Inverter> <ForceFailure> <Timeout msec='900'> <Repeat num_cycles='1'> <RunOnce> "
     "a:S "
     "</RunOnce> </Repeat> </Timeout> </ForceFailure> </Inverter> </ReactiveFallback> </Sequence>",
     "aS =S | =K"},
    {"ErrorHandlerRunsItsSecondChildOnlyAfterAFailure", "<ErrorHandler> a:SRF h:RSF </ErrorHandler>",
     "aS =S | aR =R | aF hR =R | hS =S | aF hF =F"},
    {"ErrorHandlerTakesASkipForNoError", "<ErrorHandler> <RunOnce> a:S </RunOnce> h:S </ErrorHandler>", "aS =S | =K"},
    {"ConstantsGiveTheirStatus",
     "<Parallel failure_count='-1' success_count='5'> <Result> <Constant status='completed'/> </Result> <Result> "
     "<Constant status='RUNNING'/> </Result> <Result> <AlwaysSuccess/> </Result> <Result> <Constant/> </Result> "
     "<Result> <Constant status='failed'/> </Result> </Parallel>",
     "=S =R =S =S =F =! =F"},
    {"ChildrenAreHaltedInOrderAndBeforeTheirParents",
     "<ReactiveSequence> g:SF <Parallel> <Result> a:R </Result> b:R </Parallel> </ReactiveSequence>",
     "gS aR =R bR =R | gF a! =! b! =F"},
});

class Semantics : public ::testing::TestWithParam<Worked> {};

TEST_P(Semantics, Hold) {
    const std::string_view log = GetParam().log;
    for (const bool isTraced : {false, true}) {
        ProbedGame game(isTraced);
        game.begin(treeFile("<Result>" + withProbes(GetParam().tree) + "</Result>"));
        EXPECT_EQ(game.play(1 + static_cast<int>(std::ranges::count(log, '|'))), log);
        EXPECT_EQ(game.faults(), "");
    }
}

INSTANTIATE_TEST_SUITE_P(Of, Semantics, ::testing::ValuesIn(kWorked), ::testing::PrintToStringParamName());

TEST(TreeTrace, HasEachChangeOfStatusAndNoRepeat) {
    ProbedGame game(true);
    game.begin(treeFile(withProbes("<ReactiveFallback> g:FFS a:R </ReactiveFallback>")));
    game.step(4);
    const auto record = [](int step, int number, const char* node, const char* name, const char* status) {
        return fmt::format(R"({{"step":{},"type":"tree","entity":"Rex","tree":"Main","number":{},"node":"{}",)"
                           R"("name":"{}","status":"{}"}})",
                           step, number, node, name, status);
    };
    const char* root = "ReactiveFallback";
    EXPECT_EQ(trim(game.trace), join({record(0, 2, "P", "g", "failure"), record(0, 3, "P", "a", "running"),
                                      record(0, 1, root, root, "running"), record(2, 2, "P", "g", "success"),
                                      record(2, 3, "P", "a", "halted"), record(2, 1, root, root, "success")},
                                     "\n"));
}

TEST(TreeChance, WaitForDrawsAfreshAtEachStartAndSpansItsRange) {
    const std::string log = logOf("<Result><WaitFor time='0.2' random='0.4'/></Result>", 1200);
    std::map<std::ptrdiff_t, int> waits;
    for (const std::string_view wait : split(std::string_view(log).substr(0, log.rfind('S')), "S")) {
        ++waits[std::ranges::count(wait, 'R')];
    }
    // From 2 to 6 steps, rounded up: 3 to 6, each a quarter of about 218 waits.
    const auto aQuarter = ::testing::AllOf(::testing::Gt(33), ::testing::Lt(77));
    using ::testing::Pair;
    EXPECT_THAT(waits,
                ::testing::ElementsAre(Pair(3, aQuarter), Pair(4, aQuarter), Pair(5, aQuarter), Pair(6, aQuarter)));
}

TEST(TreeChance, RandomChoiceFollowsItsWeights) {
    const std::string log = logOf(withProbes("<RandomChoice weights='3,0,1'> a:S b:S c:S </RandomChoice>"), 1000);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(log, 'a')), 750, 55);
    EXPECT_EQ(std::ranges::count(log, 'b'), 0);
    EXPECT_EQ(std::ranges::count(log, 'a') + std::ranges::count(log, 'c'), 1000);
}

TEST(TreeChance, RandomChoiceStaysWithARunningChild) {
    EXPECT_THAT(logOf(withProbes("<RandomChoice> a:RRRRF b:RRRRF </RandomChoice>"), 5),
                ::testing::AnyOf("aR | aR | aR | aR | aF", "bR | bR | bR | bR | bF"));
}

TEST(TreeChance, AnEntitysDrawsDependOnTheSeedAndNotOnOtherEntities) {
    const auto countsOf = [](const std::string& seed, int others) {
        ProbedGame game;
        game.seed = seed;
        game.begin(treeFile("<RandomChoice><AddOne from='{.Count}' to='{.Count}'/><AlwaysSuccess/></RandomChoice>"));
        for (; others > 0; --others) {
            game.world().spawn("Pet");
        }
        std::vector<std::int32_t> counts;
        while (counts.size() < 40) {
            game.step();
            counts.push_back(game.get<std::int32_t>("Count"));
        }
        return counts;
    };
    EXPECT_EQ(countsOf("1", 0), countsOf("1", 3));
    EXPECT_NE(countsOf("1", 0), countsOf("2", 0));
}

} // namespace
} // namespace weft::testing
