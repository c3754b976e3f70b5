#include "script_game.hpp"

#include <weft/core/files.hpp>

namespace weft::testing {
namespace {

std::string counterAdding(const std::string& amount) {
    return "def on_create(self): self.own = 100\n"
           "def on_reload(self): note('reloaded')\n"
           "def on_step(self, seconds):\n"
           "    self.own += " +
           amount + "\n    self.entity.Count += " + amount + "\n    note(self.own, self.entity.Count)";
}

} // namespace

TEST(Reload, KeepsPropertiesAndTheBehavioursOwnAttributes) {
    ScriptGame rig;
    rig.behavior("Counter", counterAdding("1"));
    rig.place({"Counter"});
    rig.start().step(2);
    rig.behavior("Counter", counterAdding("10"));
    rig.reload();
    EXPECT_EQ(rig.notes(), "101 1;102 2;reloaded;112 12;");
    EXPECT_EQ(rig.faults(), "");
}

TEST(Reload, HappensWhenAWatchedFileIsSaved) {
    ScriptGame rig;
    rig.behavior("Counter", "def on_step(self, seconds): self.entity.Count = 1");
    rig.place({"Counter"});
    HeadlessGame& game = rig.start({"AssetWeb.Watch=true"});
    rig.behavior("Counter", "def on_step(self, seconds): self.entity.Count = 2");
    EXPECT_TRUE(eventually([&] { return game.step() == 0 && game.get<std::int32_t>("Counter", "Count") == 2; }));
}

TEST(Reload, ASyntaxErrorKeepsTheLastGoodVersion) {
    ScriptGame rig;
    rig.behavior("Counter", counterAdding("1"));
    rig.place({"Counter"});
    rig.start().step();
    rig.behavior("Counter", counterAdding("+"));
    rig.reload();
    rig.reload();
    EXPECT_EQ(rig.takeNotes(), "101 1;102 2;103 3;");
    EXPECT_THAT(rig.faults(), AllOf(HasSubstr("Counter.py:7: error: SyntaxError"), HasSubstr("last good version")));
    EXPECT_EQ(countOf("error:", rig.faults()), 1);
    rig.behavior("Counter", counterAdding("2"));
    rig.reload();
    EXPECT_EQ(rig.takeNotes(), "reloaded;105 5;");
}

TEST(Reload, ATopLevelThatFailsHalfWayLeavesTheOldVersionWhole) {
    ScriptGame rig;
    const std::string old = "import weft\nfrom notes import note\nWORD = 'old'\nweft.every(1, note, 'timer')\n"
                            "class Talker(weft.Behavior):\n    def on_step(self, seconds): note(WORD)\n";
    rig.script("Talker", old);
    rig.model("Talker", "<behavior name='Talker'/>");
    rig.place({"Talker"});
    rig.start().step();
    rig.script("Talker", old + "    def on_step(self, seconds): note('new')\nWORD = 'new'\n1 / 0");
    rig.reload();
    rig.game->step();
    EXPECT_EQ(rig.takeNotes(), "old;old;timer;old;timer;");
    EXPECT_THAT(rig.faults(), HasSubstr("Talker.py:9: error: ZeroDivisionError: division by zero; the last good"));
    rig.script("Talker", old + "WORD = 'newer'");
    rig.reload();
    rig.game->step();
    EXPECT_EQ(rig.takeNotes(), "newer;newer;timer;");
}

TEST(Reload, EnumsHelperObjectsAndTimersFollowTheNewCode) {
    ScriptGame rig;
    const auto write = [&rig](const std::string& word) {
        rig.script(
            "Guard",
            "WORD = 0\n" +
                reindented(R"(
            import dataclasses, enum, weft
            from notes import note
            class Mood(enum.Enum):
                CALM = enum.auto()
                def word(self): return ")" +
                           word + R"("
            class Tool:
                def use(self): return ")" +
                           word + R"("
            @dataclasses.dataclass
            class Sword(Tool):
                length: "int" = 3
                def use(self): return super().use() + " sword"
            class Guard(weft.Behavior):
                def on_create(self):
                    self.mood, self.sword = Mood.CALM, Sword()
                    weft.every(1, self.report)
                def report(self):
                    note(")" +
                           word +
                           R"(", self.mood is Mood.CALM, self.mood.word(), self.sword == Sword(), self.sword.use()))"));
    };
    write("old");
    rig.model("Guard", "<behavior name='Guard'/>");
    rig.place({"Guard"});
    rig.start().step(2);
    write("new");
    rig.reload();
    write("last");
    rig.reload();
    EXPECT_EQ(rig.notes(), "old True old True old sword;new True new True new sword;last True last True last sword;");
    EXPECT_EQ(rig.faults(), "");
}

TEST(Reload, DecoratedMethodsAndClassesThatAreMadeAnewFollowToo) {
    ScriptGame rig;
    for (const std::string word : {"old", "new", "last"}) {
        std::string text = reindented(R"(
            import dataclasses, functools, weft
            from notes import note
            def logged(function):
                return functools.wraps(function)(lambda *arguments: function(*arguments))
            @dataclasses.dataclass(slots=True)
            class Tool:
                def use(self): return 'WORD'
            class Guard(weft.Behavior):
                def on_create(self): weft.every(1, self.report, Tool())
                @logged
                def report(self, tool): note('WORD', tool.use()))");
        text.replace(text.find("WORD"), 4, word);
        rig.script("Guard", text.replace(text.find("WORD"), 4, word));
        if (rig.game) {
            rig.reload();
        } else {
            rig.model("Guard", "<behavior name='Guard'/>");
            rig.place({"Guard"});
            rig.start().step(2);
        }
    }
    EXPECT_EQ(rig.notes(), "old old;new new;last last;");
}

TEST(Reload, TimersThatHoldStaticAndClassMethodsFollow) {
    ScriptGame rig;
    const auto write = [&rig](const std::string& word) {
        rig.behavior("Bell", "def on_create(self): weft.every(1, self.ring), weft.every(1, self.toll)\n"
                             "@staticmethod\ndef ring(): note('" +
                                 word + "')\n@classmethod\ndef toll(cls): note('" + word + "')");
    };
    write("old");
    rig.place({"Bell"});
    rig.start().step(2);
    for (const char* word : {"new", "last"}) {
        write(word);
        rig.reload();
    }
    EXPECT_EQ(rig.notes(), "old;old;new;new;last;last;");
}

TEST(Reload, KeepsNoSyntaxTreeOfAnEarlierVersion) {
    ScriptGame rig;
    const auto write = [&rig](int version) {
        rig.behavior("Counter", "version = " + std::to_string(version) + "\n" + reindented(R"(
            def on_reload(self):
                import ast, gc
                gc.collect()
                trees = [each for each in gc.get_objects() if type(each) is ast.ClassDef and each.name == "Counter"]
                self.counts = [*getattr(self, "counts", ()), len(trees)]
                note(self.counts[-1] - self.counts[0]))"));
    };
    write(0);
    rig.place({"Counter"});
    rig.start().step();
    for (int version = 1; version <= 3; ++version) {
        write(version);
        rig.reload();
    }
    EXPECT_EQ(rig.notes(), "0;0;0;");
}

TEST(Reload, ReachesTheScriptsThatImportTheChangedOne) {
    ScriptGame rig;
    rig.script("tuning", "SPEED = 1");
    rig.script("rules", "from tuning import SPEED\nDOUBLE = 2 * SPEED");
    rig.behavior("Runner", "from rules import DOUBLE\ndef on_step(self, seconds): note(self.DOUBLE)");
    rig.place({"Runner"});
    rig.start().step();
    rig.script("tuning", "SPEED = 21");
    rig.reload();
    EXPECT_EQ(rig.notes(), "2;42;");
}

TEST(Reload, AddsAndRemovesHandlers) {
    ScriptGame rig;
    rig.folder.write("Keys.actionmap", kJumpMap);
    rig.behavior("Legs", "def on_step(self, seconds): note('step')");
    rig.place({"Legs"});
    rig.start({"Input.Maps=urn:Keys"}).step();
    rig.behavior("Legs", "@weft.action('JUMP')\ndef jump(self, action): note('jump')");
    rig.reload();
    rig.game->press("KEY_SPACE");
    rig.game->step(2);
    EXPECT_EQ(rig.notes(), "step;jump;");
}

TEST(Reload, SwitchesAMendedBehaviourOnAgain) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {counterAdding("None"), "reloaded;101 1;"},
        {"def on_create(self): 1 / 0", "101 1;"},
        {"def on_create(self):\n    yield\n    1 / 0", "101 1;"},
        {"1 / 0", "101 1;"},
        {"def (", "101 1;"}};
    for (const auto& [broken, notes] : cases) {
        ScriptGame rig;
        rig.behavior("Counter", broken);
        rig.place({"Counter"});
        rig.start().step(3);
        rig.behavior("Counter", counterAdding("1"));
        rig.reload();
        EXPECT_EQ(rig.notes(), notes) << broken;
    }
}

TEST(Reload, TakesUpANewScriptWhetherItIsSavedWithItsModelOrAfterIt) {
    for (const bool isModelFirst : {false, true}) {
        ScriptGame rig;
        rig.model("Late", "<mixin name='Thing'/>");
        rig.place({"Late"});
        rig.start().step();
        if (isModelFirst) {
            rig.model("Late", "<mixin name='Thing'/><behavior name='Late'/>");
            rig.reload();
        }
        rig.behavior("Late", "def on_create(self): note('here')");
        rig.reload();
        EXPECT_EQ(rig.notes(), "here;");
        EXPECT_EQ(rig.faults().empty(), !isModelFirst) << rig.faults();
    }
}

TEST(Reload, AMovedScriptGoesOnAndIsBlamedAtItsNewPlace) {
    ScriptGame rig;
    rig.behavior("Counter", "def on_step(self, seconds):\n    1 / (weft.step() - 4)");
    rig.place({"Counter"});
    rig.start().step();
    rig.folder.write("moved/Counter.py", rig.folder.read("Counter.py"));
    removeFile(rig.folder.path("Counter.py"));
    rig.reload();
    rig.game->step(4);
    EXPECT_THAT(rig.faults(), HasSubstr("moved/Counter.py:5: error: ZeroDivisionError"));
}

TEST(Reload, ObjectsOfARemovedClassKeepTheirCode) {
    ScriptGame rig;
    rig.behavior("Counter", "def on_step(self, seconds): self.entity.Count += 1");
    rig.place({"Counter"});
    rig.start().step();
    rig.script("Counter", "");
    rig.reload();
    EXPECT_EQ(rig.game->get<std::int32_t>("Counter", "Count"), 2);
    EXPECT_THAT(rig.faults(), HasSubstr("warning: the behavior Counter is gone"));
}

} // namespace weft::testing
