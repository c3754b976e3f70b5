// How the plugin is loaded, and what hosts share and do not.
#include "script_game.hpp"

#include <weft/core/files.hpp>
#include <weft/standard/script_engine.hpp>

#include <filesystem>
#include <thread>

namespace weft::testing {
namespace {

const std::string kGambler = R"(
    import random
    draws = []
    def on_step(self, seconds):
        import random, notes
        self.draws.append(random.gauss(0, 1))
        notes.steps = getattr(notes, "steps", 0) + 1
        self.entity.Position = (sum(self.draws), len(self.draws), notes.steps))";

Vec3 gamble(const ScriptGame& rig, const std::string& seed, std::uint64_t steps) {
    HeadlessGame game(GameOptions{.folder = rig.folder.path(), .settings = {"Game.Seed=" + seed}});
    game.step(steps);
    return game.get<Vec3>("Gambler", "Position");
}

/// Steps another game in the middle of its own.
class Dreamer final : public Behavior {
public:
    explicit Dreamer(HeadlessGame& dream) : dream_(dream) {}
    void onStep(float /*seconds*/) override { dream_.step(2); }

private:
    HeadlessGame& dream_;
};

/// Weft in another folder, without its plugins.
void copyHost(const TemporaryFolder& to) {
    namespace fs = std::filesystem;
    fs::create_directories(to.path("bin"));
    fs::create_directories(to.path("lib"));
    fs::copy(WEFT_BINARY_FOLDER "/bin/weft", to.path("bin"));
    fs::copy(WEFT_BINARY_FOLDER "/lib/weft", to.path("lib/weft"));
}

} // namespace

TEST(Loading, ThePluginLoadsOnlyForAGameThatHasAScript) {
    ScriptGame rig;
    EXPECT_TRUE(rig.start().host().context().isRunning("Scripts"));
    removeFile(rig.folder.path("notes.py"));
    EXPECT_EQ(rig.start().host().context().registry().names<ScriptEngine>().size(), 0);
    Command command = weftCommand(rig.folder.path(), {"run", "--headless", "--steps", "1"});
    command.environment.emplace_back("LD_DEBUG=files");
    EXPECT_THAT(run(command).err, AllOf(HasSubstr("libweft_world"), Not(HasSubstr("libpython"))));
}

TEST(Loading, WithoutThePluginAGameWithScriptsIsToldWhatItLacks) {
    const ScriptGame rig;
    const TemporaryFolder host;
    copyHost(host);
    for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
             {"run", "--headless", "--steps", "1"}, {"check"}, {"show", "notes.py"}}) {
        Command command = weftCommand(rig.folder.path(), arguments);
        command.arguments.front() = host.path("bin/weft");
        const Outcome outcome = run(command);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err,
                    AllOf(HasSubstr("notes.py: error: this is a Python script, and the plugin weft_script"),
                          HasSubstr("WEFT_WITH_PYTHON")));
    }
}

TEST(Loading, AStandardLibraryBesideTheHostIsUsed) {
    ScriptGame rig;
    rig.behavior("Where", "def on_create(self): print(__import__('os').__file__)");
    rig.place({"Where"});
    const std::vector<std::string> arguments{"run", "--headless", "--steps", "0"};
    const std::string system = folderOf(std::string(trim(rig.weft(arguments).out)));
    const TemporaryFolder host;
    copyHost(host);
    std::filesystem::copy(WEFT_BINARY_FOLDER "/bin/weft_script.so", host.path("lib/weft"));
    std::filesystem::create_directories(host.path("lib/weft/python/lib"));
    const std::string carried = host.path("lib/weft/python/lib/" + fileNameOf(system));
    std::filesystem::create_directory_symlink(system, carried);
    Command command = weftCommand(rig.folder.path(), arguments);
    command.arguments.front() = host.path("bin/weft");
    EXPECT_EQ(run(command).out, carried + "/os.py\n");
}

TEST(Loading, TheInterpreterSurvivesTheUnloadingOfItsPlugin) {
    ScriptGame rig;
    rig.behavior("Counter", "def on_step(self, seconds): self.entity.Count += 1");
    rig.place({"Counter"});
    HeadlessGame& game = rig.start();
    for (int round = 0; round < 3; ++round) {
        game.step();
        game.host().unloadPlugin(std::string(kScriptPlugin));
        game.step();
        game.host().start();
    }
    EXPECT_EQ(game.get<std::int32_t>("Counter", "Count"), 3);
    EXPECT_EQ(rig.faults(), "");
}

TEST(Loading, ScriptsImportEachOtherByAssetNameFromAnyFolderOrAPack) {
    ScriptGame rig;
    rig.script("far/away/words", "def word():\n    return 'hello'\ndef fail():\n    raise ValueError('bang')");
    rig.behavior("Talker", "def on_create(self):\n    import words\n    note(words.word())\n    words.fail()");
    rig.place({"Talker"});
    const TemporaryFolder elsewhere;
    ASSERT_EQ(rig.weft({"pack", elsewhere.path("game.zip")}).status, 0);
    for (const std::string& root : {rig.folder.path(), elsewhere.path("game.zip")}) {
        rig.start({"AssetWeb.Path=" + root});
        EXPECT_EQ(rig.notes(), "hello;");
        EXPECT_THAT(rig.faults(), AllOf(HasSubstr(root + "/far/away/words.py:4: error"), HasSubstr("    raise Value")));
    }
    EXPECT_FALSE(isFolder(rig.folder.path("__pycache__")));
}

TEST(Loading, AScriptReadsTheSameHoweverItWasSaved) {
    const std::string text = "# coding: utf-8\r\nWORD = '''a\r\nb'''\r\n";
    std::string wide = "\xFF\xFE";
    for (const char letter : text) {
        wide += {letter, '\0'};
    }
    for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text, wide}) {
        ScriptGame rig;
        rig.folder.write("words.PY", bytes);
        EXPECT_EQ(rig.run("import words\nassert words.WORD == 'a\\nb'"), "done");
    }
}

TEST(Loading, AScriptIsInTheEncodingThatItDeclaresOrElseUtf8) {
    const std::string word = "WORD = '\xA3\xF3\x64\x9F'\n";
    ScriptGame rig;
    rig.folder.write("words.py", "# -*- coding: cp1250 -*-\n" + word);
    EXPECT_EQ(rig.run("import words\nassert words.WORD == 'Łódź'"), "done");
    rig.folder.write("words.py", "\n\n" + word);
    EXPECT_THAT(rig.weft({"check"}).err, AllOf(HasSubstr("words.py:3: error"), HasSubstr("as UTF-8")));
}

TEST(Loading, AScriptNeverHidesPythonsModulesAndOneThatNothingUsesNeverRuns) {
    ScriptGame rig;
    rig.behavior("wave", "def on_create(self): note('surf')");
    rig.script("tools/build", "raise SystemExit('ran')");
    rig.script("a/twin", "");
    rig.script("b/twin", "");
    EXPECT_EQ(rig.run(R"(
        import wave
        assert wave.Wave_read
        raises(ImportError, "several scripts are called twin", __import__, "twin")
        weft.spawn("wave")
        yield)"),
              "done");
    EXPECT_EQ(rig.notes(), "surf;done;");
}

TEST(Mods, TheirScriptsRunOnlyWhenTheGameAllowsIt) {
    ScriptGame rig;
    rig.script("words", "WORD = 'game'");
    rig.script("mods/winter/words", "WORD = 'mod'");
    rig.script("mods/winter/extra", "import weft, notes\nnotes.note('extra')\nclass Extra(weft.Behavior): pass");
    rig.folder.write("mods/winter/sign.txt", "snow");
    rig.behavior("Talker", "def on_create(self): note(__import__('words').WORD, weft.assets.read_text('urn:sign'))");
    rig.place({"Talker"});
    rig.start({"AssetWeb.Mods=mods/winter"});
    EXPECT_EQ(rig.notes(), "game snow;");
    EXPECT_THAT(rig.faults(), AllOf(HasSubstr("note: the scripts of the mod winter are left out"),
                                    HasSubstr("AllowModScripts"), Not(HasSubstr("error"))));
    rig.start({"AssetWeb.Mods=mods/winter", "AssetWeb.AllowModScripts=true"});
    EXPECT_EQ(rig.notes(), "extra;mod snow;");
}

TEST(Mods, OneInAPackIsBarredTooAndAConfigurationInItCountsForNothing) {
    const ScriptGame mod;
    mod.script("extra", "import weft, notes\nnotes.note('extra')\nclass Extra(weft.Behavior): pass");
    mod.folder.write("Config.ini", "[AssetWeb]\nAllowModScripts = true\n");
    const TemporaryFolder mods;
    ASSERT_EQ(mod.weft({"pack", mods.path("mod.zip")}).status, 0);
    ScriptGame rig;
    rig.start({"AssetWeb.Mods=" + mods.path("mod.zip")});
    EXPECT_EQ(rig.notes(), "");
    rig.start({"AssetWeb.Mods=" + mods.path("mod.zip"), "AssetWeb.AllowModScripts=true"});
    EXPECT_EQ(rig.notes(), "extra;");
}

TEST(Repeatability, EachHostHasItsOwnModulesAndItsOwnRandomFromTheSeed) {
    ScriptGame rig;
    rig.behavior("Gambler", kGambler);
    rig.place({"Gambler"});
    const Vec3 alone = gamble(rig, "7", 9);
    EXPECT_EQ(Vec2(alone.y, alone.z), Vec2(9, 9));
    EXPECT_NE(gamble(rig, "8", 9).x, alone.x);

    HeadlessGame& outer = rig.start({"Game.Seed=7"});
    for (int round = 0; round < 3; ++round) {
        outer.step(3);
        EXPECT_EQ(gamble(rig, "7", 9), alone);
    }
    EXPECT_EQ(outer.get<Vec3>("Gambler", "Position"), alone);
}

TEST(Repeatability, AHostThatStepsInsideAnothersStepLeavesItItsModules) {
    ScriptGame inner;
    inner.behavior("Gambler", kGambler);
    inner.place({"Gambler"});
    HeadlessGame& dream = inner.start();
    ScriptGame rig;
    rig.behavior("Gambler", kGambler);
    rig.behavior("Early", "def on_step(self, seconds): pass");
    rig.model("Dreamer", "<behavior name='Dreamer'/>");
    rig.place({"Early", "Dreamer", "Gambler"});
    const auto create = [&dream](Entity /*entity*/, std::span<Service* const> /*services*/) {
        return std::make_unique<Dreamer>(dream);
    };
    rig.start({}, [create](Registry& registry) { registry.add(BehaviorType{"Dreamer", {{}, create}}); }).step(3);
    EXPECT_EQ(rig.game->get<Vec3>("Gambler", "Position").z, 3);
    EXPECT_EQ(dream.get<Vec3>("Gambler", "Position").z, 6);
}

TEST(Repeatability, HostsOnSeveralThreadsDoNotDisturbEachOther) {
    const ScriptGame rig;
    rig.behavior("Gambler", kGambler);
    rig.place({"Gambler"});
    std::array<Vec3, 3> results{};
    {
        std::vector<std::jthread> threads;
        threads.reserve(results.size());
        for (Vec3& result : results) {
            threads.emplace_back([&] { result = gamble(rig, "7", 300); });
        }
    }
    EXPECT_THAT(results, ::testing::Each(gamble(rig, "7", 300)));
}

TEST(Repeatability, AnEntityOfAnEarlierHostIsStale) {
    ScriptGame first;
    EXPECT_EQ(first.run("import string\nstring.kept = me"), "done");
    ScriptGame second;
    EXPECT_EQ(second.run("import string\nraises(weft.StaleEntityError, 'another run', lambda: string.kept.Count)"),
              "done");
}

TEST(Repeatability, SetsOfTextsEntitiesAndBehavioursHaveOneOrderInEveryProcess) {
    ScriptGame rig;
    rig.behavior("Member", "all = set()\ndef on_create(self): self.all.add(self)");
    rig.behavior("Lister", R"(
        def on_create(self):
            import random, Member
            crowd = {weft.spawn("Member") for _ in range(40)}
            yield
            print(list({f"word{n}" for n in range(40)}), list(crowd), [each.entity for each in Member.Member.all],
                  random.random()))");
    rig.place({"Lister"});
    Command command = weftCommand(rig.folder.path(), {"run", "--headless", "--steps", "3", "--state", "-"});
    const Outcome first = run(command);
    command.environment.insert(command.environment.end(), {"PYTHONHASHSEED=5", "PYTHONHOME=/nowhere", "LC_ALL=C"});
    EXPECT_EQ(first.err, "");
    EXPECT_EQ(countOf("<Entity Member#", first.out), 80);
    EXPECT_EQ(run(command).out, first.out);
}

} // namespace weft::testing
