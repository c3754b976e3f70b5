// `weft run --soak`, on a game that has each kind of fault in turn.
#include <weft/core/files.hpp>
#include <weft/testing/weft_command.hpp>

#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <map>
#include <regex>

namespace weft::testing {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

class Soaking : public ::testing::Test {
protected:
    Soaking() {
        game.write("Config.ini", "[AssetWeb]\nPath = assets\n[Game]\nInitialWorld = urn:Yard\nPlugins = trouble\n"
                                 "[Input]\nMaps = urn:Keys\n[Soak]\nSwitchEvery = 100\nRewriteEvery = 50\n");
        game.write("plugins/trouble.so", readFile(WEFT_TROUBLE));
        game.write("assets/tokens/Pass.txt", "token");
        game.write("assets/Spark.flat", "<model name='Spark'><property name='Heat' type='Float32' value='1'/></model>");
        writeWorld("Yard", "Cart");
        writeWorld("Shed", "Barrow");
        // Keys that were all as likely as each other would hardly ever give this.
        game.write("assets/Keys.actionmap",
                   "<ActionMap><Event EventName='FIRE'><ActionsList><Action Flags='ON_ACTIVATE' ActionClsID='ACTION' "
                   "Semantic='KEY_F9' Modifiers='RCTRL|SHIFT' Taps='2'/></ActionsList></Event></ActionMap>");
    }

    void writeWorld(const std::string& name, const std::string& entity, const std::string& model = "Placeable") const {
        game.write("assets/" + name + ".xblock", "<game><entitySet><entity name='" + entity + "' modelName='" + model +
                                                     "'><property name='Position' value='2, 3, 0'/></entity>"
                                                     "</entitySet></game>");
    }

    [[nodiscard]] Command command(const std::string& arguments) const {
        const std::vector<std::string_view> words = split(arguments, " ");
        Command whole = weftCommand(game.path(), {words.begin(), words.end()});
        whole.environment.push_back("TMPDIR=" + temporary.path());
        return whole;
    }
    [[nodiscard]] Outcome weft(const std::string& arguments) const { return run(command(arguments)); }
    [[nodiscard]] Outcome soakWith(const std::string& trouble, const std::string& more = "") const {
        return weft("run --soak --steps 2400 --set Trouble.Kind=" + trouble + ' ' + more);
    }

    /// Checks that a soak failed and left one recording, which it named, and gives that.
    [[nodiscard]] std::string recordingOf(const Outcome& soak) const {
        EXPECT_EQ(soak.status, 1);
        EXPECT_EQ(soak.out, "");
        const std::vector<std::string> left = listFolder(temporary.path());
        EXPECT_EQ(left.size(), 1U) << soak.err;
        const std::string file = temporary.path(left.at(0));
        EXPECT_THAT(soak.err, ::testing::EndsWith(
                                  file + ": note: this is the recording of the failure; weft replay repeats it\n"));
        return file;
    }
    /// Checks that a soak failed with a message, and that its replay does.
    void expectFailure(const Outcome& soak, const std::string& pattern) const {
        EXPECT_THAT(soak.err, ContainsRegex(pattern));
        const Outcome replay = weft("replay " + recordingOf(soak));
        EXPECT_EQ(replay.status, 1);
        EXPECT_THAT(replay.err, ContainsRegex(pattern));
        EXPECT_THAT(replay.err, ::testing::EndsWith("and then the recorded run failed in the same way\n"));
    }
    [[nodiscard]] static std::string stepIn(const std::string& message) {
        std::smatch match;
        EXPECT_TRUE(std::regex_search(message, match, std::regex("step ([0-9]+)"))) << message;
        return match[1];
    }

    [[nodiscard]] std::map<std::string, std::filesystem::file_time_type> gameFiles() const {
        std::map<std::string, std::filesystem::file_time_type> times{
            {"", std::filesystem::last_write_time(game.path())}};
        for (const auto& entry : std::filesystem::recursive_directory_iterator(game.path())) {
            times[entry.path()] = entry.last_write_time();
        }
        return times;
    }

    TemporaryFolder game;
    TemporaryFolder temporary;
};

TEST_F(Soaking, ASoundGamePassesAndNoFileIsChangedOrLeft) {
    const auto before = gameFiles();
    const Outcome outcome = soakWith("none");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(outcome.out,
                ContainsRegex("^steps passed: 2400, device events: [1-9][0-9]+, world switches: [1-9][0-9], "
                              "asset rewrites: [1-9][0-9]+\nmemory is flat"));
    EXPECT_EQ(gameFiles(), before);
    EXPECT_THAT(listFolder(temporary.path()), ::testing::IsEmpty());
}

TEST_F(Soaking, ItUsesEveryKindOfInputAndItsReplayHasTheSameWorldsAndReloads) {
    game.write("assets/Cart.flat", "<model name='Cart'><mixin name='Placeable'/></model>");
    writeWorld("Yard", "Cart", "Cart");
    const std::string file = temporary.path("run.weftrec");
    const Outcome soak = weft("run --soak --steps 6000 --trace - --state - --record " + file);
    ASSERT_EQ(soak.status, 0) << soak.err;
    for (const char* kind : {"action-map", "world", "model"}) {
        EXPECT_THAT(soak.out, HasSubstr(std::string(R"("type":"reload","kind":")") + kind));
    }
    EXPECT_THAT(soak.out, Not(HasSubstr(R"("kind":"token")"))) << "its loader takes no other version";
    const Outcome replay = weft("replay " + file + " --trace - --state -");
    EXPECT_EQ(replay.status, 0);
    EXPECT_EQ(replay.err, "");
    EXPECT_TRUE(replay.out == soak.out);

    const std::string script = weft("replay " + file + " --to-input -").out;
    for (const char* event :
         {" down KEY_UP", " up KEY_F9", " down MOUSE_BUTTON_", " down GP_BUTTON_", " axis GP_AXIS_", " move ", " text ",
          " blur", " focus", " plug", " unplug", " pad=", " down PLACE_", " layout PLACE_"}) {
        EXPECT_THAT(script, HasSubstr(event));
    }
}

TEST_F(Soaking, TheSeedDecidesIt) {
    const auto stateFor = [this](const std::string& more) {
        return weft("run --soak --steps 300 --state - " + more).out;
    };
    const std::string first = stateFor("--seed 5");
    EXPECT_EQ(stateFor("--seed 5 --threads 1"), first);
    EXPECT_NE(stateFor("--seed 6"), first);
}

TEST_F(Soaking, ARewrittenWorldHasAnEntityMovedAndThenPutBack) {
    const std::string file = temporary.path("run.weftrec");
    const Outcome soak =
        weft("run --soak --steps 600 --set Soak.SwitchEvery=0 --set Soak.RewriteEvery=20 --trace - --record " + file);
    std::set<double> places;
    for (const Json& record : jsonLines(soak.out)) {
        if (record.at("type") == "reload" && record.at("name") == "Yard" && places.size() < 2) {
            const std::string until = std::to_string(record.at("step").get<int>() + 1);
            const Json state = Json::parse(weft("replay " + file + " --state - --until " + until).out);
            places.insert(propertiesIn(state, "Cart").at("Position").at(0).get<double>());
        }
    }
    EXPECT_THAT(places, ::testing::ElementsAre(2, 2 + 1.0 / 64));
}

TEST_F(Soaking, EveryWorldIsVisitedUnlessTheSettingsNameSome) {
    writeWorld("Shed", "Barrow", "Nonesuch");
    EXPECT_EQ(soakWith("none", "--set Soak.Worlds=urn:Yard").status, 0);
    expectFailure(soakWith("none"), "Shed.xblock:1: error: .*Nonesuch");
}

TEST_F(Soaking, TiledsRuleMapsAreNotVisited) {
    game.write("assets/rules.tmx", "<map width='1' height='1' tilewidth='4' tileheight='4'>"
                                   "<layer name='input_Ground'/><layer name='output_Walls'/></map>");
    EXPECT_EQ(soakWith("none").status, 0);
}

TEST_F(Soaking, AScriptOfInputHasItsTurnFirst) {
    game.write("keys", "199 down KEY_Q\n");
    const std::string file = temporary.path("run.weftrec");
    ASSERT_EQ(weft("run --soak --steps 400 --input keys --record " + file).status, 0);
    EXPECT_THAT(weft("replay " + file + " --to-input -").out, ContainsRegex("FILE\n199 down KEY_Q\n[23][0-9][0-9] "));
}

TEST_F(Soaking, AGameThatQuitsIsKeptGoingAlsoInTheReplay) {
    const std::string file = temporary.path("run.weftrec");
    const Outcome soak = soakWith("quit", "--state - --record " + file);
    EXPECT_EQ(soak.status, 0);
    EXPECT_GT(Json::parse(soak.out).at("services").at("Trouble").at("shots"), 5);
    EXPECT_EQ(weft("replay " + file).out, "2400 steps match\n");
}

TEST_F(Soaking, AWarningIsShownOnceAndIsNoFailure) {
    const Outcome outcome = soakWith("warning");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "weft: warning: the gun is hot\n");
}

TEST_F(Soaking, AnInterruptEndsItWithItsReport) {
    Process running(command("run --soak --trace -"));
    ASSERT_TRUE(eventually([&] { return !running.out().empty(); }));
    running.signal(SIGINT);
    const Outcome outcome = running.wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, ::testing::StartsWith("steps passed: "));
    EXPECT_THAT(listFolder(temporary.path()), ::testing::IsEmpty());
}

TEST_F(Soaking, AGameThatCannotStartLeavesNoRecording) {
    const Outcome outcome = soakWith("none", "--world urn:Nowhere");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, Not(HasSubstr("recording")));
    EXPECT_THAT(listFolder(temporary.path()), ::testing::IsEmpty());
}

struct Fault {
    std::string name;
    std::string trouble;
    std::string pattern;
    friend void PrintTo(const Fault& fault, std::ostream* out) { *out << fault.trouble; } // NOLINT(*-naming)
};

class Faults : public Soaking, public ::testing::WithParamInterface<Fault> {};

TEST_P(Faults, FailTheSoakAndThenItsReplay) {
    expectFailure(soakWith(GetParam().trouble), GetParam().pattern);
}

INSTANTIATE_TEST_SUITE_P(
    OfEachKind, Faults,
    ::testing::Values(
        Fault{"AnException", "throw", "at step [0-9]+, in Trouble: out of luck"},
        Fault{"AnExceptionBeforeTheInput", "early-throw", "at step [0-9]+, in Trouble: out of luck"},
        Fault{"AnExceptionInAPainter", "paint", "after step [0-9]+, in a painter of Trouble: out of luck"},
        Fault{"APainterThatWrites", "meddle", "drawing changed the state of Trouble"},
        Fault{"AReportedError", "error", "the gun is jammed\n.*after step [0-9]+, the game reported an error"},
        Fault{"AQuitWithAStatus", "quit-3", "at step [0-9]+, the game quit with status 3"},
        Fault{"ANanInAService", "service-nan", R"(after step [0-9]+, Trouble\.aim\.at\[1\] is nan)"},
        Fault{"AnInfinityThatIsHashedAsBytes", "bulk-inf", R"(Trouble\.bulk is -inf)"},
        Fault{"AnInfinityThatLastsOneStep", "spark-inf", R"(World\.entities\[Ember\]\.properties\.Heat is inf)"},
        Fault{"ALeak", "leak", "memory keeps growing; the least heap in use .* about [12][0-9]{3} bytes a step"}),
    [](const auto& fault) { return fault.param.name; });

TEST_F(Soaking, AReplayWritesTheStateInWhichACheckFailed) {
    const Outcome replay = weft("replay " + recordingOf(soakWith("spark-inf")) + " --state -");
    const Json state = Json::parse(replay.out);
    EXPECT_EQ(state.at("step"), std::stoi(stepIn(replay.err)) + 1);
    EXPECT_FALSE(propertiesIn(state, "Ember").is_null());
}

TEST_F(Soaking, ACrashIsNamedWithItsStepAndHappensAgainThere) {
    for (const char* trouble : {"crash", "early-crash"}) {
        const Outcome soak = soakWith(trouble);
        EXPECT_THAT(soak.err, ContainsRegex("error: the game crashed at step [0-9]+: Aborted"));
        const std::string file = recordingOf(soak);
        EXPECT_EQ(weft("replay " + file).status, 128 + SIGABRT) << trouble;
        EXPECT_EQ(weft("replay " + file + " --until " + stepIn(soak.err)).out, stepIn(soak.err) + " steps match\n");
        removeFile(file);
    }
}

TEST_F(Soaking, AGameThatLeavesTheProgramFails) {
    const Outcome soak = soakWith("exit");
    EXPECT_THAT(soak.err, ContainsRegex("error: the game left the program at step [0-9]+, with status 0"));
    EXPECT_EQ(weft("replay " + recordingOf(soak)).out, "");
}

TEST_F(Soaking, AHangIsEndedAndItsRecordingLeadsUpToIt) {
    const Outcome soak = soakWith("hang", "--set Soak.Timeout=4");
    EXPECT_THAT(soak.err, ContainsRegex("error: the game hung at step [0-9]+: it did not go on for 4 s"));
    EXPECT_THAT(weft("replay " + recordingOf(soak) + " --to-input -").out,
                ContainsRegex(stepIn(soak.err) + " down KEY_"));
}

TEST_F(Soaking, ALeakThatWouldTakeTheMachineEndsItEarly) {
    const Outcome soak = soakWith("runaway");
    expectFailure(soak, "memory keeps growing");
    EXPECT_EQ(weft("replay " + recordingOf(soak) + " --until 1000").status, 1) << "it has fewer steps";
}

TEST_F(Soaking, ACacheThatFillsAndMemoryThatComesAndGoesAreNoLeaks) {
    EXPECT_EQ(soakWith("cache").err, "");
    EXPECT_EQ(soakWith("sawtooth").err, "");
    EXPECT_EQ(soakWith("leak", "--set Soak.MemorySlack=5000").err, "");
}

// A sanitizer keeps what was freed resident, so under one a soak measures only the heap.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_F(Soaking, ALeakOutsideTheHeapIsFound) {
    expectFailure(soakWith("mapped-leak"), "memory keeps growing; the least resident memory");
}

#ifdef WEFT_HAS_PYTHON
TEST_F(Soaking, AScriptIsReloadedAndItsLeakIsFound) {
    game.write("assets/hoard.py", "import weft\n\n\nclass Hoard(weft.Behavior):\n"
                                  "    def on_create(self) -> None:\n        self.kept: list[object] = []\n\n"
                                  "    def on_step(self, seconds: float) -> None:\n"
                                  "        self.kept.append([str(each) for each in range(1000, 1040)])\n");
    game.write("assets/Hoarder.flat",
               "<model name='Hoarder'><mixin name='Placeable'/><behavior name='Hoard'/></model>");
    writeWorld("Yard", "Cart", "Hoarder");
    Outcome soak = soakWith("none", "--set Soak.SwitchEvery=0 --trace -");
    EXPECT_THAT(std::exchange(soak.out, ""), ContainsRegex(R"("type":"reload"[^}]*"name":"hoard")"));
    expectFailure(soak, "memory keeps growing");
}
#endif
#endif

} // namespace weft::testing
