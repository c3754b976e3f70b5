#include "script_game.hpp"

#include <csignal>

namespace weft::testing {

TEST(Faults, AnExceptionIsReportedOnceAndSwitchesOffThatBehaviourAlone) {
    ScriptGame rig;
    rig.behavior("Bad", R"(
        def on_step(self, seconds):
            self.entity.Count += 1
            if self.entity.name != "Lucky": self.divide(self.entity.Count - 2)
        def divide(self, by):
            return 1 / by
        def on_event(self, event): note("heard by", self.entity.name))");
    rig.behavior("Good", "def on_step(self, seconds): self.entity.Position += (1, 0)");
    rig.model("Both", "<mixin name='Bad'/><behavior name='Good'/>");
    rig.level("Main", "<entity modelName='Both' name='First'/><entity modelName='Bad' name='Second'/>"
                      "<entity modelName='Bad' name='Lucky'/>");
    HeadlessGame& game = rig.start();
    game.step(4);
    game.world().send(game.entity("First"), "Hello");
    game.world().send(game.entity("Lucky"), "Hello");
    game.step();
    EXPECT_THAT(rig.faults(), AllOf(HasSubstr("Bad.py:8: error: ZeroDivisionError: division by zero; the behavior Bad "
                                              "of First is switched off\nTraceback (most recent call last):"),
                                    HasSubstr("Bad.py\", line 6, in on_step"), HasSubstr("    return 1 / by"),
                                    Not(HasSubstr("<weft>"))));
    EXPECT_EQ(countOf("error:", rig.faults()), 1);
    EXPECT_EQ(game.get<std::int32_t>("First", "Count"), 2);
    EXPECT_EQ(game.get<std::int32_t>("Second", "Count"), 2);
    EXPECT_EQ(game.get<std::int32_t>("Lucky", "Count"), 5);
    EXPECT_EQ(game.get<Vec3>("First", "Position").x, 5);
    EXPECT_EQ(rig.notes(), "heard by Lucky;");
}

TEST(Faults, EveryWayIntoAScriptCatchesWhatItRaises) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"def __init__(self): raise ValueError('bang')", "Bad.py:4: error: ValueError: bang"},
        {"def on_create(self): raise GeneratorExit('bang')", "Bad.py:4: error: GeneratorExit: bang"},
        {"def on_create(self): weft.after(1, lambda: [][0])", "Bad.py:4: error: IndexError"},
        {"def on_create(self):\n    yield 2\n    {}['key']", "Bad.py:6: error: KeyError"},
        {"def on_create(self):\n    yield 0.5", "Bad.py:5: error: TypeError: a wait is a whole number of steps"},
        {"def on_create(self): weft.bus.subscribe('A', lambda: 1), weft.bus.post('A')", "Bad.py:3: error: TypeError"},
        {"def on_create(self): self.entity.destroy()\ndef on_destroy(self): 1 / 0", "Bad.py:5: error: ZeroDivision"},
        {"def on_step(self, seconds): self.on_step(seconds)", "Bad.py:4: error: RecursionError"},
        {"def on_step(self): pass", "Bad.py:3: error: TypeError: Bad.on_step() takes 1 positional argument"},
        {"def on_step(self, seconds): yield", "Bad.py:3: error: TypeError: on_step cannot yield"},
        {"def on_create(self): self.entity.destroy()\ndef on_destroy(self): yield", "on_destroy cannot yield"},
        {"def on_create(self): weft.find(3)", "Bad.py:4: error: TypeError: find(name: str) cannot take 3; the behav"},
        {"def on_create(self): self.entity.teleport()", "TypeError: teleport(position: Vec3) cannot take <Entity Bad>"},
        {"async def on_create(self): pass", "Bad.py:3: error: TypeError: on_create cannot be async"},
        {"async def on_create(self): yield 3", "Bad.py:3: error: TypeError: on_create cannot be async"},
        {"async def on_step(self, seconds): pass", "Bad.py:3: error: TypeError: on_step cannot be async"},
        {"def __init__(self): self.entity = None\ndef on_action(self, action): pass\ndef on_create(self): 1 / 0",
         "Bad.py:6: error: ZeroDivisionError"},
        {"def on_step(self, seconds): raise ValueError('\\ud800')", "Bad.py:4: error: ValueError: \\ud800"},
        {"def on_step(self, seconds): __import__('json').loads('{')", "Bad.py:4: error: json.decoder.JSONDecodeError"},
        {"speed = undefined", "Bad.py:4: error: NameError: name 'undefined' is not defined; the script Bad did not"},
        {"def on_step(self, seconds:", "Bad.py:4: error: SyntaxError"}};
    for (const auto& [body, message] : cases) {
        ScriptGame rig;
        rig.behavior("Bad", body);
        rig.behavior("Good", "def on_step(self, seconds): self.entity.Count += 1");
        rig.place({"Bad", "Good"});
        rig.start().step(5);
        EXPECT_THAT(rig.faults(), HasSubstr(message));
        EXPECT_EQ(countOf(": error: ", rig.faults()), 1) << rig.faults();
        EXPECT_EQ(rig.game->get<std::int32_t>("Good", "Count"), 5) << body;
    }
}

TEST(Faults, AnEndlessExchangeEndsTheRunAfterOnQuit) {
    ScriptGame rig;
    rig.behavior("Echo", R"(
        def on_create(self): self.entity.send("Ping")
        def on_event(self, event): self.entity.send("Ping")
        def on_quit(self): print("saved"))");
    rig.place({"Echo"});
    const Outcome outcome = rig.weft({"run", "--headless", "--steps", "3"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "saved\n");
    EXPECT_THAT(outcome.err, HasSubstr("handlers keep answering each other"));
}

TEST(Faults, SysExitDoesNotEndTheHostButMakesTheExitStatusOfAHeadlessRunOne) {
    ScriptGame rig;
    rig.behavior("Leaver", "def on_step(self, seconds): __import__('sys').exit(0)");
    rig.place({"Leaver"});
    const Outcome outcome = rig.weft({"run", "--headless", "--steps", "7", "--state", "-"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(jsonLines(outcome.out).at(0).at("step"), 7);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("Leaver.py:4: error: SystemExit: 0"), HasSubstr("weft.quit()")));
    EXPECT_EQ(countOf("error:", outcome.err), 1);
}

TEST(Faults, CtrlCStopsAScriptThatLoopsForEver) {
#ifdef __SANITIZE_THREAD__
    // ThreadSanitizer holds a signal back until its thread calls the C library.
    const std::string body = "bytearray(4096)";
#else
    const std::string body = "pass";
#endif
    for (const std::string start : {"def on_step(self, seconds):", "def on_create(self):", "if True:"}) {
        ScriptGame rig;
        rig.behavior("Stuck", start + "\n    print('looping')\n    while True: " + body);
        rig.level("Main", "<entity modelName='Stuck'/><entity modelName='Stuck'/>");
        Process process(weftCommand(rig.folder.path(), {"run", "--headless"}));
        ASSERT_TRUE(eventually([&] { return process.out() == "looping\n"; })) << process.err();
        process.signal(SIGINT);
        ASSERT_TRUE(eventually([&] { return !process.err().empty(); }));
        const Outcome outcome = process.wait();
        EXPECT_EQ(outcome.status, 1);
        EXPECT_EQ(outcome.out, "looping\n");
        EXPECT_THAT(outcome.err, HasSubstr("Stuck.py:6: error: KeyboardInterrupt"));
    }
}

TEST(Faults, CtrlCEndsAHealthyRunWithNoError) {
    ScriptGame rig;
    rig.behavior("Busy", "def on_create(self): print('running')\ndef on_step(self, seconds): sum(range(100))");
    rig.place({"Busy"});
    Process process(weftCommand(rig.folder.path(), {"run", "--headless"}));
    ASSERT_TRUE(eventually([&] { return process.out() == "running\n"; })) << process.err();
    process.signal(SIGINT);
    const Outcome outcome = process.wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
}

} // namespace weft::testing
