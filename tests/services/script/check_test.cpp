#include "script_game.hpp"

#include <weft/core/files.hpp>

namespace weft::testing {

TEST(ScriptCheck, RunsNoScript) {
    const ScriptGame rig;
    rig.behavior("Loud", "open('ran', 'w')\nprint('ran')");
    rig.place({"Loud"});
    for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
             {"check"}, {"show", "urn:python-behavior:Loud"}, {"show", "--tree-nodes"}}) {
        const Outcome outcome = rig.weft(arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_FALSE(isFile(rig.folder.path("ran")));
    }
    ASSERT_EQ(rig.weft({"run", "--headless", "--steps", "0"}).out, "ran\n");
    EXPECT_TRUE(isFile(rig.folder.path("ran")));
}

TEST(ScriptCheck, ReportsEveryFaultInOnePassWithItsLine) {
    const ScriptGame rig;
    rig.folder.write("Keys.actionmap", kJumpMap);
    rig.behavior("Broken", "def on_step(self):\n    break");
    rig.behavior("Sloppy", R"(
        def on_stpe(self, seconds):
            weft.load_world("urn:emergent-world:Mian")
            weft.spawn("Thng")
            weft.spawn("Thing", Cuont=1, name="fine")
            weft.input.presed("JUMP")
            weft.input.pressed("JUMO")
            self.entity.Postion = self.entity.angle
            weft.assets.find_all("urn:sound")
            import ntoes
            weft.draw.circle((0, 0), 5, colour=(1, 0, 0))
            weft.draw.circle(0, 0, 5)
            weft.draw.circle(radius=5), weft.draw.circle(*self.shape), weft.draw.circle(radius=5, center=(0, 0))
            self.entity.is_a("Thign"), self.entity.is_a("Mover"))");
    rig.model("Typo", "<behavior name='Slopy'/>");
    rig.script("Twin", "from weft import *\nclass Sloppy(Behavior): pass\nclass Sequence(ActionNode): pass\n"
                       "class Gust(CrowdModule):\n    Names: list = []\n    Speed: float = 'fast'");
    const Outcome outcome = rig.weft({"check"});
    EXPECT_EQ(outcome.status, 1);
    const std::vector<std::string> expected{
        "Broken.py:5: error: SyntaxError: 'break' outside loop",
        "Broken.py:4: warning: on_step cannot take the arguments that Weft gives it",
        "Sloppy.py:4: warning: Weft never calls on_stpe; did you mean on_step?",
        "Sloppy.py:5: error: no asset matches urn:emergent-world:Mian; did you mean urn:emergent-world:Main?",
        "Sloppy.py:6: error: there is no model Thng; did you mean Thing?",
        "Sloppy.py:7: error: the model Thing has no property Cuont; did you mean Count?",
        "Sloppy.py:8: error: weft.input has no presed; did you mean pressed?",
        "Sloppy.py:9: error: no action map has an event JUMO; did you mean JUMP?",
        "Sloppy.py:10: warning: no model with the behavior Sloppy has a property Postion; did you mean Position?",
        "Sloppy.py:11: error: no asset matches urn:sound",
        "Sloppy.py:12: error: there is no script or module ntoes; did you mean notes?",
        "Sloppy.py:13: error: weft.draw.circle has no parameter colour; did you mean color?",
        "Sloppy.py:14: error: weft.draw.circle takes at most 2 arguments by position; it is circle(center: Vec2, ",
        "Sloppy.py:15: error: weft.draw.circle needs the argument center",
        "Sloppy.py:16: warning: there is no model Thign; did you mean Thing?",
        "Typo.flat:2: error: no plugin or script has a behavior Slopy; did you mean Sloppy?",
        "Twin.py:2: error: Sloppy.py has a behavior Sloppy already",
        "Twin.py:3: error: the tree node Sequence is already registered",
        "Twin.py:5: error: Names of a crowd module cannot be list",
        "Twin.py:6: error: the default of Speed must be a number such as 2.5, not 'fast'"};
    for (const std::string& message : expected) {
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
    EXPECT_EQ(countOf(".py:", outcome.err) + countOf(".flat:", outcome.err), expected.size()) << outcome.err;
}

TEST(ScriptCheck, FindsHandlersThatWeftWouldNotOrCouldNotCall) {
    const ScriptGame rig;
    rig.behavior("Guess", R"(
        def __init__(self, entity): pass
        def on_update(self, seconds): pass
        def on_step(self): pass
        @weft.event("Hit")
        def hit(self): pass
        def on_create(self, spare=1): weft.after(1, self.on_stop)
        def on_stop(self): pass
        def on_contact(*anything): pass)");
    const std::string faults = rig.weft({"check"}).err;
    EXPECT_THAT(faults, AllOf(HasSubstr("Guess.py:4: warning: __init__ cannot take the arguments that Weft gives it"),
                              HasSubstr("Guess.py:5: warning: Weft never calls on_update; it calls on_action, "),
                              HasSubstr("write def on_step(self, seconds)"), HasSubstr("write def hit(self, event)")));
    EXPECT_EQ(countOf(".py:", faults), 4) << faults;
}

TEST(ScriptCheck, LeavesAloneWhatIsNoWholeUrnOrIsOptional) {
    const ScriptGame rig;
    rig.behavior("Careful", R"(
        """urn:image:example"""
        def on_create(self):
            try:
                import a_module_of_some_players
            except ImportError:
                pass
            return f"urn:image:rock{1}", "urn:image:rock" + "1", "urn:image:{}".format(1), "urn:image:%s" % 1)");
    const Outcome outcome = rig.weft({"check"});
    EXPECT_THAT(outcome.err, Not(HasSubstr(".py:")));
    EXPECT_EQ(outcome.status, 0);
}

TEST(ScriptCheck, KnowsWhatScriptsUse) {
    const ScriptGame rig;
    rig.behavior("Spawner", "KINDS = ['Bullet']\nNEXT = 'urn:emergent-world:Next'");
    rig.model("Bullet", "");
    rig.model("Forgotten", "");
    rig.level("Next", "");
    rig.script("idle", "import weft\nclass Idle(weft.Behavior): pass");
    rig.place({"Spawner"});
    EXPECT_EQ(rig.weft({"check", "--unused"}).out, "Forgotten.flat\nidle.py\n");
}

TEST(ScriptCheck, FixRewritesAnOldNameInAScript) {
    const ScriptGame rig;
    rig.level("Next", "<entity modelName='Thing'/>");
    rig.script("levels", "NEXT = 'urn:emergent-world:Next'");
    ASSERT_EQ(rig.weft({"assets", "scan"}).status, 0);
    rig.folder.write("Second.xblock", rig.folder.read("Next.xblock"));
    removeFile(rig.folder.path("Next.xblock"));
    ASSERT_EQ(rig.weft({"assets", "scan"}).status, 0);
    EXPECT_EQ(rig.weft({"check", "--fix", "--strict"}).status, 0);
    EXPECT_EQ(rig.folder.read("levels.py"), "NEXT = 'urn:emergent-world:Second'\n");
}

TEST(ScriptCheck, ShowListsClassesImportsAndUrns) {
    const ScriptGame rig;
    rig.behavior("Door", "LEADS_TO = 'urn:Cellar'");
    const Json shown = Json::parse(rig.weft({"show", "Door.py", "--json"}).out);
    EXPECT_EQ(shown.at("kind"), "script");
    EXPECT_EQ(shown.at("classes"), Json::parse(R"(["Door"])"));
    EXPECT_EQ(shown.at("imports"), Json::parse(R"(["weft", "notes"])"));
    EXPECT_EQ(shown.at("references"), Json::parse(R"([{"urn": "urn:Cellar", "line": 4}])"));
}

TEST(ScriptCheck, AHandlerThatNoMapCanCallIsAnErrorInTheCheckAndInARun) {
    const ScriptGame rig;
    rig.folder.write("Keys.actionmap", kJumpMap);
    rig.folder.write("Menu.actionmap", R"(<ActionMap><Event EventName="PICK"><Action Semantic="KEY_A" Flags="2"/>
        <Action Semantic="KEY_B" Flags="4"/></Event></ActionMap>)");
    rig.behavior("Hero", R"(
        @weft.action("JUMP", phase="hold")
        def float(self, action): pass
        @weft.action("PICK")
        def pick(self, action): pass
        @weft.action("JMUP")
        def jump(self, action): pass
        @weft.action("JUMP", "deactivate")
        @weft.action("PICK", "hold")
        @weft.action("PICK", "deactivate")
        def fine(self, action): pass)");
    rig.place({"Hero"});
    for (const Outcome& outcome : {rig.weft({"check"}), rig.weft({"run", "--headless", "--steps", "1"})}) {
        const std::string said = outcome.out + outcome.err;
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(said, AllOf(HasSubstr("Hero.py:4: error: no action map sends the phase hold of JUMP, so this "
                                          "handler would never run; add CONTINUOUS to the Flags of its actions"),
                                HasSubstr("Hero.py:6: error: no action map sends the phase activate of PICK"),
                                HasSubstr("Hero.py:8: error: no action map has an event JMUP; did you mean JUMP?")));
        EXPECT_EQ(countOf("error:", said), 3);
    }
}

} // namespace weft::testing
